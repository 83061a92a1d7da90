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
        byes = []
        bye = _bye(bracket, list(scores))
        if bye is not None:
            del scores[bye]
            byes.append([bye])
        if not bracket.heats:
            return snake(list(scores), bracket.table_size) + byes
        return pairing.tables(scores, _meetings(bracket), bracket.table_size) + byes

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


def _bye(bracket: Bracket, best_first: list[int]) -> int | None:
    """Return who sits out when tables of two leave one over: the last who has not had a bye.

    Someone who has just joined is passed over if possible, since they came to play. If everyone
    has had a bye there is none, and one table seats three.
    """
    if bracket.table_size > 2 or len(best_first) % 2 == 0:
        return None
    just_joined = [player for player in best_first if player in bracket.waiting]
    others = [player for player in best_first if player not in bracket.waiting]
    for player in reversed(just_joined + others):
        if not any(heat.is_bye for heat in bracket.heats_of(player).values()):
            return player
    return None


def _meetings(bracket: Bracket) -> pairing.Meetings:
    meetings: pairing.Meetings = Counter()
    for heats in bracket.rounds.values():
        for heat in heats:
            meetings.update(permutations(heat.players, 2))
    return meetings
