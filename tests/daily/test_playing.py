"""The daily deal as its players meet it: one try, the result, sharing, and looking back."""

import re

import pytest

from cogs.daily.screens import DailyAction
from tests import reading
from tests.club import Seen
from tests.daily.deals import (
    LOSS,
    QUICK_WIN,
    SLOW_WIN,
    SUITS_AND_POINTS,
    cheap_search,
    make_moves,
    next_day,
    play_daily,
)


@pytest.fixture
async def day(club):
    return await next_day(club)


async def test_a_first_start_has_a_deal_and_it_is_the_same_for_everyone(club):
    await club.wait(24 * 3600 - club.env.now().timestamp() % (24 * 3600) + 3600)
    assert not await club.db.read("SELECT * FROM daily_deals")
    with cheap_search():
        ann, bob = [await club.command(person, "daily") for person in (club.ann, club.bob)]
        assert len([label for label in ann.buttons if reading.CARD.match(label)]) == 7
        assert (ann.words, ann.buttons) == (bob.words, bob.buttons)
        await club.wait(3600)
    assert len(await club.db.read("SELECT * FROM daily_deals")) == 2


async def test_it_is_private_has_no_hint_or_clock_and_leaves_the_table_alone(club, day):
    await club.begin()
    table, state = club.table, club.state
    hand = await play_daily(club, club.ann, QUICK_WIN[:1])
    assert hand.private
    assert "Normal played 5♥" in hand
    assert "Hint" not in hand.buttons
    assert "<t:" not in hand
    assert (club.table.id, club.table.words, club.state) == (table.id, table.words, state)


async def test_the_result_has_turns_points_par_and_the_others_here(club, day):
    lost = await play_daily(club, club.cy, LOSS)
    for phrase in ("Lost after 3 turns", "By 13 points", "par: 5 turns · 18 pts", "first to"):
        assert phrase in lost
    assert "Expert!" not in lost
    level = await play_daily(club, club.bob, SLOW_WIN)
    assert "Level with Expert" in level
    won = await play_daily(club, club.ann, QUICK_WIN)
    for phrase in ("Won in 4 turns", "By 25 points", "Better than Expert", "#1 of 3", "1-day"):
        assert phrase in won
    assert re.search(r"🥇 Ann · 4 turns.*\n🥈 Bob · 5 turns.*\n3. Cy · no win", won.words)
    assert not await club.db.read("SELECT * FROM standings")


async def test_a_deal_that_expert_lost_claims_no_par(club):
    await next_day(club, par=LOSS)
    result = await play_daily(club, club.ann, QUICK_WIN)
    assert "No par: Expert didn't win" in result
    await club.press(club.ann, result, "Share")
    assert "Par" not in club.table


async def test_one_try_resumes_in_another_channel_and_after_a_restart(club, day):
    left = await play_daily(club, club.ann, LOSS[:2])
    await club.restart()
    with club.inside(club.guild.create_text_channel("elsewhere")):
        resumed = await club.command(club.ann, "daily")
        assert (resumed.words, resumed.buttons) == (left.words, left.buttons)
        await make_moves(club, club.ann, resumed, LOSS[2:])
    assert "Lost after 3 turns" in await club.press(club.ann, left, "Draw")
    assert "Lost after 3 turns" in await club.command(club.ann, "daily")


async def test_of_two_presses_at_once_only_one_is_a_move(club, day):
    first, second = [await club.command(club.ann, "daily") for _ in range(2)]
    answers = await club.at_once(
        (club.ann, first, first.enabled["Draw"]), (club.ann, second, second.enabled["Draw"])
    )
    assert sorted("⚠️" in answer for answer in answers) == [False, True]
    assert "2♠" in answers[0].buttons
    assert "4♣" not in (await club.command(club.ann, "daily")).buttons


async def test_a_move_that_cannot_be_saved_is_not_made(club, day):
    hand = await club.command(club.ann, "daily")
    await club.db.write("PRAGMA query_only = ON")
    assert "nothing changed" in await club.press(club.ann, hand, "Draw")
    await club.db.write("PRAGMA query_only = OFF")
    assert (await club.command(club.ann, "daily")).buttons == hand.buttons


