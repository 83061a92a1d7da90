"""Leaving, kicking, stopping and joining late."""

import pytest

from bot.engine.cards import DECK
from tests.club import PAUSE
from tests.rigging import rig

THREE = rig("3♥ 4♥ 5♥ 8♦", "10♥ J♥ Q♥ 2♣", "K♥ A♥ 6♥ 7♥", top="9♥", stock="K♠ K♦ K♣ Q♠ Q♦")


async def places(club):
    return dict(await club.db.read("SELECT name, place FROM results"))


async def test_someone_who_leaves_with_20_cards_returns_to_the_same_seat_and_cards(club):
    await club.deal(rig("3♥ 4♥", " ".join(DECK[-20:]), top="9♥", stock="K♠"))
    held = list(club.hand(club.bob).buttons)
    assert "computer has your cards" in await club.command(club.bob, "leave")
    assert "Bob · 20 cards · left" in club.table
    hand = await club.press(club.bob, club.table, "I'm back")
    assert list(hand.buttons) == held
    assert club.state.seat_of(club.bob.id) == 1


async def test_leaving_with_the_suit_picker_open(club):
    await club.deal(THREE)
    picker = await club.tap(club.ann, "8♦")
    await club.command(club.ann, "leave")
    assert "Name a suit" not in club.hand(club.ann)
    assert "computer is playing" in await club.press(club.ann, picker, "Clubs · 0")
    await club.wait(PAUSE)
    assert "Ann played 5♥" in club.table
    assert club.state.host_id == club.bob.id


async def test_being_kicked_with_a_penalty_pending(club):
    await club.lobby(3)
    await club.switch_on("twos", "stacking")
    await club.start_with(rig("2♥ 4♥", "5♣ 6♣", "K♥ A♥", top="9♥", stock="K♠ K♦ K♣"))
    await club.tap(club.ann, "2♥")
    await club.command(club.mod, "kick", member=club.bob)
    await club.wait(PAUSE)
    assert "Bob took 2" in club.table
    assert "removed" in await club.press(club.bob, club.table, "My hand")
    assert not any("K♠" in str(seen.components) for seen in club.private(club.bob))
    join = club.table.buttons["My hand"].replace("my-hand", "join")
    assert "removed" in await club.press(club.bob, club.table, custom_id=join)


async def test_the_host_kicks_freely_in_the_lobby_and_then_only_the_away(club):
    await club.lobby(4)
    assert "host or a moderator" in await club.command(club.bob, "kick", member=club.di)
    await club.command(club.ann, "kick", member=club.di)
    assert "removed" in await club.press(club.di, club.table, "Join")
    await club.start_with(THREE)
    assert "who is away" in await club.command(club.ann, "kick", member=club.bob)
    for ann, cy in (("3♥", "K♥"), ("4♥", "A♥")):
        await club.tap(club.ann, ann)
        await club.wait(90)
        await club.tap(club.cy, cy)
    assert "Bob is out" in await club.command(club.ann, "kick", member=club.bob)
    assert "I'm back" not in club.table.buttons


async def test_the_host_role_passes_on_in_a_lobby_which_closes_when_empty(club):
    await club.lobby()
    await club.press(club.ann, club.table, "Leave")
    assert "Bob · host" in club.table
    await club.command(club.bob, "leave")
    assert "Everyone left" in club.table
    assert not club.state


async def test_once_dealt_the_host_stops_only_when_the_others_present_agree(club):
    await club.deal(THREE)
    assert "host or a moderator" in await club.command(club.bob, "stop")
    assert "other players agree" in await club.command(club.ann, "stop")
    await club.press(club.bob, club.table, "Keep playing")
    assert "wants to stop" not in club.table
    await club.command(club.ann, "stop")
    await club.press(club.bob, club.table, "Agree to stop")
    assert "Waiting for 1 player" in club.table
    await club.press(club.cy, club.table, "Agree to stop")
    assert "was stopped" in club.table
    assert await places(club) == {}


@pytest.mark.parametrize("who", ["ann", "mod"])
async def test_a_host_alone_with_computers_or_any_moderator_stops_at_once(club, who):
    await club.begin(1 if who == "ann" else 2, computers=1)
    await club.command(getattr(club, who), "stop")
    assert "was stopped" in club.table
    assert "was stopped" in club.private(club.ann)[0]


async def test_a_quitter_is_last_even_if_their_stand_in_reaches_the_target(club):
    await club.deal(rig("3♥ 4♥", "5♥ K♣", "6♥ 7♣", top="9♥", stock="K♠"), target=5)
    for person, card in ((club.ann, "3♥"), (club.bob, "5♥"), (club.cy, "6♥")):
        await club.tap(person, card)
    await club.command(club.ann, "leave")
    await club.wait(PAUSE)
    assert await places(club) == {"Ann": 3, "Bob": 2, "Cy": 1}
    assert "Ann · 17 pts · ▼" in club.table
    assert (await club.command(club.ann, "stats")).words.endswith("Won 0 of 1 match")
    assert "Won 1 of 1 match" in await club.command(club.cy, "stats")


async def test_those_who_left_are_placed_by_how_long_they_stayed(club):
    await club.deal(THREE)
    for person, card in ((club.ann, "3♥"), (club.bob, "10♥"), (club.cy, "K♥")):
        await club.tap(person, card)
    for person in (club.bob, club.ann, club.cy):
        await club.command(person, "leave")
    assert await places(club) == {"Cy": 1, "Ann": 2, "Bob": 3}
    assert not club.state


async def test_a_spectator_is_offered_the_next_hand_and_starts_at_nothing(club):
    await club.deal(rig("3♥", "K♣", top="9♥", stock="K♠"))
    offer = await club.press(club.cy, club.table, "My hand")
    await club.press(club.cy, offer, "Join next hand")
    assert "In next hand: Cy" in club.table
    await club.tap(club.ann, "3♥")
    await club.press(club.ann, club.table, "Next hand")
    assert "Ann · 5 cards · 10 pts" in club.table
    assert "Cy · 5 cards\n" in club.table
    assert len(club.hand(club.cy).buttons) == 6


async def test_a_full_lobby_offers_no_computer_until_a_seat_is_free(club):
    await club.lobby(4, rules="Draw One")
    assert list(club.table.buttons) == ["Join", "Start", "Options", "Rules", "Leave"]
    assert "Join" not in club.table
    await club.press(club.di, club.table, "Leave")
    assert {"Join", "Add computer"} <= set(club.table.enabled)


async def test_a_spectator_at_a_full_table_is_told_so(club):
    await club.begin(4, rules="Draw One")
    assert "table is full" in await club.press(club.mod, club.table, "My hand")


async def test_with_nothing_at_stake_a_request_to_stop_passes_when_the_last_holdout_goes(
    club,
):
    await club.deal(rig("3♥", "K♣", "7♣", top="9♥", stock="K♠"))
    await club.tap(club.ann, "3♥")
    await club.command(club.ann, "stop")
    await club.wait(20)
    await club.press(club.bob, club.table, "Agree to stop")
    await club.command(club.cy, "leave")
    assert "was stopped" in club.table
