"""The daily deal's screens, and the word in their custom ids."""

from bot.screens.ids import Word


class DailyAction(Word):
    DAILY = "daily"
