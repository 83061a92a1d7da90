"""A tournament's tables: setting one up, keeping it in step, and taking its result."""

from dataclasses import replace
from random import Random

from bot.engine.match import Match
from bot.tables import endings, lobby, seating
from bot.tables.policy import Policy
from bot.tables.seats import Seat
from bot.tables.table import Table
from bot.tables.views import Verdict
from bot.tournaments.bracket import Heat, HeatResult, with_result
from bot.tournaments.tournament import Finish, Tournament

# Nobody may interfere with a table, not even a moderator, who may be a rival at the next one.
# Nobody may hold it up by coming and going either, since the whole round waits for it.
POLICY = Policy(
    newcomers=False,
    hosted=False,
    leavers_return=False,
    needs_result=True,
    first_turn_grace=120,
    pause_turns=2,
)
NO_HOST = 0


def undecided(tournament: Tournament) -> list[Heat]:
    """The heats of the present round that have no result yet."""
    if not tournament.bracket:
        return []
    return [heat for heat in tournament.bracket.heats if heat.through is None]


def dealt_table(tournament: Tournament, heat: Heat, thread_id: int, rng: Random) -> Table:
    players = [tournament.entrants[seed] for seed in heat.players]
    table = Table(
        id=heat.table_id,
        guild_id=tournament.guild_id,
        channel_id=thread_id,
        host_id=NO_HOST,
        terms=tournament.terms,
        seats=tuple(Seat(player.name, player.user_id) for player in players),
        policy=POLICY,
        language=tournament.language,
    )
    return lobby.first_deal(table, rng)


def in_step(tournament: Tournament, table: Table) -> Table:
    """Close a table whose tournament has finished, or take out whoever has withdrawn from it."""
    if table.ending or not tournament.bracket:
        return table
    if tournament.finish is Finish.CANCELLED:
        return endings.stop(table)
    if tournament.finish:
        return endings.abandon(table)
    for seed in tournament.bracket.withdrawn:
        table = seating.withdraw(table, tournament.entrants[seed].user_id)
    return table


def record(tournament: Tournament, table: Table) -> Tournament:
    """Take a closed table's result. Only its winner, and those who played and stayed, go on."""
    result = endings.result_of(table)
    if not result or not table.match or not tournament.bracket or tournament.finish:
        return tournament
    places = {}
    for number, (seat, placing) in enumerate(zip(table.seats, result.placings, strict=True)):
        played_and_stayed = not placing.absent and not seat.attendance.no_show
        seed = tournament.seed_of(seat.user_id) if seat.user_id else None
        if seed is not None and (played_and_stayed or number == table.claimed_by):
            places[seed] = placing.place
    heat_result = HeatResult(places, table.channel_id, _card_was_played(table.match))
    return replace(tournament, bracket=with_result(tournament.bracket, table.id, heat_result))


def verdict(tournament: Tournament, table_id: int) -> Verdict | None:
    """Who went through from a table of the latest round, once that is decided."""
    bracket = tournament.bracket
    if not bracket:
        return None
    for heat in bracket.heats:
        if heat.table_id == table_id and heat.through is not None:
            seeds = [seed for seed in heat.through if seed not in bracket.withdrawn]
            if bracket.over and bracket.champion is None:
                seeds = []
            return Verdict(tuple(tournament.entrants[n].user_id for n in seeds), bracket.over)
    return None


def _card_was_played(match: Match) -> bool:
    return bool(match.sheet.hands) or any(event.played for event in match.hand.log)
