"""A small daily deal whose endings are known, and ways to play it."""

import re
from functools import reduce
from unittest.mock import patch

from bot.engine.moves import Play
from bot.engine.views import seat_view
from cogs.daily import search
from cogs.daily.days import day_of, start_of
from cogs.daily.game import Deal, dump_daily_deal, with_replies
from cogs.daily.store import games
from tests.rigging import move, rig

DEALT = rig("3♥ 3♣ 8♦ K♣", "5♥ Q♠ 6♠", top="9♥", stock="2♠ 4♣ 7♦ 9♣ 7♣ J♥ 10♥")
QUICK_WIN = "3♥", "8♦ ♣", "K♣", "3♣"  # in 4 turns, by 25 points, which is par
SLOW_WIN = "3♥", "8♦ ♣", "draw", "K♣", "3♣", "7♦"  # in 5 turns, by 18
LOSS = "3♥", "8♦ ♠", "draw", "2♠"  # after 3 turns, by 13
ALL_LOST = *LOSS, "again", *LOSS, "again", *LOSS
BUTTONS = {"draw": "Draw", "again": "Try again", "give up": "Give up this try"}


def ending(moves):
    return reduce(with_replies, map(move, moves), DEALT)


def can_go_out(hand, turns):
    """Try every line of so many turns. It shares no counting with the search for par."""
    if hand.outcome or len(hand.held[0]) > turns:
        return not hand.held[0]
    return any(
        can_go_out(with_replies(hand, each), turns - isinstance(each, Play))
        for each in seat_view(hand, 0).moves()
    )


async def give_deal(db, day):
    await games.add_deal(db, day, dump_daily_deal(Deal(DEALT, ending(QUICK_WIN))))


async def next_day(club, hour=12):
    """Wait until this hour tomorrow, which has the known deal. Gives that day's number."""
    now = club.env.now().timestamp()
    day = day_of(now) + 1
    await give_deal(club.db, day)
    await club.wait(start_of(day) + hour * 3600 - now)
    return day


async def make_moves(club, person, seen, moves):
    """Press the buttons for these moves, and give what the message then shows."""
    for text in moves:
        if text in BUTTONS:
            seen = await club.press(person, seen, BUTTONS[text])
            continue
        seen = await club.press(person, seen, seen.button(f" {text.split()[0]}"))
        if " " in text:
            seen = await club.press(person, seen, seen.button(f"play {text}"))
    return seen


async def play_daily(club, person, moves):
    return await make_moves(club, person, await club.command(person, "daily"), moves)


async def daily_board(club, person):
    return await club.press(person, await club.command(person, "leaderboard"), "Daily deal")


def cheap_search():
    """A context manager within which the search takes the first shuffle, with its real par."""
    return patch.multiple(search, SAMPLES=(), MOST_POSITIONS=300)


SUITS_AND_POINTS = re.compile("[♠♥♦♣]|spade|heart|diamond|club|pts|point", re.IGNORECASE)


FITTING_SEED = 2  # about one shuffle in twenty fits
