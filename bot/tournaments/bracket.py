"""A knockout, as immutable state with no I/O. Players are numbered by seed, 0 being the best."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import ceil


@dataclass(frozen=True, slots=True)
class Heat:
    """One table of a round."""

    players: tuple[int, ...]
    table_id: int
    through: tuple[int, ...] | None = None  # once it is decided
    thread_id: int | None = None  # where it was played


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
        """Every table of the round has ended."""
        return all(heat.through is not None for heat in self.heats)

    @property
    def standing(self) -> list[int]:
        """Who is still in it."""
        players = (heat.players if heat.through is None else heat.through for heat in self.heats)
        return sorted({player for each in players for player in each} - self.withdrawn)

    @property
    def over(self) -> bool:
        return self.decided and len(self.standing) <= 1

    @property
    def champion(self) -> int | None:
        return self.standing[0] if self.over and self.standing else None


def first_round(players: int, table_size: int, table_ids: Iterator[int]) -> Bracket:
    return Bracket(table_size, _heats(range(players), table_size, table_ids))


def next_round(bracket: Bracket, table_ids: Iterator[int]) -> Bracket:
    players = bracket.standing
    if any(heat.players == (players[0],) for heat in bracket.heats):
        players[:2] = players[1::-1]  # so that nobody has two byes running
    heats = _heats(players, bracket.table_size, table_ids)
    return replace(bracket, heats=heats, round=bracket.round + 1)


def with_result(bracket: Bracket, table_id: int, places: Mapping[int, int], thread: int) -> Bracket:
    """The better half goes through, or one from the final. A tie goes to the higher seed.

    `places` has only those who stayed to the end.
    """

    def decide(heat: Heat) -> Heat:
        if heat.table_id != table_id or heat.through is not None:
            return heat
        stayed = (p for p in heat.players if p in places and p not in bracket.withdrawn)
        room = 1 if bracket.final else ceil(len(heat.players) / 2)
        through = sorted(stayed, key=lambda player: (places[player], player))[:room]
        return replace(heat, through=tuple(through), thread_id=thread)

    return replace(bracket, heats=tuple(map(decide, bracket.heats)))


def without(bracket: Bracket, players: Collection[int]) -> Bracket:
    return replace(bracket, withdrawn=bracket.withdrawn.union(players))


def _heats(players: Sequence[int], table_size: int, table_ids: Iterator[int]) -> tuple[Heat, ...]:
    """Seeds are dealt to the tables there and back, which keeps the strongest apart."""
    count = ceil(len(players) / table_size)
    tables: list[list[int]] = [[] for _ in range(count)]
    for position, player in enumerate(players):
        lap, table = divmod(position, count)
        tables[-1 - table if lap % 2 else table].append(player)
    # A player alone has a bye.
    return tuple(Heat(tuple(t), next(table_ids), tuple(t) if len(t) == 1 else None) for t in tables)
