"""A sore loser, or a second account, gains nothing."""

import re

import pytest

from bot.tables.stop_votes import VOTE_SECONDS
from tests.club import PAUSE, dealing
from tests.play.scenes import LONG, STOCK, TURN, ann_leads_80_0, beat, board, both_go_away, play
from tests.rigging import rig

DAY = 24 * 3600
THREE = rig("2♥ 3♥ 4♥ 2♣", "5♥ 6♥ 7♥ 3♣", "10♥ J♥ Q♥ 4♣", top="9♥", stock=STOCK)


async def places(club):
    return dict(await club.db.read("SELECT name, place FROM results"))


# Rated or casual


async def test_a_match_that_everyone_leaves_unplayed_records_nothing(club):
    await club.begin()
    await club.command(club.bob, "leave")
    await club.command(club.ann, "leave")
    assert "no scores recorded" in club.table
    assert await places(club) == await board(club) == {}


async def test_someone_who_leaves_unmoved_makes_no_match_rated(club):
    hand = rig("3♥", "K♣", "Q♣", "J♣", top="9♥", stock=STOCK)
    await club.deal(hand, computers=2, target=0)
    assert "Casual" not in club.table
    await club.command(club.bob, "leave")
    assert "Casual" in club.table
    await club.tap(club.ann, "3♥")
    assert await board(club) == {}
    assert "Casual" in await club.command(club.ann, "history")


async def test_nobody_can_watch_the_stand_in_and_come_back_rated_if_it_is_winning(club):
    await club.deal(rig("3♥ 4♥ K♣", "5♥ 6♥", top="9♥", stock=STOCK), target=0)
    await club.command(club.bob, "leave")
    await play(club, "3♥")
    await club.wait(PAUSE)
    await club.press(club.bob, club.table, "I'm back")
    await play(club, "4♥", "5♥")
    assert "Bob wins!" in club.table
    assert await board(club) == {}


async def test_a_latecomer_plays_unrated(club):
    await club.deal(rig("3♥", "K♣", top="9♥", stock=STOCK), computers=1, target=20)
    assert "unrated" in await club.press(club.bob, club.table, "Join")
    await club.tap(club.ann, "3♥")
    with dealing(rig("3♥", "5♥ K♣", "6♥ Q♣", top="9♥", stock=STOCK, turn=2)):
        await club.press(club.bob, club.table, "Next hand")
    await play(club, "6♥", "3♥")
    assert "Ann wins!" in club.table
    assert await board(club) == {}


@pytest.mark.parametrize("chosen_in", ["start", "options"])
async def test_the_host_can_choose_casual(club, chosen_in):
    await club.lobby(target=0, **({"rated": False} if chosen_in == "start" else {}))
    if chosen_in == "options":
        assert "Rated" in club.table
        await club.switch_on(off=["rated"])
    assert re.search("(\n|· |→ )Casual", club.table.words)
    await club.start_with(rig("3♥ 4♥", "5♥ K♣", top="9♥", stock=STOCK))
    await play(club, "3♥", "5♥", "4♥")
    assert await places(club) == {"Ann": 1, "Bob": 2}
    assert await board(club) == {}


# Leaving is losing


async def test_the_last_one_present_may_claim_the_win_with_their_points_or_play_on(club):
    await ann_leads_80_0(club)
    assert "Claim win" not in club.hand(club.ann).buttons
    await club.command(club.bob, "leave")
    assert "The others have gone" in await club.tap(club.ann, "2♥")
    await club.tap(club.ann, "Claim win")
    assert "Ann · 80 pts · ▲53\n🥈 Bob · ▼53" in club.table
    assert "1 win · 1 match · 80 pts" in await club.command(club.ann, "leaderboard")


async def test_a_claim_is_refused_once_the_leaver_is_back(club):
    await ann_leads_80_0(club)
    await club.command(club.bob, "leave")
    offered = club.hand(club.ann)
    await club.press(club.bob, club.table, "I'm back")
    assert "no win to claim" in await club.press(club.ann, offered, "Claim win")


