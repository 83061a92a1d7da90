"""Putting back a database, and what Discord showed, as `tests.formats.record` saved them."""

import json
import shutil
from pathlib import Path

from bot.screens.ids import as_hand
from tests.loopback.messages import Message

FORMATS = sorted(path.parent for path in Path(__file__).parents[1].glob("formats/*/games.db"))


def _is_untagged_hand(message):
    """1.0.0 and 1.1.0 did not tag their hands, but each had one of these buttons."""
    actions = {custom_id.split(":")[3] for custom_id in message.enabled.values()}
    return message.viewer and actions & {"play", "pick-suit", "draw", "pass", "refresh"}


def put_back(saved, bot):
    discord = bot.discord
    shutil.copy(saved / "games.db", bot.database)
    if (channels := saved / "channels.json").exists():
        for fields in json.loads(channels.read_text()):
            discord.add_channel(fields.pop("id"), **fields)
    for fields in json.loads((saved / "messages.json").read_text()):
        message = Message(**fields)
        if _is_untagged_hand(message):
            message.edit(as_hand(message.components))
        discord.messages[message.channel_id][message.id] = message
    discord.skip_ids(1_000_000)
