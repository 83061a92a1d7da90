"""Choosing a deal that rewards thought: Expert wins it soon, and random play seldom does.

All the work is done in small jobs, which the `Thinker` runs when it has nothing more urgent.
"""

from collections.abc import Callable
from functools import partial
from random import Random

from bot.engine.hand import Hand, deal
from bot.engine.moves import Play, TurnMove
from bot.engine.replay import decisions
from bot.engine.rules import Rules
from bot.engine.views import SeatView, seat_view
from bot.players.choice import choose
from bot.players.easy import any_card
from bot.players.levels import Level
from bot.players.normal import advise
from bot.players.thinker import Thinker
from cogs.daily.game import PLAYER, Deal, player_won, with_replies

MOST_PRESSES = 25
LEAST_CHOICES = 3
# Random play may win 30% of the time at most. A sample is held to less, since it can be off.
MOST_RANDOM_WINS = 0.25
RANDOM_GAMES = 300
# A first look at this many random games turns about half of all deals down cheaply.
FIRST_RANDOM_GAMES = 20
GAMES_A_JOB = 10
# When someone is waiting, the sample is smaller, and the search gives up after this many shuffles.
HURRIED_RANDOM_GAMES = 100
HURRIED_SHUFFLES = 400

RandomPlayer = Callable[[SeatView, Random], TurnMove]


def shuffled(rng: Random) -> Hand:
    """Deal Classic for two. In the bot, `rng` is the system's, so no deal hints at another."""
    return deal(Rules(), 2, PLAYER, rng)


async def try_one(thinker: Thinker, rng: Random) -> Deal | None:
    """Shuffle once, and give that deal if it passes every test."""
    return await _tested(thinker, shuffled(rng), RANDOM_GAMES)


async def in_a_hurry(thinker: Thinker, rng: Random) -> Deal:
    """Find a deal while someone waits. If none passes the tests in time, give any deal.

    Only deals that suit Normal are tested, since Normal is far quicker to ask than Expert.
    """
    for _ in range(HURRIED_SHUFFLES):
        dealt = shuffled(rng)
        if await thinker.in_spare_time(partial(_suits_normal, dealt)):
            found = await _tested(thinker, dealt, HURRIED_RANDOM_GAMES)
            if found:
                return found
    dealt = shuffled(rng)
    return Deal(dealt, await _played_by_expert(thinker, dealt))


def rewards_thought(dealt: Hand, ended: Hand) -> bool:
    """Whether the player won this game in few enough presses, and had enough real choices.

    A real choice is one between two cards or between suits. Being free to draw is not one.
    """
    presses = choices = 0
    for decision in decisions(dealt, ended.log, PLAYER):
        presses += 1
        if isinstance(decision.move, Play) and decision.move.suit:
            presses += 1
        plays = [move for move in decision.view.moves() if isinstance(move, Play)]
        if len(plays) > 1:
            choices += 1
    return player_won(ended) and presses <= MOST_PRESSES and choices >= LEAST_CHOICES


def any_move(view: SeatView, rng: Random) -> TurnMove:
    """Any legal move. Unlike `any_card`, it may draw though a card fits."""
    return rng.choice(view.moves())


def random_wins(dealt: Hand, player: RandomPlayer, seeds: range) -> int:
    """Play one random game for each seed, and count the wins."""
    wins = 0
    for seed in seeds:
        hand, rng = dealt, Random(seed)
        while not hand.outcome:
            hand = with_replies(hand, player(seat_view(hand, PLAYER), rng))
        if player_won(hand):
            wins += 1
    return wins


async def _tested(thinker: Thinker, dealt: Hand, random_games: int) -> Deal | None:
    """These cards with Expert's game of them, or None if they fail a test."""
    if not await _seldom_won(thinker, dealt, any_card, FIRST_RANDOM_GAMES):
        return None
    by_expert = await _played_by_expert(thinker, dealt)
    if not rewards_thought(dealt, by_expert):
        return None
    for player in (any_card, any_move):
        if not await _seldom_won(thinker, dealt, player, random_games):
            return None
    return Deal(dealt, by_expert)


async def _seldom_won(thinker: Thinker, dealt: Hand, player: RandomPlayer, games: int) -> bool:
    wins = 0
    for first in range(0, games, GAMES_A_JOB):
        seeds = range(first, first + GAMES_A_JOB)
        wins += await thinker.in_spare_time(partial(random_wins, dealt, player, seeds))
        if wins > MOST_RANDOM_WINS * games:
            return False
    return True


async def _played_by_expert(thinker: Thinker, hand: Hand) -> Hand:
    """Play a deal to its end with Expert in the player's seat, seeing only what a player sees."""
    while not hand.outcome:
        job = partial(choose, Level.EXPERT, seat_view(hand, PLAYER), hand.move_number)
        hand = with_replies(hand, await thinker.in_spare_time(job))
    return hand


def _suits_normal(dealt: Hand) -> bool:
    """Whether the deal rewards thought when Normal plays it in Expert's place."""
    hand = dealt
    while not hand.outcome:
        hand = with_replies(hand, advise(seat_view(hand, PLAYER)).move)
    return rewards_thought(dealt, hand)
