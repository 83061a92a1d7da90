"""A Swiss tournament: everyone plays every round, against others on a like score."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations

from cogs.tournaments.rules import pairing
from cogs.tournaments.rules.bracket import Bracket, Heat, Seating
from cogs.tournaments.rules.system import Ranked, System, snake, tally

ROUNDS = range(2, 8)


@dataclass(frozen=True, slots=True)
class Swiss(System):
    rounds: int

    eliminates = False

    def seat(self, bracket: Bracket) -> Seating:
        still_in = bracket.still_in
        lines = [line for line in self.rank(bracket) if line.player in still_in]
        scores = {line.player: line.score for line in lines}  # best first
        bye_order, size = _bye_order(bracket, list(scores)), bracket.table_size
        if not bracket.heats:
            playing = [player for player in scores if player not in bye_order[:1]]
            return snake(playing, size) + [[player] for player in bye_order[:1]]
        later_rounds = self.rounds - bracket.round - 1
        return pairing.tables(scores, _meetings(bracket), size, bye_order, later_rounds)

    def rank(self, bracket: Bracket) -> list[Ranked]:
        """Rank by score, then by the opponents' scores, then by points, and last by seed."""

        def merit(line: Ranked) -> tuple[Fraction, Fraction, int]:
            return line.score, line.opponents_score, line.points

        return sorted(tally(bracket), key=merit, reverse=True)

    def is_last_round(self, bracket: Bracket) -> bool:
        return bracket.round >= self.rounds

    def champion(self, bracket: Bracket) -> int | None:
        """Return whoever is first, provided that a card was played at a table that they came to."""
        first = self.rank(bracket)[0].player
        for heat in bracket.heats_of(first).values():
            if heat.card_played and heat.place_of(first) is not None:
                return first
        return None

    def _most_through(self, bracket: Bracket, heat: Heat) -> int:
        return len(heat.players)


def rounds_for(field: int, table_size: int) -> int:
    """Return how many rounds suit a field: enough to leave one player unbeaten, and one more."""
    rounds = 1
    while table_size**rounds < field:
        rounds += 1
    return rounds + 1


def _bye_order(bracket: Bracket, best_first: list[int]) -> list[int]:
    """Return who may sit out when tables of two leave one over: those with no bye yet, last first.

    Someone who has just joined is passed over if possible, since they came to play. If everyone
    has had a bye there is none, and one table seats three.
    """
    if bracket.table_size > 2 or len(best_first) % 2 == 0:
        return []
    just_joined = [player for player in best_first if player in bracket.waiting]
    others = [player for player in best_first if player not in bracket.waiting]
    return [
        player
        for player in reversed(just_joined + others)
        if not any(heat.is_bye for heat in bracket.heats_of(player).values())
    ]


def _meetings(bracket: Bracket) -> pairing.Meetings:
    meetings: pairing.Meetings = Counter()
    for heats in bracket.rounds.values():
        for heat in heats:
            meetings.update(permutations(heat.players, 2))
    return meetings