@pytest.mark.parametrize("how", ["walks off", "leaves"])
async def test_the_win_is_claimed_for_whoever_goes_last(club, how):
    await ann_leads_80_0(club)
    await club.command(club.bob, "leave")
    if how == "leaves":
        await club.command(club.ann, "leave")
    for seconds in (TURN, PAUSE, TURN):
        await club.wait(seconds)
    assert await board(club) == {"Ann": (1, 53), "Bob": (0, -53)}


@pytest.mark.parametrize("trick", ["kick and leave", "stop", "wait", "delete the channel"])
async def test_nobody_wins_by_sneaking_back(club, trick):
    await ann_leads_80_0(club)
    await both_go_away(club)
    if trick == "stop":
        assert "scored as it stood" in await club.command(club.bob, "stop")
    elif trick != "wait":
        assert "Claim win" not in (await club.press(club.bob, club.table, "I'm back")).buttons
        assert "keep their seat" in await club.command(club.bob, "kick", member=club.ann)
        await club.command(club.bob, "stop")
        assert club.state
        if trick == "kick and leave":
            await club.command(club.bob, "leave")
        else:
            club.env.backend.delete_channel(club.channel.id)
    await club.wait(DAY + 1)
    assert await places(club) == {"Ann": 1, "Bob": 2}
    assert await board(club) == {"Ann": (0, 0), "Bob": (0, -53)}


async def test_nor_by_coming_back_just_before_the_leader_is_marked_away(club):
    await ann_leads_80_0(club)
    await club.command(club.bob, "leave")
    for seconds in (TURN, PAUSE, TURN - 20):
        await club.wait(seconds)
    await club.press(club.bob, club.table, "I'm back")
    await club.wait(20)
    assert "80 pts · away" in club.table
    assert "Claim win" not in club.hand(club.bob).buttons


async def test_a_seated_moderator_gets_no_powers_back_by_leaving_unmoved(club):
    await club.lobby(1)
    await club.press(club.mod, club.table, "Join")
    await club.start_with(LONG)
    await club.command(club.mod, "leave")
    assert "your own match" in await club.command(club.mod, "kick", member=club.ann)


async def test_the_present_rank_above_the_away_and_they_above_those_who_left(club):
    held = "2♥ 3♥ 4♥ K♣ Q♣", "5♥ 6♥ 7♥ 3♣", "10♥ J♥ Q♥ 4♣", "A♥ K♥ 5♣"
    await club.deal(rig(*held, top="9♥", stock=STOCK))
    await play(club, "2♥", "5♥", "10♥", "A♥")
    await club.command(club.di, "leave")
    await club.command(club.bob, "leave")
    for card in ("3♥", "4♥"):
        await club.tap(club.ann, card)
        for seconds in (PAUSE, TURN, PAUSE):
            await club.wait(seconds)
    await club.tap(club.ann, "Claim win")
    assert await places(club) == {"Ann": 1, "Cy": 2, "Bob": 3, "Di": 4}
    assert [name for name, (_, change) in (await board(club)).items() if change > 0] == ["Ann"]


async def test_someone_who_returns_and_plays_to_the_end_is_placed_as_usual(club):
    await club.deal(rig("3♥ 4♥ K♣", "5♥ 6♥", top="9♥", stock=STOCK), target=0)
    await play(club, "3♥", "5♥")
    await club.command(club.bob, "leave")
    await club.press(club.bob, club.table, "I'm back")
    await play(club, "4♥", "6♥")
    assert await board(club) == {"Bob": (1, 53), "Ann": (0, -53)}


# Stopping


