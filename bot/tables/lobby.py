"""Setting a table up, until the first deal."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from bot.engine.match import Match
from bot.engine.rules import MIN_PLAYERS
from bot.players.levels import Level
from bot.tables.refusals import Refused, Why
from bot.tables.seats import Person, Seat
from bot.tables.table import Table
from bot.tables.terms import Terms

_COMPUTER_NAMES = ("Pip", "Trey", "Rook", "Dot", "Knave", "Tally")


def open_lobby(
    table_id: int,
    guild_id: int,
    channel_id: int,
    host: Person,
    terms: Terms,
    levels: Sequence[Level],
) -> Table:
    terms.check(1 + len(levels))
    table = Table(table_id, guild_id, channel_id, host.id, terms, (Seat(host.name, host.id),))
    for level in levels:
        table = add_computer(table, host, level)
    return table


def require_host(table: Table, person: Person) -> None:
    table.require_open()
    if table.match:
        raise Refused(Why.ALREADY_DEALT)
    if person.id != table.host_id:
        raise Refused(Why.HOST_ONLY)


def require_room(table: Table) -> None:
    players = len(table.seats) + len(table.queue)
    if players >= table.terms.rules.max_players:
        raise Refused(Why.TABLE_FULL, players=players)
    table.terms.check(players + 1)


def amend(table: Table, person: Person, edit: Callable[[Terms], Terms]) -> Table:
    require_host(table, person)
    terms = edit(table.terms)
    terms.check(len(table.seats))
    changed = table.terms_changed or (terms != table.terms and len(table.present) > 1)
    return replace(table, terms=terms, terms_changed=changed)


def add_computer(table: Table, person: Person, level: Level) -> Table:
    require_host(table, person)
    require_room(table)
    taken = {seat.name for seat in table.seats if seat.level}
    name = next(name for name in _COMPUTER_NAMES if name not in taken)
    return replace(table, seats=(*table.seats, Seat(name, level=level)))


def remove_computer(table: Table, person: Person, name: str) -> Table:
    require_host(table, person)
    seats = tuple(seat for seat in table.seats if not (seat.level and seat.name == name))
    if seats == table.seats:
        raise Refused(Why.NO_COMPUTER)
    return replace(table, seats=seats)


def start(table: Table, person: Person, rng: Random) -> Table:
    require_host(table, person)
    players = len(table.seats)
    if players < MIN_PLAYERS:
        raise Refused(Why.TOO_FEW_PLAYERS)
    seats = tuple(rng.sample(table.seats, players))
    match = Match.start(table.terms.rules, table.terms.target, players, rng)
    return replace(table, seats=seats, match=match)
