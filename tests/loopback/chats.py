"""Friends in a place where the bot is no member."""

from tests.loopback.channels import GROUP_DM, TEXT
from tests.loopback.friends import FIRST_CHANNEL, HeldFriends

GUILD = 1 << 22  # on the second of two shards


def chat(held, number=0, size=3, guild_id=0, **options):
    """Friends of whom the first has added the app to their account."""
    channel_id = FIRST_CHANNEL + number
    place = {"type": TEXT if guild_id else GROUP_DM, "installer": 10 * channel_id, "permissions": 0}
    held.discord.add_channel(channel_id, guild_id, **place)
    return HeldFriends(held, number, size, **{"target": 0, **options})