async def test_back_from_the_suits_and_an_outdated_eight_make_no_move(club, day):
    first = await club.command(club.ann, "daily")
    suits = await club.press(club.ann, first, first.button("8♦"))
    assert (await club.press(club.ann, suits, "Back")).buttons == first.buttons
    second = await make_moves(club, club.ann, first, ["3♥"])
    outdated = await club.press(club.ann, first, first.button("8♦"))
    assert "⚠️" in outdated
    assert outdated.buttons == second.buttons


async def test_a_game_under_way_at_midnight_can_be_finished_and_keeps_the_streak(club, day):
    for person in (club.ann, club.bob):
        old = await play_daily(club, person, QUICK_WIN[:2])
    await next_day(club, hour=1)
    resumed = await club.command(club.ann, "daily")
    assert "finish this one first" in resumed
    result = await make_moves(club, club.ann, resumed, QUICK_WIN[2:])
    fresh = await club.press(club.ann, result, "Today's deal")
    assert "2-day streak" in await make_moves(club, club.ann, fresh, LOSS)

    # Bob takes the two days in the other order.
    fresh = await club.press(club.bob, await club.command(club.bob, "daily"), "Today's deal")
    assert "1-day streak" in await make_moves(club, club.bob, fresh, LOSS)
    await make_moves(club, club.bob, old, QUICK_WIN[2:])
    assert "streak: 2 now, 2 at best" in await club.command(club.bob, "stats")


async def test_share_posts_squares_that_spoil_nothing_and_a_play_button(club, day):
    await club.press(club.ann, await play_daily(club, club.ann, SLOW_WIN), "Share")
    post = club.table
    assert "Ann won in 5 turns" in post
    assert "🟩🟦🟨🟦🟦\n🟩\n" in post
    assert not SUITS_AND_POINTS.search(str(post.components))
    assert not post.pings
    hand = await club.press(club.bob, post, "Play")
    assert hand.private
    assert "3♥" in hand.enabled
    assert club.table.words == post.words


async def test_share_works_where_the_bot_may_not_post(club, day):
    club.env.inject_error("POST", "/channels/*", status=403, code=50013, times=None)
    await club.press(club.ann, await play_daily(club, club.ann, LOSS), "Share")
    assert "Ann lost this one" in club.table


async def test_review_leads_to_experts_game_move_by_move(club, day):
    review = await club.press(club.ann, await play_daily(club, club.ann, LOSS), "Review")
    assert "Review" in review
    pages = [await club.press(club.ann, review, "Expert's game")]
    while "Next" in pages[-1].enabled:
        pages.append(await club.press(club.ann, pages[-1], "Next"))
    told = [re.search("Expert (played .*|drew .*)", page.words)[1] for page in pages]
    assert told == [
        *("played 3♥", "played 8♦ and named clubs", "drew 1 card"),
        *("played K♣", "played 3♣", "played 7♦"),
    ]
    assert "Normal drew 2 cards and played 4♣" in pages[1]
    assert (await club.press(club.ann, pages[-1], "Previous")).words == pages[-2].words


@pytest.mark.parametrize("detail", ["expert", "review", "share"])
async def test_nobody_looks_back_at_a_game_that_they_have_not_finished(club, day, detail):
    hand = await play_daily(club, club.ann, QUICK_WIN[:1])
    answer = await club.press(club.ann, hand, custom_id=DailyAction.DAILY.id(day, 0, detail))
    assert "Finish your own game first" in answer
    assert not club.public()


async def test_it_is_played_and_shared_in_the_bots_own_dm(club, day):
    await play_daily(club, club.ann, QUICK_WIN[:2])
    user = club.ann.user
    message = (await user.slash("eights daily")).response

    def newest():
        return [*club.env.backend.messages[user.dm_channel.id].values()][-1]

    for label in (*QUICK_WIN[2:], "Share"):
        seen = Seen(newest())
        await user.click(message, custom_id=seen.enabled[label])
    assert "Won in 4 turns" in seen
    assert "Leaderboard" not in seen.buttons
    assert not newest().is_ephemeral
    assert "Ann won in 4 turns" in Seen(newest())
