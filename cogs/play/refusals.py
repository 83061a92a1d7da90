"""This cog's own reasons for turning a request down. Each value is its explanation."""

from enum import Enum

from bot.languages import N_


class PlayWhy(Enum):
    NOT_THEIR_MATCH = N_("Only its players can ask for a rematch. Try `/eights start`.")
    HINTS_OFF = N_("Hints are off at this table.")
    HAND_NOT_KEPT = N_("That hand is no longer kept. Only a match's latest is.")
    NO_REVIEW = N_("That hand has no review: it is too old.")
