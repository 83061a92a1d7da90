"""This cog's own reasons for turning a request down. Each value is its explanation."""

from enum import Enum

from bot.languages import N_


class DailyWhy(Enum):
    DAILY_ALREADY_SEEN = N_("You've already seen today's deal. There's a new one tomorrow.")
    DAILY_CLOSED = N_("That day is over. `/eights daily` opens today's deal.")
    ALREADY_SHARED = N_("You've already shared this result here.")
    NO_BEST_LINE = N_("I found no way to win that deal.")
    NO_DAILY_POST = N_("This server has no daily post now, so I can't remind you.")
    DAILY_GONE = N_("That game is no longer kept. `/eights daily` opens today's.")
    DAILY_UNFINISHED = N_(
        "That opens once you have won or used all three tries. `/eights daily` goes on."
    )
    CANNOT_POST_THERE = N_(
        "I can't post in {channel}. Allow me **View Channel** and **Send Messages** there."
    )
