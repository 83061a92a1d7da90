"""Whole matches, from slash command to leaderboard."""

import pytest

from tests import reading
from tests.club import open_club
from tests.rigging import rig


@pytest.mark.parametrize(
    ("people", "rules"), [(2, "Classic"), (4, "Classic"), (7, "Classic"), (3, "Draw One")]
)
async def test_a_match_is_played_to_its_target_and_reaches_the_leaderboard(club, people, rules):
    await club.begin(people, rules=rules)
    await club.play_out()
    results = await club.db.read("SELECT name, points FROM results ORDER BY place")
    [(winner, points), *others] = results
    assert len(results) == people
    assert points >= 100 > max(total for _, total in others)
    assert await club.db.read("SELECT sum(points) FROM hands") == [(sum(p for _, p in results),)]
    assert f"🏆 {winner} wins!" in club.table
    assert len(club.public()) == 1
    board = await club.command(club.ann, "leaderboard")
    assert f"1. {winner}" in board
    assert f"1 win · 1 match · {points} pts" in board


async def test_a_match_goes_on_after_restarts_with_the_buttons_posted_before(club):
    await club.lobby(3)
    await club.restart()
    await club.press(club.di, club.table, "Join")
    await club.press(club.ann, club.table, "Start")
    await club.play_out(until=lambda: club.state.match.hand.move_number > 8)
    match = club.state.match
    on_turn = club.people[match.hand.turn]
    lit = club.hand(on_turn)
    await club.restart()
    assert club.state.match == match
    assert "⚠️" not in await club.press(on_turn, lit, reading.next_press(lit.components))
    await club.play_out()
    assert await club.db.read("SELECT count(*) FROM results") == [(4,)]


@pytest.mark.parametrize("people", [2, 5])
async def test_a_move_costs_at_most_3_2_calls_and_none_through_the_channel(club, people):
    await club.lobby(people, target=0)
    before = len(club.calls())
    await club.press(club.ann, club.table, "Start")
    await club.play_out()
    calls = club.calls()[before:]
    [(moves,)] = await club.db.read("SELECT count(*) FROM moves")
    assert moves > 15
    assert len(calls) / moves <= 3.2
    assert not [call for call in calls if "/channels/" in call.path]


async def test_the_press_is_answered_before_the_other_edits(club):
    await club.deal(rig("3♥ 4♣", "5♥ 6♣", top="9♥", stock="K♠"))
    before = len(club.calls())
    await club.tap(club.ann, "3♥")
    answer, *edits = club.calls()[before:]
    assert answer.path.endswith("/callback")
    assert [edit.method for edit in edits] == ["PATCH", "PATCH"]


async def test_the_table_shows_the_public_facts_and_credits_each_move(club):
    await club.deal(rig("8♦ 4♣ 2♣", "5♥ 6♥", "J♥ J♠ J♦", top="9♥", stock="K♠ Q♣ 2♦"))
    picker = await club.tap(club.ann, "8♦")
    assert list(picker.buttons) == ["Spades · 0", "Hearts · 0", "Diamonds · 0", "Clubs · 2", "Back"]
    await club.tap(club.ann, "Clubs")
    assert "Bob to play\non ♣ Clubs" in club.table
    assert "3 left to draw" in club.table
    assert "You drew K♠ Q♣" in await club.tap(club.bob, "Draw")
    await club.tap(club.bob, "Q♣")
    for line in (
        "Cy to play\non Q♣",
        "1 left to draw",
        "Ann · 2 cards\nBob · 3 cards\n▶️ Cy · 3 cards",
        "Ann played 8♦ and named clubs · Bob drew 2 cards and played Q♣",
    ):
        assert line in club.table


async def test_a_hand_lights_up_on_its_turn_and_is_left_alone_otherwise(club):
    await club.deal(rig("3♥ 4♣", "5♥ 6♣", "7♥ 9♣", top="9♥", stock="K♠"))
    assert list(club.hand(club.bob).enabled) == ["Refresh"]
    await club.tap(club.ann, "3♥")
    assert list(club.hand(club.bob).enabled) == ["5♥", "Draw", "Hint"]
    assert "Play a three, a heart or an eight." in club.hand(club.bob)
    assert list(club.hand(club.ann).enabled) == ["Refresh"]


async def test_back_leaves_the_suit_picker_with_the_eight_still_held(club):
    await club.deal(rig("8♦ 4♣", "5♥ 6♣", top="9♥", stock="K♠"))
    assert "8♦" in (await club.tap(club.ann, "8♦", "Back")).enabled


