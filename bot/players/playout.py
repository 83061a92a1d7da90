"""The rest of a hand, played on bit sets.

This repeats the engine's rules for speed alone, and a property test holds it to them.
Everyone calls their last card, and nobody's choices depend on cards that they cannot see.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from bot.engine.actions import ActionCard
from bot.engine.cards import Suit, value
from bot.engine.moves import Draw, Play
from bot.engine.rules import MAX_RESHUFFLES, Rules
from bot.engine.views import SeatView
from bot.players import bits
from bot.players.bits import CARDS, EIGHTS, SUITS
from bot.players.instincts import (
    normal_card,
    normal_suit,
    should_keep_eight,
    tightest_card,
    tightest_suit,
)
from bot.players.normal import suits_drawn_on

# What fits on a card, its suit, its action, and the cards that answer its penalty.
Face = tuple[int, int, ActionCard | None, int]

_NOT_EIGHTS = bits.ANY ^ EIGHTS


@dataclass(frozen=True, slots=True)
class Plan:
    """How a playout opens. A draw is one by choice, or a penalty."""

    move: Play | Draw
    until_fit: bool = False  # go on drawing until a card comes that fits


class Playout:
    """One seat's position, to be played to its end from many guesses at the hidden cards."""

    def __init__(self, view: SeatView, shuffle: Callable[[list[int]], None]) -> None:
        public = view.public
        self._view = view
        self._shuffle = shuffle
        self._faces = _faces(public.rules)
        self._attacks = _attacks(public.rules)
        self._deck = bits.whole_decks(public.rules.decks_used(len(public.counts)))
        self._mine = bits.pack(view.cards)
        self._top = bits.pack([public.top], self._mine)
        self._unplayed = self._deck ^ bits.pack(public.discards, self._mine)
        self._fits = bits.fitting(public.top, public.suit)
        self._drawn_on = [
            sum(SUITS[suit] for suit in suits_drawn_on(public, seat))
            for seat in range(len(public.counts))
        ]

    # One long loop, because a call for each rule would multiply the cost of the search.
    def winner(  # noqa: C901
        self,
        hands: list[int],
        stock: list[int],
        plan: Plan,
        record: list[Play | Draw] | None = None,
    ) -> int | None:
        """Who wins, or None for a tie. The stock is drawn from its end.

        `record` receives every move but the draws that a player could not avoid.
        """
        public = self._view.public
        rules = public.rules
        draw_one, no_eight_out = rules.draw_one, rules.no_eight_out
        may_hoard = rules.draw_by_choice and not draw_one
        faces, attacks, me, unplayed = self._faces, self._attacks, self._view.seat, self._unplayed
        hands, stock, drawn_on = hands[:], stock[:], self._drawn_on[:]
        players, turn, step = len(hands), public.turn, public.direction
        reshuffles = MAX_RESHUFFLES - public.reshuffles if rules.reshuffle else 0
        top, fits, suit = self._top, self._fits, SUITS[public.suit]
        penalty, answers = public.penalty, faces[top.bit_length()][3]
        passes = 0

        hand, card, named = hands[me], 0, 0
        owed, skip = 0, False  # what the seat on turn must take, and whether that ends its turn
        if isinstance(move := plan.move, Play):
            card, named = bits.pack([move.card]), SUITS[move.suit] if move.suit else 0
        else:
            draws = _draws_to_fit(stock, fits) if plan.until_fit else 1
            owed, skip, penalty = penalty or draws, penalty > 0, 0
            if record is not None:
                record += [move] * draws

        while True:
            if card:
                hand ^= card
                hands[turn] = hand
                if record is not None:
                    record.append(_as_play(card, named if hand else 0))
                if not hand:
                    return turn
                top, passes = card, 0
                unplayed ^= card
                fits, suit, action, answers = faces[card.bit_length()]
                if named:
                    fits, suit, named = named | EIGHTS, named, 0
                if action:
                    if action.reverses:
                        step = -step
                    penalty += action.draws
                    if not (action.stacks and rules.stacking):
                        owed, skip, penalty = penalty, action.skips, 0
                turn = (turn + step) % players
                card = 0

            if owed or skip:
                for _ in range(owed):
                    if not stock and reshuffles and self._reshuffle(hands, stock, top):
                        reshuffles, unplayed = reshuffles - 1, self._deck ^ top
                    if stock:
                        hands[turn] |= stock.pop()
                        drawn_on[turn] = 0
                if skip:
                    turn = (turn + step) % players
                owed, skip = 0, False

            hand = hands[turn]
            options = hand & (answers if penalty else fits)
            if no_eight_out and hand & EIGHTS and hand.bit_count() == 1:
                options = 0
            if not options:
                if penalty:
                    owed, skip, penalty = penalty, True, 0
                    continue
                if not stock and reshuffles and self._reshuffle(hands, stock, top):
                    reshuffles, unplayed = reshuffles - 1, self._deck ^ top
                if not stock:
                    passes += 1
                    if passes == players:
                        return _lowest(hands)
                    turn = (turn + step) % players
                    continue
                drawn = stock.pop()
                hand |= drawn
                options = (drawn if draw_one else hand) & fits
                if options:
                    drawn_on[turn] |= suit
                else:
                    drawn_on[turn] = suit
                    while stock and not (options or draw_one):
                        drawn = stock.pop()
                        hand |= drawn
                        options = drawn & fits
                    if not options:
                        hands[turn] = hand
                        if draw_one:
                            turn = (turn + step) % players
                        continue

            plain = options & _NOT_EIGHTS
            if no_eight_out and plain != options and (hand & _NOT_EIGHTS).bit_count() == 1:
                options, plain = options & EIGHTS, 0  # the one other card is kept to go out on
            plain = plain & attacks or plain
            if plain and not plain & plain - 1:
                card = plain
            elif turn != me:
                weak = drawn_on[(turn + step) % players]
                if plain:
                    card = normal_card(plain, hand, weak)
                else:
                    card, named = options & -options, normal_suit(hand, weak)
            elif plain:
                card = tightest_card(plain, unplayed & ~hand)
            else:
                hands[me] = hand
                if may_hoard and stock and not penalty and should_keep_eight(hand, hands):
                    hands[me] |= stock.pop()
                    drawn_on[me] = suit
                    if record is not None:
                        record.append(Draw())
                else:
                    card, named = options & -options, tightest_suit(hand, unplayed & ~hand)

    def _reshuffle(self, hands: list[int], stock: list[int], top: int) -> bool:
        """Fill an empty stock from the discards, if there are any under the top card."""
        stock += bits.split(self._deck - sum(hands) - top)
        self._shuffle(stock)
        return bool(stock)


@lru_cache(maxsize=64)
def _faces(rules: Rules) -> tuple[Face, ...]:
    """By a card's bit length."""
    actions = [rules.action_of(card) for card in CARDS]
    answers = {
        action: sum(1 << place for place, other in enumerate(actions) if other is action)
        for action in set(actions)
    }
    return (0, 0, None, 0), *(
        (bits.fitting(card, card.suit), SUITS[card.suit], action, answers[action])
        for card, action in zip(CARDS, actions, strict=True)
    )


@lru_cache(maxsize=64)
def _attacks(rules: Rules) -> int:
    harmful = [action for action in rules.action_cards if action.draws or action.skips]
    return bits.where(lambda card: rules.action_of(card) in harmful)


def _draws_to_fit(stock: list[int], fits: int) -> int:
    return next((n for n, card in enumerate(reversed(stock), 1) if card & fits), len(stock) or 1)


def _lowest(hands: list[int]) -> int | None:
    values = [value(map(bits.card_of, bits.split(hand))) for hand in hands]
    lowest = min(values)
    return values.index(lowest) if values.count(lowest) == 1 else None


def _as_play(card: int, named: int) -> Play:
    return Play(bits.card_of(card), next((suit for suit in Suit if SUITS[suit] == named), None))
