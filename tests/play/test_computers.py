"""Computer players at a table."""

import asyncio

from bot.engine.moves import Play
from bot.tables.lobby import READING_SECONDS
from tests.club import PAUSE
from tests.rigging import cards, rig


async def test_one_press_of_start_begins_a_game_that_stays_off_the_leaderboard(club):
    await club.begin(1, computers=2, level="Expert", target=0)
    assert [seat.level for seat in club.state.seats] == [None, "Expert", "Expert"]
    await club.play_out()
    assert "Casual" in club.table
    assert "Nobody is here yet" in await club.command(club.ann, "leaderboard")
    assert "Against 🤖 Expert" in await club.command(club.ann, "stats")


async def test_computers_never_appear_on_the_leaderboard(club):
    await club.deal(rig("3♥ 4♣", "5♥ K♣", "7♥", top="9♥", stock="K♠"), computers=1, target=0)
    await club.play_out()
    assert "🤖 Pip wins!" in club.table
    board = await club.command(club.ann, "leaderboard")
    assert "Ann" in board
    assert "Pip" not in board


async def test_the_host_adds_and_removes_computers_of_mixed_levels_up_to_the_tables_size(club):
    await club.lobby(1, rules="Draw One", level="Easy")
    await club.press(club.ann, club.table, "Add computer")
    panel = await club.press(club.ann, club.table, "Options")
    full = await club.choose(club.ann, panel, "computers", "add Expert")
    assert "add Easy" not in str(full.menu("computers"))
    assert "it seats 4" in await club.choose(club.ann, panel, "computers", "add Easy")
    await club.choose(club.ann, panel, "computers", "remove Trey")
    assert "Ann · host\n🤖 Pip · Easy\n🤖 Rook · Expert" in club.table


async def test_a_computer_pauses_before_it_moves_and_carries_on_after_a_restart(club):
    await club.deal(rig("3♥ 4♣", "5♥ K♣", top="9♥", stock="K♠"), computers=1)
    await club.tap(club.ann, "3♥")
    await club.restart()
    await club.wait(1)
    assert "Pip played" not in club.table
    await club.wait(PAUSE - 1)
    assert "Pip played 5♥" in club.table


async def test_a_computer_waits_three_seconds_then_catches_and_calls_its_own_last_card(club):
    hand = rig("3♥ 4♣", "5♥ K♣", top="9♥", stock="K♠ K♦ 7♦")
    await club.deal(hand, computers=1, rules="Action")
    await club.tap(club.ann, "3♥")
    assert "caught" not in club.table
    await club.wait(3)
    assert "Pip caught Ann" in club.table
    await club.wait(PAUSE)
    assert "Pip called last card" in club.table
    assert "Catch" not in club.table.buttons


async def test_easy_catches_nobody_but_still_gives_people_their_three_seconds(club):
    club.env.bot.services.tables.context.computer_pause = 0
    await club.lobby(1, rules="Action", level="Easy")
    await club.start_with(rig("3♥ 4♣", "5♥ K♣ Q♣", top="9♥", stock="K♠ K♦"))
    await club.tap(club.ann, "3♥")
    assert "Pip played" not in club.table
    await club.wait(3)
    assert "Pip played 5♥" in club.table
    assert "Ann · 1 card!" in club.table


async def test_a_stand_ins_move_for_an_outdated_position_is_dropped(club, monkeypatch):
    await club.deal(rig("3♥ 4♥ 4♣", "5♥ K♣", top="9♥", stock="K♠"))
    hand, table = club.hand(club.ann), club.table
    await club.command(club.ann, "leave")

    async def think_while_ann_returns(*_):
        club.send_press(club.ann, table, hand.buttons["Draw"].replace("draw", "sit"))
        while not club.state.on_turn.attended:  # noqa: ASYNC110
            await asyncio.sleep(0)
        return Play(*cards("3♥"))

    monkeypatch.setattr(
        club.env.bot.services.tables.context.thinker, "choose", think_while_ann_returns
    )
    await club.wait(PAUSE)
    assert "▶️ Ann · 3 cards" in club.table


async def test_a_hint_gives_a_move_and_its_reason_and_the_rules_list_the_tips(club):
    await club.deal(rig("8♦ 4♣ 5♣ 6♣ K♠", "5♥ K♣", top="9♥", stock="2♠"))
    assert "💡 Play 8♦ and name clubs: you hold 3." in await club.tap(club.ann, "Hint")
    rules = await club.press(club.bob, await club.command(club.bob, "rules"), "Scoring")
    assert "Keep wild cards for when you're stuck or going out." in rules
    assert "Shed high cards first." in rules
    assert "Match a rank to move to your long suit." in rules
    assert "Name the suit you hold most of." in rules
    assert "Steer to suits that the next player drew on." in rules


async def test_the_host_can_turn_hints_off(club):
    await club.lobby()
    await club.switch_on(off=["hints"])
    assert "No hints" in club.table
    await club.wait(READING_SECONDS)
    await club.press(club.ann, club.table, "Start")
    hand = club.hand(club.ann)
    assert "Hint" not in hand.buttons
    asking = hand.buttons["Draw"].replace("draw", "hint")
    assert "Hints are off" in await club.press(club.ann, hand, custom_id=asking)
