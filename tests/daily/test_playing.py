"""The daily deal as its players meet it: three tries, the result, sharing, and looking back."""

import json
import re

import pytest

from bot.tables.snapshot import dump_deal
from cogs.daily.game import Deal, dump_daily_deal
from cogs.daily.screens import DailyAction
from cogs.daily.store import games
from tests import reading
from tests.club import Seen
from tests.daily.deals import (
    ALL_LOST,
    DEALT,
    LOSS,
    QUICK_WIN,
    SLOW_WIN,
    SUITS_AND_POINTS,
    cheap_search,
    ending,
    make_moves,
    next_day,
    play_daily,
)
from tests.rigging import rig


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


async def test_the_result_has_tries_turns_points_par_and_the_others_here(club, day):
    lost = await play_daily(club, club.cy, ALL_LOST)
    for phrase in ("Not won this time", "Try 3 of 3", "Par 4", "first to"):
        assert phrase in lost
    assert "Try again" not in lost.buttons
    second = await play_daily(club, club.bob, (*LOSS, "again", *QUICK_WIN))
    assert "can't be done faster" in second
    won = await play_daily(club, club.ann, SLOW_WIN)
    for phrase in ("Won in 5 turns", "By 18 points", "#1 of 3", "1-day"):
        assert phrase in won
    assert "faster" not in won
    assert re.search(r"🥇 Ann · try 1 · 5 turns.*\n🥈 Bob · try 2 · 4.*\n3. Cy · no win", won.words)
    assert not await club.db.read("SELECT * FROM standings")


async def test_the_first_screen_says_the_aim_and_has_the_rules_but_no_hidden_card(club, day):
    first = await club.command(club.ann, "daily")
    assert "Play all your cards" in first
    assert "Give up this try" not in first.buttons
    rules = await club.press(club.ann, first, "Rules")
    assert "Par is the fewest turns" in rules
    assert (await club.press(club.ann, rules, "Back")).buttons == first.buttons
    later = await make_moves(club, club.ann, first, ["3♥"])
    assert not re.search("Q♠|6♠|2♠", str([first.components, later.components]))


async def test_lost_tries_show_the_computers_cards_and_only_the_stock_that_was_drawn(club, day):
    lost = await play_daily(club, club.ann, LOSS)
    assert "You had 3♣ K♣ left" in lost
    assert "holds 6♠ Q♠ 5♥\nNext in the stock: 2♠\n" in lost
    assert "Best line" not in lost.buttons
    second = await make_moves(club, club.ann, lost, ("again", "3♥", "8♦ ♣", "K♣"))
    assert "Try 2 of 3" in second
    assert "holds 2♠ 6♠ Q♠ ?" in second
    assert "7♦" not in second
    given_up = await make_moves(club, club.ann, second, ["give up"])
    assert "Next in the stock: 2♠ 4♣ 7♦ 9♣\n" in given_up
    assert "stock: 2♠ 4♣ 7♦ 9♣" in await make_moves(club, club.ann, given_up, ["again"])


async def test_no_button_of_an_earlier_try_moves_a_later_one_or_buys_a_fourth(club, day):
    first = await club.command(club.ann, "daily")
    playing = await make_moves(club, club.ann, first, ["3♥"])
    lost = await make_moves(club, club.ann, playing, ["give up"])
    for label in ("Draw", playing.button("8♦")):
        assert "Not this time" in await club.press(club.ann, playing, label)
    second = await club.press(club.ann, lost, "Try again")
    for seen, label in ((first, "Draw"), (playing, "Give up this try"), (lost, "Try again")):
        answer = await club.press(club.ann, seen, label)
        assert "⚠️" in answer
        assert answer.buttons == second.buttons
    last = await make_moves(club, club.ann, second, (*LOSS, "again", "3♥"))
    assert "Not won" in await club.press(club.ann, last, "Give up this try")
    fourth = last.enabled["Give up this try"].replace("give-up", "again")
    assert "Not won" in await club.press(club.ann, last, custom_id=fourth)