async def test_a_seated_moderator_has_only_a_players_powers(club):
    await ann_leads_80_0(club, bob=club.mod)
    assert "your own match" in await club.command(club.mod, "stop")
    assert "your own match" in await club.command(club.mod, "kick", member=club.ann)
    await club.press(club.mod, await club.command(club.mod, "forget-me"), "Forget me")
    assert "your own match" in await club.command(club.mod, "stop")
    await club.command(club.member("Other", manage_messages=True), "stop")
    assert "was stopped" in club.table
    assert await places(club) == {}


async def test_a_request_to_stop_shows_on_each_hand_and_all_must_agree(club):
    await club.deal(THREE)
    await play(club, "2♥", "5♥", "10♥")
    await club.command(club.ann, "stop")
    assert all("wants to stop" in club.hand(person) for person in club.people[:3])
    await club.tap(club.bob, "Agree to stop")
    assert club.state
    await club.tap(club.cy, "Agree to stop")
    assert await places(club) == {}
    assert all("was stopped" in club.private(person)[0] for person in club.people[:3])


async def test_a_refused_stop_is_told_on_the_table_and_each_hand_for_a_while(club):
    await club.deal(THREE)
    await club.command(club.ann, "stop")
    await club.tap(club.bob, "Keep playing")
    await play(club, "2♥")
    for seen in (club.table, club.hand(club.ann), club.hand(club.bob)):
        assert "Not everyone agreed to stop" in seen
    await club.wait(31)
    await play(club, "5♥")
    assert "agreed to stop" not in club.table


async def test_anyone_may_stop_a_solo_game_once_it_has_paused(club):
    await club.deal(LONG, computers=1)
    assert "host or a moderator" in await club.command(club.bob, "stop")
    await club.wait(TURN)
    assert "Anyone who needs the channel can use `/eights stop`" in club.table
    assert "is stopped" in await club.command(club.bob, "stop")


async def test_start_waits_five_seconds_after_a_change_that_others_are_seated_for(club):
    await club.lobby(1)
    panel = await club.press(club.ann, club.table, "Options")
    await club.choose(club.ann, panel, "target", "50")
    await club.press(club.bob, club.table, "Join")
    await club.press(club.ann, club.table, "Start")
    assert club.state.match
    await club.command(club.mod, "stop")

    await club.lobby(2)
    await club.choose(club.ann, await club.press(club.ann, club.table, "Options"), "target", "50")
    await club.wait(3)
    assert "have just changed" in await club.press(club.ann, club.table, "Start")
    await club.wait(2)
    await club.press(club.ann, club.table, "Start")
    assert club.state.match


async def test_a_full_lobby_says_how_many_the_cards_can_be_dealt_to(club):
    await club.lobby(3, rules="Mau-Mau")
    await club.switch_on("decks 1", "deal 8")
    assert "3 of 3 seats" in club.table


async def test_a_request_to_stop_lapses_and_absence_is_not_agreement(club):
    await club.deal(LONG, **{"turn-time": 30})
    await play(club, "2♥", "10♥", "3♥")
    await club.command(club.ann, "stop")
    await club.wait(30)
    await club.tap(club.ann, "4♥")
    await club.wait(30)
    assert "away" in club.table
    assert "wants to stop" in club.table
    await club.press(club.bob, club.table, "I'm back")
    await club.wait(VOTE_SECONDS - 60 - 35)
    await play(club, "5♥")
    await club.wait(35)
    assert "wants to stop" not in club.table
    assert club.state


async def test_nobody_can_agree_away_a_leavers_loss(club):
    await club.deal(THREE)
    await play(club, "2♥", "5♥", "10♥")
    await club.command(club.ann, "stop")
    await club.command(club.cy, "leave")
    assert "wants to stop" not in club.table
    assert "walked out" in await club.command(club.ann, "stop")


# Places


async def test_when_a_computer_wins_nobody_has_the_win_but_ratings_move(club):
    await club.deal(rig("3♥ 2♣", "5♥ K♣", "7♥", top="9♥", stock=STOCK), computers=1, target=0)
    await play(club, "3♥", "5♥")
    await club.wait(PAUSE)
    assert await board(club) == {"Ann": (0, 53), "Bob": (0, -53)}


