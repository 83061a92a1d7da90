"""What every way of running a tournament must provide, and the parts that they share."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import cycle
from math import ceil
from typing import ClassVar, NamedTuple

from cogs.tournaments.rules.bracket import Bracket, Heat, HeatResult, Seating


class Ranked(NamedTuple):
    """One player's line in the standings."""

    player: int
    last_round: int  # the latest in which they were seated, or 0 if none is on record
    score: Fraction
    opponents_score: Fraction
    points: int


class System(ABC):
    """A way to run a tournament. It seats the next round and ranks the field."""

    # Whether losing puts a player out. If it does not, people may also join between rounds.
    eliminates: ClassVar[bool]

    @abstractmethod
    def seat(self, bracket: Bracket) -> Seating:
        """Seat everyone who is still in for the next round. Byes come last."""

    @abstractmethod
    def rank(self, bracket: Bracket) -> list[Ranked]:
        """Put the whole field in order, best first."""

    @abstractmethod
    def is_last_round(self, bracket: Bracket) -> bool: ...

    @abstractmethod
    def champion(self, bracket: Bracket) -> int | None:
        """Return who has won a bracket that is over, if anyone has earned the title."""

    @abstractmethod
    def _most_through(self, bracket: Bracket, heat: Heat) -> int:
        """Return how many of a table's players may go on."""

    def is_over(self, bracket: Bracket) -> bool:
        return bracket.decided and (self.is_last_round(bracket) or len(bracket.still_in) <= 1)

    def with_result(self, bracket: Bracket, table_id: int, result: HeatResult) -> Bracket:
        """Decide a heat, unless it has been decided. A tie to go on is won by the higher seed."""

        def decide(heat: Heat) -> Heat:
            if heat.table_id != table_id or heat.decided:
                return heat
            stayed = set(heat.players).intersection(result.stayed) - bracket.withdrawn
            best_first = sorted(stayed, key=lambda player: (result.places[player], player))
            return replace(
                heat,
                through=tuple(best_first[: self._most_through(bracket, heat)]),
                thread_id=result.thread_id,
                card_played=result.card_played,
                places=tuple(result.places.get(player) for player in heat.players),
                points=tuple(result.points.get(player, 0) for player in heat.players),
            )

        return replace(bracket, heats=tuple(map(decide, bracket.heats)))


@lru_cache(maxsize=8)  # a large field takes many milliseconds, and each screen asks again
def tally(bracket: Bracket) -> tuple[Ranked, ...]:
    """Add up each player's results so far, and return them by seed.

    For the opponents' score, each round adds the average score of the others at the table. An
    average keeps a large table from being worth more than a small one. A bye adds the average
    score of all who played in that round.
    """
    field = range(bracket.field)
    heats = [bracket.heats_of(player) for player in field]
    scores = dict.fromkeys(field, Fraction(0))
    for player in field:
        for heat in heats[player].values():
            scores[player] += heat.score_of(player)
    lines = []
    for player in field:
        opponents_score, points = Fraction(0), 0
        for number, heat in heats[player].items():
            points += heat.points_of(player)
            opponents = heat.opponents_of(player)
            if heat.is_bye and bracket.bye_is_an_opponent:
                opponents = [other for other in field if other != player and number in heats[other]]
            if heat.decided and opponents:
                opponents_score += Fraction(sum(scores[n] for n in opponents), len(opponents))
        last_round = max(heats[player], default=0)
        lines.append(Ranked(player, last_round, scores[player], opponents_score, points))
    return tuple(lines)


def snake(players: Sequence[int], table_size: int) -> list[list[int]]:
    """Deal players to as few tables as will hold them, there and back: 1, 2, 2, 1.

    That keeps the first players apart, and no table has two players more than another.
    """
    tables: list[list[int]] = [[] for _ in range(ceil(len(players) / table_size))]
    for player, table in zip(players, cycle(tables + tables[::-1])):
        table.append(player)
    return tables
