"""Splitting a Swiss field into tables.

Seating two people together has a cost: a large one if they have met before, and a small one for
the gap between their scores. The aim is the seating with the lowest total cost. A small field can
run out of new opponents, so there the seating must also leave some for the later rounds.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations, islice, product
from math import ceil
from random import Random

Meetings = Counter[tuple[int, int]]  # how often two players have met, under both orders
Pairs = frozenset[tuple[int, int]]  # who meets in a seating. A bye is a meeting with oneself.
Costs = dict[int, dict[int, int]]  # of seating two players together

# Every score is a whole number of these parts, since a table has at most five opponents.
_SCORE_PARTS = 120
_COST_OF_MEETING_AGAIN = 10**9  # more than all the gaps between scores can add up to
# Up to these numbers of players there are under 1,000 seatings, and every one is tried.
_SMALL_FIELD, _SMALL_FIELD_IN_PAIRS = 8, 10
# Divided by the number of players, this is how many seatings the search starts from.
_SEARCH_EFFORT = 128


def tables(
    scores: Mapping[int, Fraction],
    meetings: Meetings,
    table_size: int,
    bye_order: Sequence[int],
    later_rounds: int,
) -> list[list[int]]:
    """Seat the players in `scores`, which has the best first. A bye comes last.

    If `bye_order` has anyone, one of them sits out: the first, unless that forces a rematch.
    """
    best_first, costs = list(scores), _costs(scores, meetings)
    playing = [player for player in best_first if player not in bye_order[:1]]
    count = min(ceil(len(playing) / table_size), len(playing) // 2)
    seating, byes = _split(playing, count), [[player] for player in bye_order[:1]]
    small = _SMALL_FIELD_IN_PAIRS if table_size == 2 and count * 2 == len(playing) else _SMALL_FIELD
    if len(best_first) <= small:
        every = _seatings(best_first, [len(table) for table in seating + byes])
        seating = _look_ahead(list(every), meetings, costs, bye_order, later_rounds)
    elif any(meetings[pair] for pair in _pairs(seating)):
        seating = _cheap_tables(playing, count, costs) + byes
    else:
        seating += byes
    for table in seating:
        table.sort(key=best_first.index)
    return sorted(seating, key=lambda table: (len(table) == 1, best_first.index(table[0])))


def _seatings(players: Sequence[int], sizes: Sequence[int]) -> Iterator[list[list[int]]]:
    """Yield every way to seat the players at tables of these sizes, each way once."""
    if not players:
        yield []
    for size in dict.fromkeys(sizes):
        other_sizes = list(sizes)
        other_sizes.remove(size)
        for others in combinations(players[1:], size - 1):
            unseated = [player for player in players[1:] if player not in others]
            for rest in _seatings(unseated, other_sizes):
                yield [[players[0], *others], *rest]


def _look_ahead(
    seatings: Sequence[list[list[int]]],
    meetings: Meetings,
    costs: Costs,
    bye_order: Sequence[int],
    later_rounds: int,
) -> list[list[int]]:
    """Pick the cheapest of the seatings that put off any rematch for the longest."""

    def cost(seating: list[list[int]]) -> tuple[int, list[int], int]:
        byes = [bye_order.index(table[0]) for table in seating if len(table) == 1]
        rematches, gaps = divmod(_total_cost(seating, costs), _COST_OF_MEETING_AGAIN)
        return rematches, byes, gaps

    allowed = (each for each in seatings if all(t[1:] or t[0] in bye_order for t in each))
    by_pairs = {_pairs(seating): seating for seating in sorted(allowed, key=cost)}
    fresh = [pairs for pairs in by_pairs if not any(meetings[pair] for pair in pairs)]
    for rounds in range(later_rounds, 0, -1):
        for pairs in fresh:
            if _have_rounds([other for other in fresh if other.isdisjoint(pairs)], rounds):
                return by_pairs[pairs]
    return next(iter(by_pairs.values()))


def _have_rounds(seatings: Sequence[Pairs], rounds: int) -> bool:
    """Whether this many of the seatings can be played without anyone meeting twice."""
    if rounds == 0:
        return True
    if not seatings or len(frozenset().union(*seatings)) < rounds * len(seatings[0]):
        return False
    return any(
        _have_rounds([later for later in seatings[n:] if later.isdisjoint(pairs)], rounds - 1)
        for n, pairs in enumerate(seatings)
    )


def _pairs(seating: list[list[int]]) -> Pairs:
    byes = [(table[0], table[0]) for table in seating if len(table) == 1]
    return frozenset(pair for table in seating for pair in combinations(table, 2)).union(byes)


def _total_cost(seating: list[list[int]], costs: Costs) -> int:
    return sum(costs[one][other] for table in seating for one, other in combinations(table, 2))


def _split(players: Sequence[int], count: int) -> list[list[int]]:
    """Cut a list of players into `count` tables that are as even as can be."""
    unseated = iter(players)
    return [list(islice(unseated, len(players[n::count]))) for n in range(count)]


def _costs(scores: Mapping[int, Fraction], meetings: Meetings) -> Costs:
    """Work out every pair's cost. Squaring makes one big gap worse than several small ones."""
    parts = {player: int(score * _SCORE_PARTS) for player, score in scores.items()}
    costs: Costs = {player: {} for player in scores}
    for one, other in product(scores, repeat=2):
        gap = parts[one] - parts[other]
        costs[one][other] = _COST_OF_MEETING_AGAIN * meetings[one, other] ** 2 + gap**2
    return costs


def _cheap_tables(best_first: Sequence[int], count: int, costs: Costs) -> list[list[int]]:
    """Find good tables for a large field, by improving several seatings and keeping the best."""
    order, shuffler = list(best_first), Random(0)
    seatings = []
    for _ in range(_SEARCH_EFFORT // len(order)):
        seating = _split(order, count)
        while _swap_players(seating, costs):
            pass
        seatings.append(seating)
        shuffler.shuffle(order)
    return min(seatings, key=lambda seating: _total_cost(seating, costs))


def _swap_players(seating: list[list[int]], costs: Costs) -> bool:
    """Swap players between tables wherever that lowers the cost. Return whether any moved."""
    moved = False
    for first, second in combinations(seating, 2):
        for first_seat, second_seat in product(range(len(first)), range(len(second))):
            one, other = first[first_seat], second[second_seat]
            if _saving(one, other, first, costs) + _saving(other, one, second, costs) > 0:
                first[first_seat], second[second_seat] = other, one
                moved = True
    return moved


def _saving(leaver: int, newcomer: int, table: Sequence[int], costs: Costs) -> int:
    """Return how much a table's cost falls if the newcomer takes the leaver's seat."""
    saving = 0
    for player in table:
        if player != leaver:
            saving += costs[leaver][player] - costs[newcomer][player]
    return saving