async def test_nobody_gains_for_a_shared_last_place(club):
    await beat(club, club.cy, club.di)
    await beat(club, club.cy, club.di)
    await beat(club, club.di, club.bob)
    await club.deal(rig("3♥ 4♥", "5♥ K♣", "6♥ Q♣", top="9♥", stock=STOCK), target=0)
    await play(club, "3♥", "5♥", "6♥", "4♥")
    assert club.table.words.count("🥈") == 2
    assert club.table.words.count("▲") == 1


async def test_seven_are_placed_by_points_held_and_every_place_moves_a_rating(club):
    held = [
        f"{top} {rank}♣"
        for top, rank in zip(("5♥", "6♥", "7♥", "10♥", "J♥", "Q♥"), "234567", strict=True)
    ]
    await club.deal(rig("3♥ 4♥", *held, top="9♥", stock=STOCK), target=0)
    await play(club, "3♥", *(cards.split()[0] for cards in held), "4♥")
    names = [person.name for person in club.people[:7]]
    assert await places(club) == {name: n for n, name in enumerate(names, 1)}
    changes = [(await board(club))[name][1] for name in names]
    assert changes == sorted(set(changes), reverse=True)


# Seats


@pytest.mark.parametrize("how", ["leaves", "walks off"])
async def test_someone_waiting_for_the_next_hand_keeps_the_table_going(club, how):
    await club.deal(LONG, computers=1)
    await club.press(club.bob, club.table, "Join")
    if how == "leaves":
        await club.command(club.ann, "leave")
    for seconds in [TURN, PAUSE] * 2 + [PAUSE] * 8:
        if not club.state.match.sheet.hands:
            await club.wait(seconds)
    assert "Paused" not in club.table
    assert club.state.match.sheet.hands
    assert club.state.host_id == club.bob.id


async def test_a_last_hand_offers_no_seat(club):
    await club.deal(LONG, hands=1)
    assert "Join" not in club.table.buttons
    assert "last hand" in await club.press(club.cy, club.table, "My hand")


async def test_leaving_and_coming_back_clears_no_miss(club):
    await club.deal(LONG)
    await club.wait(TURN)
    await club.command(club.ann, "leave")
    await club.press(club.ann, club.table, "I'm back")
    await club.tap(club.bob, "10♥")
    await club.wait(TURN)
    assert "Ann · 3 cards · away" in club.table


async def test_a_pause_made_by_leaving_rewinds_no_clock(club):
    await club.deal(LONG, rated=False)
    await play(club, "2♥")
    for person_moves in ("3♥", None):
        await club.wait(TURN)
        if person_moves:
            await play(club, person_moves)
    deadline = club.hand(club.ann).words.split("⏳")[1]
    await club.wait(60)
    await club.command(club.ann, "leave")
    assert "Paused" in club.table
    assert (await club.press(club.ann, club.table, "I'm back")).words.split("⏳")[1] == deadline


async def test_being_forgotten_lifts_no_kick_and_gives_no_second_seat(club):
    await club.lobby(4)
    await club.command(club.ann, "kick", member=club.di)
    await club.start_with(THREE)
    for person in (club.di, club.cy):
        await club.press(person, await club.command(person, "forget-me"), "Forget me")
        assert "removed" in await club.press(person, club.table, "Join")
        [(snapshot,)] = await club.db.read("SELECT snapshot FROM tables")
        assert str(person.id) not in snapshot


async def test_the_host_kicks_the_queued_and_those_who_left_but_not_herself(club):
    await club.deal(THREE)
    await club.press(club.di, club.table, "Join")
    await club.command(club.cy, "leave")
    assert "kick yourself" in await club.command(club.ann, "kick", member=club.ann)
    for person in (club.di, club.cy):
        assert "is out" in await club.command(club.ann, "kick", member=person)
    assert not club.state.queue
    assert "I'm back" not in club.table.buttons
