"""The record of a tournament's rounds: who sat where, and how each table ended.

It is immutable and does no I/O. Players are numbered by seed, 0 being the best.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

# The players of each table in a round. Someone who sits alone has a bye.
Seating = Sequence[Sequence[int]]


@dataclass(frozen=True, slots=True)
class Heat:
    """One table of a round. The fields after `table_id` are filled in when it is decided."""

    players: tuple[int, ...]
    table_id: int
    through: tuple[int, ...] | None = None  # who goes on to the next round
    thread_id: int | None = None
    card_played: bool = False
    places: tuple[int | None, ...] = ()  # in the order of `players`, with None for a no-show
    points: tuple[int, ...] = ()  # in the order of `players`

    @property
    def is_bye(self) -> bool:
        return len(self.players) == 1

    @property
    def decided(self) -> bool:
        return self.through is not None

    @property
    def still_in(self) -> tuple[int, ...]:
        if self.through is None:
            return self.players
        return self.through

    def place_of(self, player: int) -> int | None:
        """Return a player's place, or None if they never came or there is no result."""
        if not self.places:
            return None
        return self.places[self.players.index(player)]

    def points_of(self, player: int) -> int:
        if not self.points:
            return 0
        return self.points[self.players.index(player)]

    def opponents_of(self, player: int) -> list[int]:
        return [other for other in self.players if other != player]

    def score_of(self, player: int) -> Fraction:
        """Return the share of this table that a player beat, from 0 to 1. A tie counts half.

        A bye scores 1, and a no-show scores 0.
        """
        if self.is_bye:
            return Fraction(1)
        place = self.place_of(player)
        if place is None:
            return Fraction(0)
        others = [self.place_of(other) for other in self.opponents_of(player)]
        beaten = [other for other in others if other is None or other > place]
        return (len(beaten) + Fraction(others.count(place), 2)) / len(others)


class HeatResult(NamedTuple):
    """How a table ended."""

    places: Mapping[int, int]  # by player, for everyone but the no-shows
    points: Mapping[int, int]  # by player
    stayed: Collection[int]  # the players who were there at the end
    thread_id: int
    card_played: bool


@dataclass(frozen=True, slots=True)
class Bracket:
    table_size: int
    field: int  # how many players have entered
    heats: tuple[Heat, ...]  # of the latest round
    round: int = 1
    withdrawn: frozenset[int] = frozenset()  # who has left for good
    # The rounds before the latest, oldest first. 1.1.0 kept none, so some may be missing.
    earlier: tuple[tuple[Heat, ...], ...] = ()
    waiting: frozenset[int] = frozenset()  # who has joined since the latest round was seated
    # False if it ended under 1.2.0, whose tie-break must still name the same champion.
    bye_is_an_opponent: bool = True

    @property
    def decided(self) -> bool:
        """Whether every table of the latest round has ended."""
        return all(heat.decided for heat in self.heats)

    @property
    def still_in(self) -> list[int]:
        """The players who are playing now or will be seated in the next round, by seed."""
        seated = {player for heat in self.heats for player in heat.still_in}
        return sorted((seated | self.waiting) - self.withdrawn)

    @property
    def rounds(self) -> dict[int, tuple[Heat, ...]]:
        """The heats of every round that is on record, by the round's number."""
        return dict(enumerate((*self.earlier, self.heats), self.round - len(self.earlier)))

    def heats_of(self, player: int) -> dict[int, Heat]:
        """Return the heats that a player was seated at, by the round's number."""
        found = {}
        for number, heats in self.rounds.items():
            for heat in heats:
                if player in heat.players:
                    found[number] = heat
        return found


def before_first_round(players: int, table_size: int) -> Bracket:
    """Return a bracket in which everyone is waiting to be seated."""
    return Bracket(table_size, players, heats=(), round=0, waiting=frozenset(range(players)))


def with_next_round(bracket: Bracket, seating: Seating, table_ids: Iterator[int]) -> Bracket:
    """Begin a round with this seating. A bye is decided at once."""
    heats = []
    for players in seating:
        heat = Heat(tuple(players), next(table_ids))
        if heat.is_bye:
            heat = replace(heat, through=heat.players)
        heats.append(heat)
    earlier = bracket.earlier
    if bracket.heats:
        earlier = (*earlier, bracket.heats)
    return replace(
        bracket, heats=tuple(heats), round=bracket.round + 1, earlier=earlier, waiting=frozenset()
    )


def with_latecomer(bracket: Bracket, player: int) -> Bracket:
    """Have a player seated from the next round on. They are new, or were dropped earlier."""
    field = max(bracket.field, player + 1)
    return replace(bracket, field=field, waiting=bracket.waiting | {player})


def without(bracket: Bracket, players: Collection[int]) -> Bracket:
    return replace(bracket, withdrawn=bracket.withdrawn.union(players))
