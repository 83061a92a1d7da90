"""Games with long turns: Auto-play, and a night's sleep."""

import pytest

from tests.club import PAUSE
from tests.evening import next_hand
from tests.play.scenes import LONG, allow_only_tokens, board, play
from tests.rigging import rig

HOUR = 3600
SLOW = {"turn-time": 600}
BOB = "10♥ J♥ Q♥ K♥ A♥"


async def ann_on_auto_play(club, held, stock="K♠ K♦", bob=BOB, **options):
    """She has played 2♥ herself, and it is Bob's turn."""
    await club.deal(rig(f"2♥ {held}", bob, top="9♥", stock=stock), **SLOW, **options)
    await club.tap(club.ann, "Auto-play")
    await play(club, "2♥")


def mentioned(club):
    return [user_id for seen in club.turn_mentions() for user_id in seen.pings]


async def test_only_a_slow_game_offers_auto_play(club):
    await club.deal(LONG, **{"turn-time": 599})
    hand = club.hand(club.ann)
    assert "Auto-play" not in hand.buttons
    forged = f"c8:{club.state.id}:0:auto-play:on"
    assert "don't know that button" in await club.press(club.ann, hand, custom_id=forged)


async def test_it_never_makes_the_first_move(club):
    await club.deal(rig("3♥ 4♣", BOB, top="9♥", stock="K♠"), **SLOW)
    assert "Auto-play is on" in await club.tap(club.ann, "Auto-play")
    await club.wait(60)
    assert mentioned(club) == [club.ann.id]
    assert "3♥" in club.hand(club.ann).enabled


async def test_it_draws_and_plays_an_only_card_with_no_mention_and_says_so(club):
    await ann_on_auto_play(club, "3♣ 4♣", stock="K♠ 5♥ K♦")
    await club.restart()  # so her hand cannot be reached, and any turn would mention her at once
    await play(club, "10♥")
    assert not mentioned(club)
    await club.wait(PAUSE)
    assert club.state.on_turn.name == "Bob"
    hand = await club.command(club.ann, "hand")
    assert "Auto-play drew 2 cards.\n⏩ Auto-play played 5♥." in hand
    assert "Auto-play drew" not in club.hand(club.bob)


async def test_a_wild_card_that_it_draws_is_left_to_her(club):
    await ann_on_auto_play(club, "3♣ 4♣", stock="8♠ K♦")
    await play(club, "10♥")
    await club.wait(PAUSE)
    await club.wait(20)
    assert mentioned(club) == [club.ann.id]
    await club.tap(club.ann, "8♠", "Clubs")
    assert "Auto-play drew" not in club.hand(club.ann)


async def test_its_draw_does_not_count_as_telling_her_where_only_tokens_work(club, monkeypatch):
    allow_only_tokens(monkeypatch)
    await ann_on_auto_play(club, "3♣ 4♣", stock="8♠ K♦")
    await play(club, "10♥")
    await club.restart()
    await club.wait(PAUSE)
    await club.wait(HOUR)
    assert len(club.state.match.hand.held[0]) == 3
    assert not mentioned(club)
    assert (club.state.on_turn.name, club.state.on_turn.attendance.missed) == ("Ann", 0)


async def test_it_can_be_turned_off_and_a_double_tap_does_not_undo_that(club):
    await ann_on_auto_play(club, "3♥ 4♣")
    hand = club.hand(club.ann)
    for _ in range(2):
        assert "Auto-play is on" not in await club.press(club.ann, hand, "Auto-play")
    await play(club, "10♥")
    await club.wait(60)
    assert mentioned(club) == [club.ann.id]


async def test_it_goes_out_on_a_wild_card_and_says_so_until_her_next_move(club):
    await ann_on_auto_play(club, "8♣", target=500)
    await play(club, "10♥")
    await club.wait(PAUSE)
    assert club.state.match.hand.outcome.winner == 0
    assert "Auto-play played 8♣." in club.hand(club.ann)
    await next_hand(club, rig("3♥ 4♥ 5♣", BOB, top="9♥"))
    assert "Since your last move\n⏩ Auto-play played 8♣." in await club.command(club.ann, "hand")
    assert "Since your last move" not in await club.tap(club.ann, "3♥")


async def test_its_last_moves_outlast_the_match_and_are_shown_to_her_alone(club):
    await ann_on_auto_play(club, "4♣", stock="4♥ K♠", bob=f"{BOB} 8♦", target=0)
    await play(club, "10♥")
    await club.wait(PAUSE)
    await club.restart()  # so that no hand can be updated
    await club.command(club.bob, "hand")
    await play(club, "8♦", "Clubs")
    await club.wait(PAUSE)
    await club.wait(60)
    assert not club.state
    report = "Auto-play drew 1 card.\n⏩ Auto-play played 4♥ 4♣."
    assert report in await club.press(club.ann, club.hand(club.ann), "Refresh")
    over = club.mentions()[-1]
    assert report in await club.press(club.ann, over, "My hand")
    assert "Auto-play" not in await club.press(club.bob, over, "My hand")
    assert "Auto-play" not in club.table


async def test_a_hand_that_is_open_at_the_end_says_what_it_did(club):
    await ann_on_auto_play(club, "4♥", target=0)
    await play(club, "10♥")
    await club.wait(PAUSE)
    assert "Auto-play played 4♥." in club.hand(club.ann)
    assert "Auto-play" not in club.hand(club.bob)


