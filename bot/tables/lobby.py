"""Setting a table up, until the first deal."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import fields, replace
from random import Random

from bot.engine.match import Match
from bot.engine.rules import MIN_PLAYERS
from bot.players.levels import Level
from bot.tables.powers import no_room, require_host
from bot.tables.refusals import Refused, Why
from bot.tables.seats import Person, Seat
from bot.tables.table import Table
from bot.tables.terms import Terms

MOST_INVITED = 12  # each is pinged
READING_SECONDS = 5  # that the others get to see a change of terms before the host can deal

_COMPUTER_NAMES = ("Pip", "Trey", "Rook", "Dot", "Knave", "Tally")


def open_lobby(
    table_id: int,
    guild_id: int,
    channel_id: int,
    host: Person,
    terms: Terms,
    levels: Sequence[Level],
) -> Table:
    """A new table, with its host seated and a computer for each of `levels`."""
    terms.check(1 + len(levels))
    table = Table(table_id, guild_id, channel_id, host.id, terms, (Seat(host.name, host.id),))
    for level in levels:
        table = add_computer(table, host, level)
    return table


def amend(table: Table, person: Person, edit: Callable[[Terms], Terms]) -> Table:
    """Change the terms. If others are seated, keep what changed so that the lobby can say so."""
    require_host(table, person)
    terms = edit(table.terms)
    terms.check(len(table.seats))
    if len(table.present) == 1:
        return replace(table, terms=terms, earlier_terms=None)
    old_values = {
        field.name: getattr(table.terms, field.name)
        for field in fields(Terms)
        if getattr(table.terms, field.name) != getattr(terms, field.name)
    }
    earlier_terms = replace(table.earlier_terms or table.terms, **old_values)
    return replace(table, terms=terms, earlier_terms=earlier_terms)


def invite(table: Table, person: Person, user_ids: Collection[int]) -> Table:
    """Invite people. An invitation cannot be taken back, so nobody can be pinged twice."""
    require_host(table, person)
    invited = table.invited.union(user_ids)
    if len(invited.difference(table.present)) > MOST_INVITED:
        raise Refused(Why.TOO_MANY_INVITED, most=MOST_INVITED)
    return replace(table, invited=invited)


def lock(table: Table, person: Person, *, locked: bool) -> Table:
    """Lock or unlock the lobby. Those seated count as invited, so they can leave and rejoin."""
    require_host(table, person)
    return replace(table, locked=locked, invited=table.invited.union(table.present))


def add_computer(table: Table, person: Person, level: Level) -> Table:
    require_host(table, person)
    if refused := no_room(table):
        raise refused
    taken = {seat.name for seat in table.seats if seat.level}
    name = next(name for name in _COMPUTER_NAMES if name not in taken)
    return replace(table, seats=(*table.seats, Seat(name, level=level)))


def remove_computer(table: Table, person: Person, name: str) -> Table:
    require_host(table, person)
    seats = tuple(seat for seat in table.seats if not (seat.level and seat.name == name))
    if seats == table.seats:
        raise Refused(Why.NO_COMPUTER)
    return replace(table, seats=seats)


def start(table: Table, person: Person, rng: Random, now: float) -> Table:
    """Deal because the host pressed Start."""
    require_host(table, person)
    if len(table.seats) < MIN_PLAYERS:
        raise Refused(Why.TOO_FEW_PLAYERS)
    if now < table.terms_changed_at + READING_SECONDS:
        raise Refused(Why.TERMS_JUST_CHANGED, seconds=READING_SECONDS)
    return first_deal(table, rng)


def first_deal(table: Table, rng: Random) -> Table:
    """Shuffle the seats and deal the first hand."""
    players, terms = len(table.seats), table.terms
    seats = tuple(rng.sample(table.seats, players))
    match = Match.start(terms.rules, terms.target, players, rng, terms.hands)
    return replace(table, seats=seats, match=match, earlier_terms=None)
