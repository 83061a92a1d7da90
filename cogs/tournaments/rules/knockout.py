"""A knockout: the better half of each table goes through, until one table is left."""

from fractions import Fraction
from math import ceil, log2

from cogs.tournaments.rules.bracket import Bracket, Heat, Seating
from cogs.tournaments.rules.system import Ranked, System, snake, tally


class Knockout(System):
    eliminates = True

    def seat(self, bracket: Bracket) -> Seating:
        byes = _byes(bracket)
        playing = [player for player in bracket.still_in if player not in byes]
        return snake(playing, bracket.table_size) + [[player] for player in byes]

    def rank(self, bracket: Bracket) -> list[Ranked]:
        """Rank by how far each player got, then by their last table, and then by points."""
        still_in = bracket.still_in

        def merit(line: Ranked) -> tuple[bool, int, Fraction, int]:
            last_score = Fraction(0)
            if last_heat := bracket.heats_of(line.player).get(line.last_round):
                last_score = last_heat.score_of(line.player)
            return line.player in still_in, line.last_round, last_score, line.points

        return sorted(tally(bracket), key=merit, reverse=True)

    def is_last_round(self, bracket: Bracket) -> bool:
        return len(bracket.heats) == 1

    def champion(self, bracket: Bracket) -> int | None:
        """Return the last player left, provided that they have won a table by play."""
        if not bracket.still_in:
            return None
        [player] = bracket.still_in
        if any(heat.card_played for heat in bracket.heats_of(player).values()):
            return player
        return None

    def _most_through(self, bracket: Bracket, heat: Heat) -> int:
        if self.is_last_round(bracket):
            return 1
        return ceil(len(heat.players) / 2)


def _byes(bracket: Bracket) -> list[int]:
    """Return who sits out the next round. Only tables of two ever need a bye.

    There are enough byes to leave a power of two, so a later round needs one only if players drop
    out. They go to the best seeds who have not just had one.
    """
    if bracket.table_size > 2:
        return []
    players = bracket.still_in
    needed = 2 ** ceil(log2(len(players))) - len(players)
    just_had_one = {heat.players[0] for heat in bracket.heats if heat.is_bye}
    return sorted(players, key=lambda player: player in just_had_one)[:needed]
