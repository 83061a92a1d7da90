"""Choosing a deal that a sensible player wins about half the time, and finding its par.

All the work is done in small jobs, which the `Thinker` runs when it has nothing more urgent.
"""

from collections.abc import Iterable
from functools import partial
from heapq import heappop, heappush
from random import Random
from statistics import median

from bot.engine.cards import Suit
from bot.engine.hand import Hand, deal
from bot.engine.moves import Draw, Play, TurnMove
from bot.engine.rules import Rules
from bot.engine.views import SeatView, seat_view
from bot.players.thinker import Thinker
from cogs.daily.game import PLAYER, Deal, player_won, turns_to_win, with_replies

# Each sample of games, and the least and most of it that may be won. The first two turn most
# shuffles down cheaply. The last is held inside 40% to 70%, since a sample can be off.
SAMPLES = (10, 0.2, 0.9), (40, 0.35, 0.75), (200, 0.44, 0.66)
GAMES_A_JOB = 10
USUAL_TURNS = 12
MOST_WINS_AT_PAR = 0.45
MOST_POSITIONS = 4000  # for one search for par, which a live Expert may have to wait for


def shuffled(rng: Random) -> Hand:
    """Deal Classic for two. In the bot, `rng` is the system's, so no deal hints at another."""
    return deal(Rules(), 2, PLAYER, rng)


async def try_one(thinker: Thinker, rng: Random) -> Deal | None:
    """Shuffle once, and give that deal if it passes every test."""
    dealt, played = shuffled(rng), 0
    wins: list[int] = []
    for games, least, most in SAMPLES:
        while played < games:
            seeds = range(played, played + GAMES_A_JOB)
            wins += await thinker.in_spare_time(partial(sensible_wins, dealt, seeds))
            played += GAMES_A_JOB
        if not least <= len(wins) / games <= most or median(wins) > USUAL_TURNS:
            return None
    found = await thinker.in_spare_time(partial(solved, dealt, MOST_POSITIONS))
    if not found.par or wins.count(found.par) > MOST_WINS_AT_PAR * len(wins):
        return None
    return found


def sensible_move(view: SeatView, rng: Random) -> TurnMove:
    """Any ordinary card that fits, or else an eight for the longest suit, or else a draw."""
    if ordinary := [card for card in view.playable if not card.is_eight]:
        return Play(rng.choice(ordinary))
    if not view.playable:
        return Draw()
    eight, counts = view.playable[0], view.suit_counts()
    if not view.names_suit(eight):
        return Play(eight)
    return Play(eight, rng.choice([suit for suit in Suit if counts[suit] == max(counts.values())]))


def sensible_wins(dealt: Hand, seeds: Iterable[int]) -> list[int]:
    """Play one sensible game for each seed, and give the turns of those that were won."""
    wins = []
    for seed in seeds:
        hand, rng = dealt, Random(seed)
        while not hand.outcome:
            hand = with_replies(hand, sensible_move(seat_view(hand, PLAYER), rng))
        if player_won(hand):
            wins.append(turns_to_win(hand))
    return wins


def solved(dealt: Hand, most_positions: int) -> Deal:
    """These cards with their quickest win, or with none if it takes too long to find.

    Positions are taken in the order of `turns_to_win`, which never falls along a line of play.
    So the first win that is taken is the quickest of all.
    """
    waiting, positions = [(turns_to_win(dealt), 0, dealt)], 0
    while waiting and positions < most_positions:
        *_, hand = heappop(waiting)
        if player_won(hand):
            return Deal(dealt, hand)
        for move in seat_view(hand, PLAYER).moves():  # a lost hand has none
            after, positions = with_replies(hand, move), positions + 1
            # Of equals, the newest is taken first.
            heappush(waiting, (turns_to_win(after), -positions, after))
    return Deal(dealt)
