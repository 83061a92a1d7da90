"""A knockout, as immutable state with no I/O. Players are numbered by seed, 0 being the best."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from math import ceil
from typing import NamedTuple


@dataclass(frozen=True, slots=True)
class Heat:
    """One table of a round."""

    players: tuple[int, ...]
    table_id: int
    through: tuple[int, ...] | None = None  # once it is decided
    thread_id: int | None = None  # where it was played
    card_played: bool = False  # at its table, before it was decided

    @property
    def still_in(self) -> tuple[int, ...]:
        if self.through is None:
            return self.players
        return self.through


class HeatResult(NamedTuple):
    places: Mapping[int, int]  # by player, for those who stayed to the end
    thread_id: int
    card_played: bool


@dataclass(frozen=True, slots=True)
class Bracket:
    table_size: int
    heats: tuple[Heat, ...]  # of the latest round
    round: int = 1
    withdrawn: frozenset[int] = frozenset()

    @property
    def final(self) -> bool:
        return len(self.heats) == 1

    @property
    def decided(self) -> bool:
        """Whether every table of the round has ended."""
        return all(heat.through is not None for heat in self.heats)

    @property
    def still_in(self) -> list[int]:
        return sorted({player for heat in self.heats for player in heat.still_in} - self.withdrawn)

    @property
    def over(self) -> bool:
        return self.decided and len(self.still_in) <= 1

    @property
    def champion(self) -> int | None:
        """The last player left, provided that a card was played at their last table."""
        if not self.over or not self.still_in:
            return None
        [player] = self.still_in
        if any(heat.card_played for heat in self.heats if player in heat.players):
            return player
        return None


def first_round(players: int, table_size: int, table_ids: Iterator[int]) -> Bracket:
    return Bracket(table_size, _heats(range(players), table_size, table_ids))


def next_round(bracket: Bracket, table_ids: Iterator[int]) -> Bracket:
    """Seat those who are still in. A bye goes to the best seed who did not just have one."""
    players = bracket.still_in
    if any(heat.players == (players[0],) for heat in bracket.heats):
        players[0], players[1] = players[1], players[0]
    heats = _heats(players, bracket.table_size, table_ids)
    return replace(bracket, heats=heats, round=bracket.round + 1)


def with_result(bracket: Bracket, table_id: int, result: HeatResult) -> Bracket:
    """Put the better half of a table through, or one from the final. Ties go to the higher seed."""

    def decide(heat: Heat) -> Heat:
        if heat.table_id != table_id or heat.through is not None:
            return heat
        stayed = [p for p in heat.players if p in result.places and p not in bracket.withdrawn]
        stayed.sort(key=lambda player: (result.places[player], player))
        room = 1 if bracket.final else ceil(len(heat.players) / 2)
        return Heat(
            heat.players, table_id, tuple(stayed[:room]), result.thread_id, result.card_played
        )

    return replace(bracket, heats=tuple(map(decide, bracket.heats)))


def without(bracket: Bracket, players: Collection[int]) -> Bracket:
    return replace(bracket, withdrawn=bracket.withdrawn.union(players))


def _heats(players: Sequence[int], table_size: int, table_ids: Iterator[int]) -> tuple[Heat, ...]:
    """Deal the players to the tables there and back, which keeps the strongest apart."""
    tables: list[list[int]] = [[] for _ in range(ceil(len(players) / table_size))]
    for player, table in zip(players, cycle(tables + tables[::-1])):
        table.append(player)
    heats = []
    for table in tables:
        heat = Heat(tuple(table), next(table_ids))
        if len(table) == 1:  # a bye
            heat = replace(heat, through=heat.players)
        heats.append(heat)
    return tuple(heats)
