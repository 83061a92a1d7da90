"""Deals of the hidden cards that agree with what a seat has seen."""

from random import Random

from bot.engine.views import SeatView
from bot.players import bits
from bot.players.reading import read_hand


class Guesser:
    def __init__(self, view: SeatView, rng: Random) -> None:
        public = view.public
        mine = bits.pack(view.cards)
        deck = bits.whole_decks(public.rules.decks_used(len(public.counts)))
        self._random = rng.random
        self._unseen = deck ^ mine ^ bits.pack(public.discards, mine)
        self._cards = bits.split(self._unseen)
        seats = range(len(public.counts))
        self._hands = [mine if seat == view.seat else 0 for seat in seats]
        places = [
            (seat, allowed & self._unseen)
            for seat in seats
            if seat != view.seat
            for allowed in read_hand(public, seat)
        ]
        places.sort(key=lambda place: place[1].bit_count())
        self._places = [(seat, allowed, bits.split(allowed)) for seat, allowed in places]

    def deal(self) -> tuple[list[int], list[int]]:
        """Every seat's cards, and the stock."""
        random = self._random
        hands, free = self._hands[:], self._unseen
        for seat, allowed, cards in self._places:
            if not allowed & free:
                cards = self._cards
            while not (card := cards[int(random() * len(cards))]) & free:
                pass
            hands[seat] |= card
            free ^= card
        stock = [card for card in self._cards if card & free]
        stock.sort(key=lambda _: random())
        return hands, stock
