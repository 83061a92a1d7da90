"""A small daily deal whose endings are known, and ways to play it."""

import re
from contextlib import contextmanager
from functools import reduce
from unittest.mock import patch

from cogs.daily import search
from cogs.daily.days import day_of, start_of
from cogs.daily.game import Deal, dump_daily_deal, with_replies
from cogs.daily.store import games
from tests.rigging import move, rig

DEALT = rig("3♥ 3♣ 8♦ K♣", "5♥ Q♠ 6♠", top="9♥", stock="2♠ 4♣ 7♦ 9♣ 7♣ J♥ 10♥")
QUICK_WIN = "3♥", "8♦ ♣", "K♣", "3♣"  # in 4 turns, by 25 points
SLOW_WIN = "3♥", "8♦ ♣", "draw", "K♣", "3♣", "7♦"  # in 5 turns, by 18
LOSS = "3♥", "8♦ ♠", "draw", "2♠"  # after 3 turns, by 13


def ending(moves):
    return reduce(with_replies, map(move, moves), DEALT)


async def give_deal(db, day, par=SLOW_WIN):
    await games.add_deal(db, day, dump_daily_deal(Deal(DEALT, ending(par))))


async def next_day(club, hour=12, par=SLOW_WIN):
    """Wait until this hour tomorrow, which has the known deal. Gives that day's number."""
    now = club.env.now().timestamp()
    day = day_of(now) + 1
    await give_deal(club.db, day, par)
    await club.wait(start_of(day) + hour * 3600 - now)
    return day


async def make_moves(club, person, seen, moves):
    """Press the buttons for these moves, and give what the message then shows."""
    for text in moves:
        if text == "draw":
            seen = await club.press(person, seen, "Draw")
            continue
        seen = await club.press(person, seen, seen.button(f" {text.split()[0]}"))
        if " " in text:
            seen = await club.press(person, seen, seen.button(f"play {text}"))
    return seen


async def play_daily(club, person, moves):
    return await make_moves(club, person, await club.command(person, "daily"), moves)


@contextmanager
def cheap_search():
    """The real search, but Expert plays as Normal and no random games are played."""
    with (
        patch.object(search, "choose", lambda level, view, seed: search.advise(view).move),
        patch.multiple(search, RANDOM_GAMES=0, FIRST_RANDOM_GAMES=0, HURRIED_RANDOM_GAMES=0),
    ):
        yield


SUITS_AND_POINTS = re.compile("[♠♥♦♣]|spade|heart|diamond|club|pts|point", re.IGNORECASE)


FITTING_SEED = 57  # about one shuffle in forty fits