async def test_no_held_card_reaches_anyone_but_its_holder(club):
    await club.begin(4, target=0)
    while club.state:
        hand = club.state.match.hand
        for viewer in [*club.people[:5]]:
            own = club.state.seat_of(viewer.id)
            secrets = {card for n, held in enumerate(hand.held) if n != own for card in held}
            seen = str([s.components for s in club.public() + club.private(viewer)])
            assert not set(reading.CARD.findall(seen)) & (secrets | set(hand.stock))
        await club.step()


async def test_a_hands_result_shows_the_cards_and_the_arithmetic(club):
    await club.deal(rig("3♥", "8♠ K♣ A♦", "7♣", top="9♥", stock="K♠"))
    await club.tap(club.ann, "3♥")
    assert "Ann went out on 3♥\nAnn scores 68" in club.table
    details = await club.press(club.di, club.table, "Details")
    for line in ("8♠ A♦ K♣", "50 + 1 + 10 = 61", "Ann scores 61 + 7 = 68"):
        assert line in details
    assert "not in this game" in await club.press(club.di, club.table, "Next hand")
    await club.press(club.cy, club.table, "Next hand")
    assert "hand 2" in club.table
    assert "▶️ Bob · 5 cards" in club.table
    assert "Your turn" in club.hand(club.bob)


async def test_a_blocked_hand_shows_the_differences(club):
    await club.deal(rig("3♥ 4♣", "5♣ K♣", "10♠ J♠ Q♠ K♠ J♦ Q♦", top="9♥"))
    await club.tap(club.ann, "3♥")
    assert "Ann scores (15 − 4) + (60 − 4) = 67" in await club.press(club.cy, club.table, "Details")


async def test_the_next_hand_deals_itself_after_twenty_seconds(club):
    await club.deal(rig("3♥", "7♣", top="9♥", stock="K♠"))
    await club.tap(club.ann, "3♥")
    await club.wait(15)
    assert "Next hand" in club.table.buttons
    await club.wait(5)
    assert "hand 2" in club.table


async def test_the_end_frees_the_channel_and_any_player_can_ask_for_a_rematch(club):
    await club.deal(rig("3♥", "7♣", top="9♥", stock="K♠"), rules="Draw One", target=5)
    await club.tap(club.ann, "3♥")
    final = club.table
    await club.restart()
    assert "Only its players" in await club.press(club.cy, final, "Rematch")
    await club.press(club.bob, final, "Rematch")
    assert "Draw One · to 5" in club.table
    assert "Bob · host" in club.table
    assert [mention.pings for mention in club.mentions()] == [{club.ann.id}]
    assert "Your cards light up" in await club.press(club.ann, final, "Rematch")
    assert "Bob to play" in club.table
    assert await club.db.read("SELECT count(*) FROM tables") == [(1,)]


async def test_my_hand_opens_a_new_hand_and_retires_the_old(club):
    await club.begin()
    old = club.hand(club.bob)
    second = await club.press(club.bob, club.table, "My hand")
    third = await club.command(club.bob, "hand")
    assert old.buttons == second.buttons == third.buttons
    assert [seen.id for seen in club.private(club.bob)] == [third.id]


async def test_table_moves_the_one_table_to_the_bottom(club):
    await club.deal(rig("3♥ 4♣", "5♥ 6♣", top="9♥", stock="K♠"))
    chat = await club.cy.send(club.channel, "hello")
    await club.command(club.cy, "table")
    await club.tap(club.ann, "3♥")
    [table] = club.public()
    assert table.id > chat.id
    assert "Ann played 3♥" in table


async def test_channels_are_independent(club):
    await club.begin()
    first, table = club.channel, club.table
    club.channel = club.guild.create_text_channel("more-cards")
    await club.begin(target=0)
    await club.play_out()
    club.channel = first
    assert club.table.components == table.components
    assert club.state.match.hand.move_number == 1


async def test_left_to_itself_the_bot_deals_and_seats_differently_after_each_start(tmp_path):
    deals, seatings = set(), set()
    async with open_club(tmp_path / "real.db", seed=None) as club:
        for _ in range(3):  # seven are seated alike three times once in 25 million
            await club.begin(7)
            deals.add(club.state.match.hand.stock)
            seatings.add(tuple(seat.name for seat in club.state.seats))
            await club.command(club.mod, "stop")
            await club.restart()
    assert len(deals) == 3
    assert len(seatings) > 1
