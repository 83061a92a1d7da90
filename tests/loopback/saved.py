"""Putting back a database, and what Discord showed, as `tests.formats.record` saved them."""

import json
import shutil
from pathlib import Path

from tests.loopback.server import Message

FORMATS = sorted(path.parent for path in Path(__file__).parents[1].glob("formats/*/games.db"))


def put_back(saved, bot):
    discord = bot.discord
    shutil.copy(saved / "games.db", bot.database)
    if (channels := saved / "channels.json").exists():
        for fields in json.loads(channels.read_text()):
            discord.add_channel(fields.pop("id"), **fields)
    for fields in json.loads((saved / "messages.json").read_text()):
        discord.messages[fields["channel_id"]][fields["id"]] = Message(**fields)
    discord.skip_ids(1_000_000)
