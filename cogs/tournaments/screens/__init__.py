"""The tournaments' screens, and the words in their custom ids."""

from bot.screens.ids import Word


class TournamentAction(Word):
    TOURNAMENT = "tournament"
    TIME_ZONE = "time-zone"  # The table is the id of a command that waits for the answer, or 0.
    NIGHTS = "nights"
    PAST_TOURNAMENTS = "past-tournaments"
    CHAMPIONS = "champions"
