"""Splitting a Swiss field into tables.

Seating two people together has a cost: a large one if they have met before, and a small one for
the gap between their scores. The aim is the seating with the lowest total cost.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import combinations, islice, product
from math import ceil
from random import Random

Meetings = Counter[tuple[int, int]]  # how often two players have met, under both orders
Costs = dict[int, dict[int, int]]  # of seating two players together

# Every score is a whole number of these parts, since a table has at most five opponents.
_SCORE_PARTS = 120
_COST_OF_MEETING_AGAIN = 10**9  # more than all the gaps between scores can add up to
# How many places down the standings to look for an opponent. Nobody has met more than seven
# people at tables of two, so looking further would only take longer.
_REACH = 12
# Divided by the number of players, this is how many seatings the search starts from.
_SEARCH_EFFORT = 128


def tables(scores: Mapping[int, Fraction], meetings: Meetings, table_size: int) -> list[list[int]]:
    """Seat the players in `scores`, which has the best first, at tables of two or more."""
    best_first = list(scores)
    count = min(ceil(len(best_first) / table_size), len(best_first) // 2)
    seating = _split(best_first, count)
    if any(meetings[pair] for table in seating for pair in combinations(table, 2)):
        costs = _costs(scores, meetings)
        if len(best_first) == 2 * count:
            seating = _cheapest_pairs(best_first, costs)
        else:
            seating = _cheap_tables(best_first, count, costs)
    for table in seating:
        table.sort(key=best_first.index)
    return sorted(seating, key=lambda table: best_first.index(table[0]))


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


def _cheapest_pairs(best_first: Sequence[int], costs: Costs) -> list[list[int]]:
    """Find the best tables of two, as a minimum-weight matching."""
    import networkx  # here, because it is large and most bots never need it

    graph = networkx.Graph()
    for place, one in enumerate(best_first):
        for other in best_first[place + 1 :][:_REACH]:
            graph.add_edge(one, other, weight=costs[one][other])
    return [list(pair) for pair in networkx.min_weight_matching(graph)]


def _cheap_tables(best_first: Sequence[int], count: int, costs: Costs) -> list[list[int]]:
    """Find good tables of more than two, by improving several seatings and keeping the best.

    Matching only makes pairs, and no quick method is known that always finds the best groups.
    """

    def total_cost(seating: list[list[int]]) -> int:
        return sum(costs[one][other] for table in seating for one, other in combinations(table, 2))

    order, shuffler = list(best_first), Random(0)
    seatings = []
    for _ in range(_SEARCH_EFFORT // len(order)):
        seating = _split(order, count)
        while _swap_players(seating, costs):
            pass
        seatings.append(seating)
        shuffler.shuffle(order)
    return min(seatings, key=total_cost)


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
