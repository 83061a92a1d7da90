"""What any release stored opens whole, and the buttons that it posted still work."""

import json
import shutil
from pathlib import Path

import pytest

from bot.store.schema import MIGRATIONS
from tests.formats.record import RECORDED
from tests.loopback.friends import Friends
from tests.loopback.server import Message

FORMATS = sorted(path.parent for path in Path(__file__).parents[1].glob("formats/*/games.db"))


def test_every_schema_has_a_saved_example():
    assert len(FORMATS) >= len(MIGRATIONS)


@pytest.mark.parametrize("saved", FORMATS, ids=lambda path: path.name)
async def test_an_open_game_of_each_preset_is_finished(discord, launch, saved):
    bot = launch()
    shutil.copy(saved / "games.db", bot.database)
    for fields in json.loads((saved / "messages.json").read_text()):
        discord.messages[fields["channel_id"]][fields["id"]] = Message(**fields)
    discord.skip_ids(1_000_000)
    *games, lobby, over = (Friends(discord, number, 3) for number in range(len(RECORDED) + 2))
    earlier_hands = set(bot.read("SELECT * FROM hands"))
    await bot.start()

    for friends, preset in zip(games, RECORDED, strict=True):
        await friends.step()
        assert "⚠️" not in friends.presses[0].words
        await friends.play_out()
        assert f"{preset} · to 150" in friends.table.words
    await lobby.play_out()
    assert earlier_hands < set(bot.read("SELECT * FROM hands"))
    assert bot.read("SELECT count(*) FROM matches") == [(len(RECORDED) + 2,)]
    assert "of 1 match" in (await over.command(over.people[0], "stats")).words
    assert "Crazy Eights" in (await over.press(over.people[0], over.table, "Rematch")).words
