"""A tournament's tables: setting one up, keeping it in step, and taking its result."""

from dataclasses import replace
from random import Random

from bot.engine.match import Match
from bot.tables import endings, lobby, seating
from bot.tables.policy import Policy
from bot.tables.seats import Seat
from bot.tables.table import Table
from cogs.tournaments.rules.bracket import Heat, HeatResult, without
from cogs.tournaments.rules.tournament import Finish, Tournament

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
    """Return the heats of the latest round that have no result yet."""
    if not tournament.bracket:
        return []
    return [heat for heat in tournament.bracket.heats if not heat.decided]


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
    if tournament.finish in (Finish.CANCELLED, Finish.SKIPPED):
        return endings.stop(table)
    if tournament.finish:
        return endings.abandon(table)
    for seed in tournament.bracket.withdrawn:
        table = seating.withdraw(table, tournament.entrants[seed].user_id)
    return table


def has_table(tournament: Tournament, table_id: int) -> bool:
    """Whether a table belongs to this tournament's latest round."""
    if not tournament.bracket:
        return False
    return any(heat.table_id == table_id for heat in tournament.bracket.heats)


def record(tournament: Tournament, table: Table) -> Tournament:
    """Take a closed table's result. Only its winner, and those who played and stayed, go on.

    Someone who left the table has left the tournament, as they were told when they did.
    """
    result = endings.result_of(table)
    if not result or not table.match or not tournament.bracket or tournament.finish:
        return tournament
    places, points, stayed, left = {}, {}, [], []
    for number, (seat, placing) in enumerate(zip(table.seats, result.placings, strict=True)):
        seed = tournament.seed_of(seat.user_id or 0)
        if seed is None:
            continue
        if seat.attendance.gone:
            left.append(seed)
        never_came = seat.attendance.no_show or (placing.absent and not seat.attendance.moved)
        if never_came and number != table.claimed_by:
            continue
        places[seed], points[seed] = placing.place, placing.points
        if not placing.absent:
            stayed.append(seed)
    card_played = _card_was_played(table.match)
    heat_result = HeatResult(places, points, stayed, table.channel_id, card_played)
    bracket = tournament.system.with_result(tournament.bracket, table.id, heat_result)
    return replace(tournament, bracket=without(bracket, set(left).difference(stayed)))


def _card_was_played(match: Match) -> bool:
    return bool(match.sheet.hands) or any(event.played for event in match.hand.log)
