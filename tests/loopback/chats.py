"""Friends in a place where the bot is no member."""

import json

from tests.loopback.channels import GROUP_DM, TEXT
from tests.loopback.friends import FIRST_CHANNEL, HeldFriends

GUILD = 1 << 22  # on the second of two shards
MINUTE, HOUR, DAY = 60, 3600, 24 * 3600


def chat(held, number=0, size=3, guild_id=0, **options):
    """Friends of whom the first has added the app to their account."""
    channel_id = FIRST_CHANNEL + number
    place = {"type": TEXT if guild_id else GROUP_DM, "installer": 10 * channel_id, "permissions": 0}
    held.discord.add_channel(channel_id, guild_id, **place)
    return HeldFriends(held, number, size, **{"target": 0, **options})


def state(held):
    [(snapshot,)] = held.read("SELECT snapshot FROM tables")
    return json.loads(snapshot)["state"]


def misses(held):
    return sum(seat.get("attendance", {}).get("missed", 0) for seat in state(held)["seats"])


async def finish_turn(friends):
    person = friends.on_turn
    while friends.on_turn == person:
        await friends.move()