async def test_turning_it_off_on_an_outdated_hand_still_says_what_it_did(club):
    await ann_on_auto_play(club, "3♥ 4♣ 5♣")
    await club.restart()
    await play(club, "10♥")
    await club.wait(PAUSE)
    assert "Auto-play played 3♥." in await club.tap(club.ann, "Auto-play")


async def test_hand_elsewhere_lists_only_ones_own_games_with_whose_turn_it_is(club):
    ann, bob, cy = club.people[:3]
    lounge, second = (club.guild.create_text_channel(name) for name in ("lounge", "second"))
    with club.inside(second):
        await club.lobby(3)
        lobby = f"<#{second.id}> · Not dealt yet"
        await club.command(ann, "kick", member=cy)
    await club.deal(LONG, **SLOW)
    game = f"<#{club.channel.id}>"
    with club.inside(lounge):
        games = await club.command(ann, "hand")
        assert games.private
        assert games.words.index(f"{game} · Your turn") < games.words.index(lobby)
        assert f"{game} · Ann to play" in await club.command(bob, "hand")
        for outsider in (cy, club.mod):
            assert "no game in this channel" in await club.command(outsider, "hand")
    await club.command(club.mod, "kick", member=bob)
    with club.inside(lounge):
        assert game not in await club.command(bob, "hand")


async def test_the_list_says_when_a_game_is_between_hands_or_paused(club):
    lounge = club.guild.create_text_channel("lounge")
    await club.deal(rig("2♥", BOB, top="9♥"), target=500)
    await play(club, "2♥")
    with club.inside(lounge):
        assert "Between hands" in await club.command(club.ann, "hand")
    await club.wait(600)
    with club.inside(lounge):
        assert "Paused" in await club.command(club.ann, "hand")


async def test_a_chats_table_that_ended_asleep_does_not_show_her_report(club, monkeypatch):
    allow_only_tokens(monkeypatch)
    await ann_on_auto_play(club, "4♥", target=0)
    await play(club, "10♥")
    await club.restart()
    await club.wait(PAUSE)
    await club.wait(60)
    await club.press(club.ann, club.table, "My hand")
    assert "That game is over" in club.table
    assert "Auto-play" not in club.table
    assert "Auto-play played 4♥." in await club.tap(club.ann, "Draw")


async def test_it_calls_the_last_card_after_her_own_move_too(club):
    await ann_on_auto_play(club, "4♣", rules="Action")
    assert "You called last card" in club.hand(club.ann)
    assert "Catch" not in club.table.buttons


async def test_it_does_not_keep_her_present_once_she_stops_answering(club):
    await ann_on_auto_play(club, "3♥ 4♥ 3♣ 4♣ 8♣ 2♠")
    await play(club, "10♥")
    await club.wait(600)  # a choice, which she misses
    await play(club, "J♥")
    await club.wait(PAUSE)
    assert "Auto-play played" in club.hand(club.ann)
    await play(club, "Q♥")
    await club.wait(600)  # only her wild card fits
    assert club.state.seats[0].attendance.away


async def test_a_nights_sleep_does_not_lose_the_match(club):
    hand = rig("2♥ 3♥ 4♥ 5♥ 6♥", f"{BOB} 7♥", top="9♥", stock="K♠")
    await club.deal(hand, target=0, **{"turn-time": HOUR})
    await play(club, "2♥")
    for card in BOB.split()[:4]:
        assert "One more miss" not in club.table
        await club.command(club.bob, "hand")
        await play(club, card)
        await club.wait(HOUR)
    assert await board(club) == {"Ann": (1, 53), "Bob": (0, -53)}
    assert not await club.db.read("SELECT * FROM walk_outs")


@pytest.mark.parametrize(("misses", "rated"), [(2, True), (3, False)])
async def test_nobody_may_watch_the_clock_play_before_choosing_to_be_rated(club, misses, rated):
    await club.deal(rig("2♥ 3♥ 4♥ 5♥ 6♥ 7♥", BOB, top="9♥"), **{"turn-time": HOUR})
    for card in BOB.split()[:misses]:
        await club.wait(HOUR + 1)
        await club.command(club.bob, "hand")
        await play(club, card)
    await club.command(club.ann, "hand")
    await play(club, "2♥")
    assert club.state.seats[0].attended
    assert club.state.counts == rated


async def test_someone_is_away_after_a_day_of_silence_and_an_outage_is_no_part_of_it(club):
    await club.deal(rig("2♥ 3♥ 4♥ 5♥ 6♥ 7♥", BOB, top="9♥"), **{"turn-time": 8 * HOUR})
    await play(club, "2♥")
    for misses, card in enumerate(BOB.split()[:3]):
        assert not club.state.seats[0].attendance.away
        await club.command(club.bob, "hand")
        await play(club, card)
        if misses == 1:
            assert "After a day without a move" in await club.command(club.ann, "hand")
            await club.dispatch("shard_disconnect", 0)
            await club.wait(10 * HOUR)
            await club.dispatch("shard_resumed", 0)
        await club.wait(8 * HOUR + 1)
    assert club.state.seats[0].attendance.away
