"""The rest of a hand, played on bit sets.

What each card is and does comes from the chart. The order of a turn is a second copy of
`bot.engine.turns`, written for speed, and a property test checks that the two agree. Everyone calls
their last card, and nobody's choices depend on cards that they cannot see.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import cycle

from bot.engine.limits import MAX_RESHUFFLES
from bot.engine.moves import Draw, Pass, Play, TurnMove
from bot.engine.views import SeatView
from bot.players import bits
from bot.players.bits import NAMED, SUIT_OF_LEAD, SUITS
from bot.players.instincts import (
    normal_card,
    normal_suit,
    should_keep_wild,
    tightest_card,
    tightest_suit,
)
from bot.players.reading import suits_drawn_on

# Reshuffles take turns to use this many orders, since making one takes as long as a playout.
SHUFFLES = 47

# Who won a hand, if anyone, and how many points.
Result = tuple[int | None, int]
# A playout's moves, each with its seat. None stands for a seat that had nothing to play.
Record = list[tuple[int, TurnMove | None]]


@dataclass(frozen=True, slots=True)
class Plan:
    """The searching seat's first move in a playout."""

    move: TurnMove
    until_fit: bool = False  # With a draw, go on drawing until a card comes that fits.


class Playout:
    """One seat's position, to be played to its end from many guesses at the hidden cards."""

    def __init__(
        self, view: SeatView, shuffle: Callable[[list[int]], None], *, hoards: bool = False
    ) -> None:
        """With `hoards`, the seat draws rather than spend its only wild card too early."""
        public, rules = view.public, view.public.rules
        self._only_one = rules.draw_one or rules.draw_and_pass
        self._hoards = hoards and rules.draw_by_choice and not self._only_one
        seats = range(len(public.counts))
        # The plays and draws so far, over all playouts. The search uses this in place of a clock.
        self.steps = 0
        self._view = view
        self._reshuffles_left = 0
        if rules.reshuffle:
            self._reshuffles_left = MAX_RESHUFFLES - public.reshuffles
        self._charts = [bits.bit_chart(public.chart(seat)) for seat in seats]
        self._deck = bits.all_in_play(public)
        self._shuffles = cycle(_shuffled(self._deck, shuffle) for _ in range(SHUFFLES))
        mine = bits.pack(view.cards)
        self._top = bits.pack([public.top], mine)
        self._lead = bits.lead_of(public.top, public.named)
        self._unplayed = self._deck ^ bits.pack(public.discards, mine)
        self._drawn_on = [sum(SUITS[s] for s in suits_drawn_on(public, seat)) for seat in seats]

    # This is one long loop, because a function call for each rule would slow the search badly.
    def play(  # noqa: C901
        self,
        hands: list[int],
        orders: list[list[int]],
        plan: Plan,
        record: Record | None = None,
    ) -> Result:
        """Play the hand to its end from one guess, which `Guesser.deal` made.

        A seat draws the first card in its order that is still in the stock. If `record` is given,
        the moves are appended to it.
        """
        public, charts, me = self._view.public, self._charts, self._view.seat
        rules = public.rules
        only_one, hoards = self._only_one, self._hoards
        several, charts_differ = rules.several, bool(public.numbers)
        hands, drawn_on = hands[:], self._drawn_on[:]
        stock, draws = sum(orders[0]), list(map(iter, orders))
        players, turn, step, penalty = len(hands), me, public.direction, public.penalty
        reshuffles = self._reshuffles_left
        top, lead, unplayed, passes = self._top, self._lead, self._unplayed, 0

        chart, hand = charts[me], hands[me]
        follows, wild, tame, barred = chart.follows, chart.wild, chart.tame, chart.barred
        effects, attacks = chart.effects, chart.attacks
        # The move that the seat on turn is about to make. It plays `card` on top of `under` and
        # names the lead `named`, or else it draws `owed` cards.
        card = under = named = owed = 0
        declines = False  # Whether the searching seat opens by not playing, even if it could.
        move = plan.move
        if isinstance(move, Play):
            card = bits.pack([move.card])
            if move.under:
                under = bits.pack(move.under, card)
            if move.suit:
                named = NAMED[move.suit]
        elif isinstance(move, Pass):
            turn = (turn + step) % players
        elif penalty or rules.draw_and_pass:
            declines = True
        elif plan.until_fit:
            owed = _draws_to_fit(orders[me], follows[lead])
        else:
            owed = 1
        if record is not None and not card:
            record += [(me, move)] * max(owed, 1)

        while True:
            self.steps += 1
            # First, make the move that has been chosen.
            if card:
                cards = card
                if under:
                    cards |= under
                hands[turn] = hand = hand ^ cards
                if record is not None:
                    record.append((turn, _as_play(card, under, named, goes_out=not hand)))
                if not hand:
                    return turn, sum(map(bits.BitChart.value, charts, hands))
                unplayed ^= cards
                top, lead = card, card.bit_length()
                if role := effects[lead]:
                    count = cards.bit_count()
                    if role.cancels:
                        penalty = 0
                    penalty += role.draws * count
                    if role.reverses and count % 2:
                        step = -step
                    if role.again and not role.draws:
                        turn -= step
                    elif role.skips and not role.draws:
                        turn += step * min(count, players - 1)
                if named:
                    lead = named
                turn = (turn + step) % players
                card = under = named = passes = 0
            elif owed:
                for _ in range(owed):
                    if not stock and reshuffles and (stock := self._reshuffle(hands, draws, top)):
                        reshuffles, unplayed = reshuffles - 1, self._deck ^ top
                    if stock:
                        drawn = _first_left(draws[turn], stock)
                        stock ^= drawn
                        hands[turn] |= drawn
                        drawn_on[turn] = 0
                if penalty:
                    turn = (turn + step) % players
                owed = penalty = 0

            # Second, find what the seat now on turn can play, drawing if it must.
            if charts_differ:
                chart = charts[turn]
                follows, wild, tame, barred = chart.follows, chart.wild, chart.tame, chart.barred
            hand, fits, together = hands[turn], follows[lead], several
            if penalty:
                # A wild answer must also be in `fits`, in case it may not follow a named suit.
                options = hand & chart.answers[top.bit_length()] & (fits | tame)
            else:
                options = hand & fits
            if declines or (barred and hand & barred and hand.bit_count() == 1):
                options, declines = 0, False
            if not options:
                if record is not None:
                    record.append((turn, None))
                if penalty:
                    owed = penalty
                    continue
                if not stock and reshuffles and (stock := self._reshuffle(hands, draws, top)):
                    reshuffles, unplayed = reshuffles - 1, self._deck ^ top
                if not stock:
                    passes += 1
                    if passes == players:
                        return self._blocked(hands)
                    turn = (turn + step) % players
                    continue
                drawn = _first_left(draws[turn], stock)
                stock ^= drawn
                hand |= drawn
                if only_one:
                    options = drawn & fits
                else:
                    options = hand & fits
                if options:
                    drawn_on[turn] |= SUIT_OF_LEAD[lead]
                    together = several and not only_one
                else:
                    drawn_on[turn] = SUIT_OF_LEAD[lead]
                    while stock and not (options or only_one):
                        drawn = next(draws[turn]) & stock
                        stock ^= drawn
                        hand |= drawn
                        options = drawn & fits
                    if not options:
                        hands[turn] = hand
                        if only_one:
                            turn = (turn + step) % players
                        continue

            # Third, choose its move.
            if barred and options & barred and (hand & ~barred).bit_count() == 1:
                options &= barred  # Keep the only card that may end the hand.
            plain = options & tame
            if attacks and plain & attacks:
                plain &= attacks
            # `x & x - 1` is a set without its lowest card, and `x & -x` is that card alone.
            if plain and not plain & plain - 1:
                card = plain
            elif turn != me:
                weak = drawn_on[(turn + step) % players]
                if plain:
                    card = normal_card(plain, hand & tame, weak)
                else:
                    card, named = options & -options, normal_suit(hand & tame, weak)
            elif plain:
                card = tightest_card(plain, unplayed & ~hand, follows)
            else:
                hands[me] = hand
                if hoards and stock and not penalty and should_keep_wild(hand, wild, hands):
                    drawn = _first_left(draws[me], stock)
                    stock ^= drawn
                    hands[me] |= drawn
                    drawn_on[me] = SUIT_OF_LEAD[lead]
                    if record is not None:
                        record.append((me, Draw()))
                else:
                    card, named = options & -options, tightest_suit(hand & tame, unplayed & ~hand)
            if together and plain:
                under = hand & chart.alike[card.bit_length()] ^ card
                if card & barred and hand == card | under:
                    under &= under - 1  # These cards may not end the hand, so one stays.

    def _reshuffle(self, hands: list[int], draws: list[Iterator[int]], top: int) -> int:
        """Make a new stock of the discards under the top card, and return it.

        This also replaces `draws`, so that all seats now draw in the same order.
        """
        order = next(self._shuffles)
        draws[:] = [iter(order) for _ in hands]
        return self._deck - sum(hands) - top

    def _blocked(self, hands: list[int]) -> Result:
        """The result of a hand that is blocked with these cards held."""
        left = tuple(map(bits.BitChart.value, self._charts, hands))
        outcome = self._view.public.rules.scoring().blocked_outcome(left)
        return outcome.winner, outcome.points


def _shuffled(cards: int, shuffle: Callable[[list[int]], None]) -> list[int]:
    order = bits.split(cards)
    shuffle(order)
    return order


def _first_left(order: Iterator[int], stock: int) -> int:
    """The next card in a seat's order that no other seat has drawn from the stock."""
    while not (card := next(order) & stock):
        pass
    return card


def _draws_to_fit(order: list[int], fits: int) -> int:
    """How many draws it takes to reach a card that fits, or else to empty the stock."""
    for count, card in enumerate(order, 1):
        if card & fits:
            return count
    return max(len(order), 1)


def _as_play(card: int, under: int, named: int, *, goes_out: bool) -> Play:
    """A play on bit sets as the engine's `Play`. A play that goes out names no suit."""
    suit = None
    if named and not goes_out:
        suit = next(suit for suit, lead in NAMED.items() if lead == named)
    return Play(bits.card_of(card), suit, tuple(map(bits.card_of, bits.split(under))))
