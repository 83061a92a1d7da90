"""This cog's own reasons for turning a request down. Each value is its explanation."""

from enum import Enum

from bot.languages import N_


class SelfTestWhy(Enum):
    SELF_TEST_UNDER_WAY = N_(
        "A self-test is already running here. Finish it, or try again in three minutes."
    )
    SELF_TEST_OVER = N_("That self-test is over. `/eights settings` can start another.")
