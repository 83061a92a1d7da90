"""The records' pages, and the words in their custom ids."""

from bot.screens.ids import Word


class RecordsAction(Word):
    SEASON = "season"
    SHARE = "share"
    BOARD = "board"
    STATS = "stats"
    HISTORY = "history"
    SHEET = "sheet"
    VOID = "void"
