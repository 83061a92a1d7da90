"""Setting a table up, until the first deal."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from random import Random

from bot.engine.limits import MAX_PLAYERS, MIN_PLAYERS
from bot.engine.match import Match
from bot.engine.rules import Rules
from bot.players.levels import Level
from bot.tables.powers import no_room, require_host
from bot.tables.refusals import Refused, Why
from bot.tables.seats import Person, Seat
from bot.tables.table import Table
from bot.tables.terms import Terms

MOST_INVITED = 12  # There is a limit because each of them is mentioned.
READING_SECONDS = 5  # How long the others get to see a change of terms before the host can deal.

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
    """Change the terms. If others are seated, keep the ones that they joined on.

    The lobby compares those with the new terms to tell them what has changed. It no longer deals
    itself if anyone could be dealt in on terms that they have not seen.
    """
    require_host(table, person)
    terms = edit(table.terms)
    terms.check(len(table.seats))
    if terms != table.terms and (table.rematch_of or len(table.present) > 1):
        table = replace(table, awaited=frozenset())
    if len(table.present) == 1:
        return replace(table, terms=terms, earlier_terms=())
    return replace(table, terms=terms, earlier_terms=table.earlier_terms or (table.terms,))


def seat_guest(table: Table, person: Person) -> Table:
    """Give a person a seat. If the terms have changed since others joined, keep today's too."""
    table = replace(table, seats=(*table.seats, Seat(person.name, person.id)))
    if table.earlier_terms and table.terms not in table.earlier_terms:
        return replace(table, earlier_terms=(*table.earlier_terms, table.terms)[-MAX_PLAYERS:])
    return table


def name_rules(table: Table, rules: Rules, name: str) -> Table:
    """Show the name under which these rules were just saved, if the lobby still has them."""
    if table.match or table.terms.rules != rules:
        return table
    return replace(table, terms=replace(table.terms, title=name))


def invite(table: Table, person: Person, user_ids: Collection[int]) -> Table:
    """Invite people. An invitation cannot be taken back, so nobody can be pinged twice."""
    require_host(table, person)
    invited = table.invited.union(user_ids)
    if len(invited.difference(table.present)) > MOST_INVITED:
        raise Refused(Why.TOO_MANY_INVITED, most=MOST_INVITED)
    return replace(table, invited=invited)


def wait_for(table: Table, person: Person, user_ids: Collection[int]) -> Table:
    """Invite people, and have the cards dealt as soon as they have all joined."""
    return replace(invite(table, person, user_ids), awaited=frozenset(user_ids))


def deal_if_all_came(table: Table, rng: Random) -> Table:
    """Stop waiting for those who have joined, and deal if they were the last."""
    if table.awaited.isdisjoint(table.present):
        return table
    if still_awaited := table.awaited.difference(table.present):
        return replace(table, awaited=still_awaited)
    return first_deal(table, rng)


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


def start_against_computer(table: Table, person: Person, rng: Random) -> Table:
    """Add a computer and deal, for a host who is alone. It is refused if someone just joined."""
    require_host(table, person)
    if len(table.seats) > 1:
        raise Refused(Why.NO_LONGER_ALONE)
    return first_deal(add_computer(table, person, Level.NORMAL), rng)


def first_deal(table: Table, rng: Random) -> Table:
    """Shuffle the seats and deal the first hand."""
    players, terms = len(table.seats), table.terms
    terms.check(players)
    seats = tuple(rng.sample(table.seats, players))
    match = Match.start(terms.rules, terms.target, players, rng, terms.hands)
    return replace(table, seats=seats, match=match, earlier_terms=(), awaited=frozenset())