async def test_unused_tries_lapse_once_the_date_has_ended_everywhere(club, day):
    lost = await play_daily(club, club.ann, LOSS)
    await next_day(club, hour=11)
    lost = await make_moves(club, club.ann, lost, ("again", *LOSS))
    await club.wait(2 * 3600)
    over = await club.press(club.ann, lost, "Try again")
    assert "That day is over" in over
    assert "4. 3♣" in await club.press(club.ann, over, "Best line")


async def test_the_largest_hands_fit_in_a_message_with_all_that_is_known(club):
    with cheap_search():
        seen = await club.command(club.ann, "daily")
    for then in ("give up", "again"), ():
        while "Draw" in seen.enabled:
            seen = await club.press(club.ann, seen, "Draw")
            reading.check_limits(seen.components)
        seen = await make_moves(club, club.ann, seen, then)
    assert "Try 2 of 3" in seen


async def store_as_format_3(club, day, dealt, hands):
    """Replace a day's deal and some people's games with what format 3 would have saved."""

    def saved(state):
        return json.dumps({"format": 3, "state": state})

    def plain(hand):
        return json.loads(dump_deal(hand))["state"]

    deal = saved({"dealt": plain(dealt), "by_expert": plain(ending(SLOW_WIN))})
    await club.db.write("REPLACE INTO daily_deals VALUES (?, ?)", (day, deal))
    for person, (hand, *result) in hands.items():
        await games.enter(club.db, club.guild.id, day, person.id, person.name)
        await club.db.write(
            "INSERT INTO daily_games (user_id, day, snapshot, won, turns, points)"
            " VALUES (?, ?, ?, ?, ?, ?)",
            (person.id, day, saved(plain(hand)), *result),
        )


async def test_games_of_format_3_are_first_tries_and_their_deal_gets_its_true_par(club, day):
    hands = {
        club.ann: (ending(QUICK_WIN), 1, 4, 25),
        club.bob: (ending(LOSS), 0, 3, -13),
        club.cy: (ending(SLOW_WIN[:2]), None, None, None),
    }
    await store_as_format_3(club, day, DEALT, hands)
    with cheap_search():
        await club.restart()
        await club.wait(15)
    board = await club.press(club.di, await club.command(club.di, "leaderboard"), "Daily deal")
    assert "Ann · ⭐ 4" in await club.press(club.di, board, "This week")
    assert "Try 2 of 3" in await play_daily(club, club.bob, ("again", *SLOW_WIN))
    result = await play_daily(club, club.cy, SLOW_WIN[2:])
    assert "Par 4" in result
    assert "Cy · try 1 · 5 turns" in result
    old_button = DailyAction.DAILY.id(day, 3, "expert next")
    assert "Best line" in await club.press(club.cy, result, custom_id=old_button)


async def test_a_deal_of_format_3_that_cannot_be_won_claims_no_par(club, day):
    await store_as_format_3(club, day, rig("3♥ 4♣", "5♥", top="9♥"), {})
    result = await play_daily(club, club.ann, ("3♥", "again", "3♥", "again", "3♥"))
    assert "Par" not in result
    assert "Best line" not in result.buttons
    old_button = DailyAction.DAILY.id(day, 0, "expert")
    assert "no way to win" in await club.press(club.ann, result, custom_id=old_button)


async def test_a_blocked_win_counts_the_cards_left_and_says_so(club, day):
    blocked = Deal(rig("3♥ 2♣ 4♣", "K♠", top="9♥"))
    await club.db.write("UPDATE daily_deals SET snapshot = ?", (dump_daily_deal(blocked),))
    result = await play_daily(club, club.ann, ["3♥"])
    assert "Won in 3 turns" in result
    assert "still held counts as a turn" in result


async def test_share_posts_once_in_each_channel(club, day):
    result = await play_daily(club, club.ann, QUICK_WIN)
    twin = await club.command(club.ann, "daily")
    await club.at_once(*[(club.ann, seen, seen.enabled["Share"]) for seen in (result, twin)])
    assert any("Won in" in seen and "Share" not in seen.buttons for seen in club.private(club.ann))
    await club.restart()
    assert "already shared" in await club.press(club.ann, result, "Share")
    assert len(club.public()) == 1
    with club.inside(club.guild.create_text_channel("elsewhere")):
        await club.press(club.ann, await club.command(club.ann, "daily"), "Share")
        assert len(club.public()) == 1


