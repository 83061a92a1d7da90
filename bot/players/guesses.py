"""Deals of the hidden cards that agree with what a seat has seen."""

from random import Random

from bot.engine.views import SeatView
from bot.players import bits
from bot.players.reading import read_hand

# The share of guesses which assume that opponents save their wild cards and name a suit that they
# hold. Most players do, but not all.
TRUST_IN_HABITS = 0.7

# One hidden card: the seat that holds it, and the cards that it could be, as a set and as a list.
HiddenCard = tuple[int, int, list[int]]


class Guesser:
    """Makes random guesses at the cards that one seat cannot see."""

    def __init__(self, view: SeatView, rng: Random) -> None:
        public = view.public
        mine = bits.pack(view.cards)
        deck = bits.all_in_play(public)
        self._random = rng.random
        self._unseen = deck ^ mine ^ bits.pack(public.discards, mine)
        self._cards = bits.split(self._unseen)
        self._hands = [0] * len(public.counts)
        self._hands[view.seat] = mine
        self._wary = self._hidden_cards(view, habits=False)
        self._trusting = self._hidden_cards(view, habits=True)

    def deal(self) -> tuple[list[int], list[list[int]]]:
        """One guess: every seat's cards, and the order in which each seat would draw the stock.

        Each seat starts at a different point in the stock. An extra draw by one seat then leaves
        the others' cards as they were, so two plans played on this guess share more of its luck.
        """
        random = self._random
        hands, free = self._hands[:], self._unseen
        hidden = self._wary
        if random() < TRUST_IN_HABITS:
            hidden = self._trusting
        for seat, allowed, cards in hidden:
            if not allowed & free:
                # No free card agrees with what the log suggests, so the seat must have bluffed.
                cards = self._cards
            card = 0
            while not card & free:
                card = cards[int(random() * len(cards))]
            hands[seat] |= card
            free ^= card
        stock = [card for card in self._cards if card & free]
        stock.sort(key=lambda _: random())
        cuts = [len(stock) * seat // len(hands) for seat in range(len(hands))]
        return hands, [stock[cut:] + stock[:cut] for cut in cuts]

    def _hidden_cards(self, view: SeatView, *, habits: bool) -> list[HiddenCard]:
        """The opponents' cards, ordered so that those with the fewest possibilities come first.

        Those are guessed first, before other guesses can use their few possibilities up.
        """
        hidden = [
            (seat, allowed & self._unseen)
            for seat in range(len(view.public.counts))
            if seat != view.seat
            for allowed in read_hand(view.public, seat, habits=habits)
        ]
        hidden.sort(key=lambda each: each[1].bit_count())
        return [(seat, allowed, bits.split(allowed)) for seat, allowed in hidden]
