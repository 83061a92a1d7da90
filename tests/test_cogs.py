"""A cog can be left out of the list, and the others carry on without it."""

import re
from pathlib import Path
from unittest.mock import patch

import pytest

from bot import app
from tests.club import open_club

COMMANDS = {
    app.DailyCog: {"daily"},
    app.TournamentsCog: {"tournament"},
    app.RecordsCog: {"leaderboard", "stats", "history"},
    app.SelfTestCog: set(),
}


@pytest.mark.parametrize("left_out", COMMANDS, ids=lambda cog: cog.__name__)
async def test_a_match_is_played_and_recorded_without_this_cog(tmp_path, left_out):
    others = [cog for cog in app.COGS if cog is not left_out]
    with patch.object(app, "COGS", others):
        async with open_club(tmp_path / "club.db") as club:
            await club.begin(target=0)
            await club.play_out()
            assert "wins!" in club.table
            assert await club.db.read("SELECT count(*) FROM results") == [(2,)]

            eights = club.env.bot.tree.get_command("eights")
            offered = {command.name for command in eights.commands}
            assert set().union(*COMMANDS.values()) - offered == COMMANDS[left_out]
            settings = await club.command(club.mod, "settings")
            pages = {"Daily deal", "Game nights", "Start season 2", "Self-test"}
            assert len(pages - set(settings.enabled)) == 1


def run_example(containing):
    """Run the one program in the architecture page that has these words, and give its names."""
    page = (Path(__file__).parents[1] / "docs/architecture.md").read_text("utf-8")
    [program] = [p for p in re.findall(r"```python\n(.*?)```", page, re.S) if containing in p]
    names = {}
    exec(program, names)
    return names


def test_the_promised_program_plays_a_hand(capsys):
    run_example("while not hand.outcome")
    assert re.fullmatch(r"Seat [01] wins \d+ points\n", capsys.readouterr().out)


async def test_the_example_of_a_cog_works_once_it_is_listed(tmp_path):
    cut = run_example("class CutCog")["CutCog"]
    with patch.object(app, "COGS", (*app.COGS, cut)):
        async with open_club(tmp_path / "club.db") as club:
            first = await club.command(club.ann, "cut")
            second = await club.press(club.ann, first, "Again")
    assert "You cut" in first
    assert (second.id, second.words != first.words) == (first.id, True)