async def test_a_share_that_fails_can_be_made_again(club, day):
    result = await play_daily(club, club.ann, QUICK_WIN)
    for path in ("/channels/*", "/webhooks/*"):
        club.env.inject_error("POST", path, status=403, code=50013, times=1)
    await club.press(club.ann, result, "Share")
    assert not club.public()
    await club.press(club.ann, result, "Share")
    assert "Ann won" in club.table


async def test_a_try_resumes_in_another_channel_and_after_a_restart(club, day):
    left = await play_daily(club, club.ann, LOSS[:2])
    await club.restart()
    with club.inside(club.guild.create_text_channel("elsewhere")):
        resumed = await club.command(club.ann, "daily")
        assert (resumed.words, resumed.buttons) == (left.words, left.buttons)
        await make_moves(club, club.ann, resumed, LOSS[2:])
    assert "Not this time" in await club.press(club.ann, left, "Draw")
    assert "Not this time" in await club.command(club.ann, "daily")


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
    assert "2-day streak" in await make_moves(club, club.ann, fresh, SLOW_WIN)

    # Bob takes the two days in the other order.
    fresh = await club.press(club.bob, await club.command(club.bob, "daily"), "Today's deal")
    assert "1-day streak" in await make_moves(club, club.bob, fresh, SLOW_WIN)
    await make_moves(club, club.bob, old, QUICK_WIN[2:])
    assert "streak: 2 now, 2 at best" in await club.command(club.bob, "stats")


async def test_share_posts_marks_that_spoil_nothing_and_a_play_button(club, day):
    await club.press(
        club.ann, await play_daily(club, club.ann, (*LOSS, "again", *SLOW_WIN)), "Share"
    )
    post = club.table
    assert "Ann won in 5 turns" in post
    assert "\n🟩🟩🟡🟩❌\n🟩🔷🟡🔷🔷🟩🏆\n" in post
    assert not SUITS_AND_POINTS.search(str(post.components))
    assert not post.pings
    hand = await club.press(club.bob, post, "Play")
    assert hand.private
    assert "3♥" in hand.enabled
    assert club.table.words == post.words


async def test_share_works_where_the_bot_may_not_post(club, day):
    club.env.inject_error("POST", "/channels/*", status=403, code=50013, times=None)
    await club.press(club.ann, await play_daily(club, club.ann, ALL_LOST), "Share")
    assert "Ann lost this one" in club.table


async def test_review_leads_to_the_best_line_on_one_page(club, day):
    given_up = *ALL_LOST[:-2], "give up"
    review = await club.press(club.ann, await play_daily(club, club.ann, given_up), "Review")
    assert "Review" in review
    page = await club.press(club.ann, review, "Best line")
    assert re.findall(r"\d\. (.*)", page.words) == ["3♥", "8♦ → ♣ Clubs", "K♣", "3♣"]
    assert "Normal drew 2 cards and played 4♣" in page


async def test_the_best_line_says_when_to_draw(club, day):
    slow = dump_daily_deal(Deal(DEALT, ending(SLOW_WIN)))
    await club.db.write("UPDATE daily_deals SET snapshot = ?", (slow,))
    page = await club.press(club.ann, await play_daily(club, club.ann, SLOW_WIN), "Best line")
    assert "3. Draw 1 card · K♣" in page


@pytest.mark.parametrize("moves", [LOSS, ALL_LOST[:-1]])
@pytest.mark.parametrize("detail", ["best", "expert", "expert next", "review", "share"])
async def test_nobody_looks_back_at_a_game_that_they_have_not_finished(club, day, detail, moves):
    hand = await play_daily(club, club.ann, moves)
    answer = await club.press(club.ann, hand, custom_id=DailyAction.DAILY.id(day, 0, detail))
    assert "once you have won or used all three tries" in answer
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
