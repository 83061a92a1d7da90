"""Deals of the hidden cards that agree with what a seat has seen."""

from random import Random

from bot.engine.views import SeatView
from bot.players import bits
from bot.players.reading import read_hand

# Most players keep their wild cards and name a suit that they hold, but not all.
TRUST_IN_HABITS = 0.7

# One hidden card: whose it is, and what it could be, as a set and one by one.
Place = tuple[int, int, list[int]]


class Guesser:
    def __init__(self, view: SeatView, rng: Random) -> None:
        public = view.public
        mine = bits.pack(view.cards)
        deck = bits.all_in_play(public)
        self._random = rng.random
        self._unseen = deck ^ mine ^ bits.pack(public.discards, mine)
        self._cards = bits.split(self._unseen)
        self._hands = [mine if seat == view.seat else 0 for seat in range(len(public.counts))]
        self._wary = self._places(view, habits=False)
        self._trusting = self._places(view, habits=True)

    def deal(self) -> tuple[list[int], list[list[int]]]:
        """Every seat's cards, and the order in which each would draw the stock.

        Each starts at its own place. One seat's extra draw then leaves the others' cards as they
        were, so that two plans played on this guess share more of its luck.
        """
        random = self._random
        hands, free = self._hands[:], self._unseen
        for seat, allowed, cards in self._trusting if random() < TRUST_IN_HABITS else self._wary:
            if not allowed & free:  # a bluff has misled the reading
                cards = self._cards
            while not (card := cards[int(random() * len(cards))]) & free:
                pass
            hands[seat] |= card
            free ^= card
        stock = [card for card in self._cards if card & free]
        stock.sort(key=lambda _: random())
        cuts = [len(stock) * seat // len(hands) for seat in range(len(hands))]
        return hands, [stock[cut:] + stock[:cut] for cut in cuts]

    def _places(self, view: SeatView, *, habits: bool) -> list[Place]:
        """The narrowest come first, while their few cards are still free."""
        places = [
            (seat, allowed & self._unseen)
            for seat in range(len(view.public.counts))
            if seat != view.seat
            for allowed in read_hand(view.public, seat, habits=habits)
        ]
        places.sort(key=lambda place: place[1].bit_count())
        return [(seat, allowed, bits.split(allowed)) for seat, allowed in places]
