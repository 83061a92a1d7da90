"""This cog's own reasons for turning a request down. Each value is its explanation."""

from enum import Enum

from bot.languages import N_


class PlayWhy(Enum):
    NOT_THEIR_MATCH = N_("Only its players can ask for a rematch. Try `/eights start`.")
    CHALLENGING_ONESELF = N_(
        "You can't challenge yourself. Pick a friend, or play the computer with `/eights start`."
    )
    CHALLENGING_A_BOT = N_(
        "Bots can't accept a challenge. To play the computer, use `/eights start`."
    )
    RIVAL_NOT_HERE = N_("They can't see this channel. Challenge them somewhere that you share.")
    HINTS_OFF = N_("Hints are off at this table.")
    HAND_NOT_KEPT = N_("That hand is no longer kept. Only a match's latest is.")
    NO_REVIEW = N_("That hand has no review: it is too old.")
