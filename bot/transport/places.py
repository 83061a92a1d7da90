"""What the bot may do in each kind of place where a game is played."""

from typing import NamedTuple

import discord

BY_SERVER, BY_USER = 0, 1  # Discord's numbers for the two ways to install an app


class Place(NamedTuple):
    """What a place allows. Tokens work everywhere, so with neither of these it has tokens only."""

    channel_calls: bool  # the bot may post, edit and delete there as itself
    threads: bool  # the bot may open threads there

    def allows(self, needed: "Place") -> bool:
        """Whether all that can be done in the other kind of place can be done here too."""
        if needed.channel_calls and not self.channel_calls:
            return False
        return self.threads or not needed.threads


TEXT_CHANNEL = Place(channel_calls=True, threads=True)
THREADLESS = Place(channel_calls=True, threads=False)  # such as a thread, or a voice channel's chat
TOKENS_ONLY = Place(channel_calls=False, threads=False)


def place_of(channel: object) -> Place:
    """Return what one of discord.py's channels allows.

    A channel that discord.py has not heard of is passed as None. It is taken for a text channel,
    which leaves it to Discord to refuse what cannot be done.
    """
    if channel is None:
        return TEXT_CHANNEL
    if isinstance(channel, discord.TextChannel) and not channel.is_news():
        return TEXT_CHANNEL
    return THREADLESS
