"""This cog's own reasons for turning a request down. Each value is its explanation."""

from enum import Enum

from bot.languages import N_


class DailyWhy(Enum):
    DAILY_ALREADY_SEEN = N_("You've had your try at today's deal. The next is at midnight UTC.")
    DAILY_GONE = N_("That game is no longer kept. `/eights daily` opens today's.")
    DAILY_UNFINISHED = N_("Finish your own game first. `/eights daily` opens it.")
    CANNOT_POST_THERE = N_(
        "I can't post in {channel}. Allow me **View Channel** and **Send Messages** there."
    )
