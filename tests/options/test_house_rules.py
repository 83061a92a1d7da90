"""Server settings, and the variations as they are played through buttons."""

import re

import pytest

from tests.rigging import rig


async def test_a_server_keeps_its_defaults_over_a_restart(club):
    assert "Manage Server" in await club.command(club.ann, "settings")
    page = await club.command(club.mod, "settings")
    for which, value in (("preset", "Hollywood"), ("target", "50"), ("turn", "60")):
        await club.choose(club.mod, page, which, value)
    assert "needs a target above 0" in await club.choose(club.mod, page, "target", "0")
    await club.restart()
    assert "each to 50" in await club.command(club.ann, "rules")
    await club.lobby()
    assert "Hollywood · to 50 · 1 min a turn" in club.table


async def test_manage_server_is_checked_at_each_press(club):
    page = await club.command(club.mod, "settings")
    club.env.backend.get_guild(club.guild.id).members[club.mod.id].role_ids.clear()
    assert "Manage Server" in await club.choose(club.mod, page, "target", "50")
    assert await club.db.read("SELECT * FROM servers") == []


async def test_the_table_shows_skips_direction_and_penalties(club):
    hand = rig("J♥ 3♣ 4♣", "5♥ 6♣ 2♥", "A♥ 7♣ 9♣", top="9♥", stock="K♠ K♦ K♣")
    await club.deal(hand, rules="Action")
    assert "↓" in club.table
    await club.tap(club.ann, "J♥")
    assert "Bob was skipped" in club.table
    await club.tap(club.cy, "A♥")
    assert "↑" in club.table
    await club.tap(club.bob, "2♥")
    assert "Ann took 2 cards and lost the turn" in club.table
    assert "You drew K♠ K♦ because of 2♥" in club.hand(club.ann)


@pytest.mark.parametrize("rules", ["Action", "Hollywood"])
async def test_a_match_with_a_restart_while_a_penalty_is_pending(club, rules):
    await club.lobby(3, rules=rules, target=60)
    await club.switch_on("twos", "stacking")
    stock = "K♠ K♦ K♣ K♥ Q♦ Q♣ Q♥ J♦ 10♦ 9♦ 7♦ 5♦"
    await club.start_with(rig("2♥ 3♣ 4♣", "2♣ 6♣ 5♠", "2♦ 8♣ 9♣", top="9♥", stock=stock))
    await club.tap(club.ann, "2♥")
    await club.tap(club.bob, "2♣")
    await club.restart()
    assert "Cy must answer or take 4" in club.table
    assert list(club.hand(club.cy).enabled) == ["2♦ +2", "Take 4", "Hint"]
    await club.tap(club.cy, "Take 4")
    assert "Cy · 7 cards" in club.table
    await club.play_out()
    assert "wins!" in club.table
    games_won = re.findall(r"(\w+) won games? ([\d, and]+)", club.table.words)
    assert len(dict(games_won)) == len(games_won), "a winner is named twice"
    numbers = re.findall(r"\d", " ".join(games for _, games in games_won))
    assert sorted(numbers) == (["1", "2", "3"] if rules == "Hollywood" else [])


LAST_CARDS = rig("3♥ 4♣", "5♥ 6♣ 7♣", "7♥ 9♣ J♣", top="9♥", stock="K♠ K♦ K♣ K♥")


async def test_call_and_catch_appear_only_when_they_apply(club):
    await club.deal(LAST_CARDS, rules="Action")
    assert "Last card!" not in club.hand(club.bob).buttons
    assert "Catch" not in club.table.buttons
    await club.tap(club.ann, "3♥")
    assert "Catch" in club.table.buttons
    lit = club.hand(club.bob)
    await club.tap(club.ann, "Last card!")
    assert "Catch" not in club.table.buttons
    assert "Last card!" not in club.hand(club.ann).buttons
    assert "⚠️" not in await club.press(club.bob, lit, "5♥")


async def test_two_people_catching_at_once_cost_one_penalty(club):
    await club.deal(LAST_CARDS, rules="Action")
    await club.tap(club.ann, "3♥")
    table, lit = club.table, club.hand(club.bob)
    catch = table.buttons["Catch"]
    _, late = await club.at_once((club.cy, table, catch), (club.bob, table, catch))
    assert "nobody for you to catch" in late
    assert "Ann · 3 cards" in club.table
    assert "Cy caught Ann, who drew 2" in club.table
    assert "K♦" in club.hand(club.ann).buttons
    assert "⚠️" not in await club.press(club.bob, lit, "5♥")


async def test_draw_one_makes_the_player_press_the_card_that_fits(club):
    await club.deal(rig("3♣ 4♣", "5♣ 6♣", top="9♥", stock="K♠ K♥ 2♦"), rules="Draw One")
    await club.tap(club.ann, "Draw")
    assert "▶️ Bob" in club.table
    assert list((await club.tap(club.bob, "Draw")).enabled) == ["K♥", "Hint"]
