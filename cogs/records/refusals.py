"""This cog's own reasons for turning a request down. Each value is its explanation."""

from enum import Enum

from bot.languages import N_


class RecordsWhy(Enum):
    NOTHING_TO_VOID = N_("That match doesn't count, so there's nothing to void.")
