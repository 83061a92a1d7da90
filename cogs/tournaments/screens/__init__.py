"""The tournaments' screens, and the words in their custom ids."""

from bot.screens.ids import Word


class TournamentAction(Word):
    TOURNAMENT = "tournament"
    TIME_ZONE = "time-zone"
    NIGHTS = "nights"
    PAST_TOURNAMENTS = "past-tournaments"
    CHAMPIONS = "champions"
