"""Coming and going: joining, leaving, kicking, stopping and being forgotten."""

from dataclasses import replace

from bot.store.records import FORGOTTEN_NAME
from bot.tables.lobby import require_room
from bot.tables.refusals import Refused, Why
from bot.tables.seats import Ending, Person, Presence, Seat
from bot.tables.table import Table


def join(table: Table, person: Person) -> Table:
    """Take a seat in the lobby, queue for the next hand, or take one's own seat back."""
    table.require_open()
    if person.id in table.barred:
        raise Refused(Why.KICKED)
    newcomer = Seat(person.name, person.id)
    if (number := table.seat_of(person.id)) is not None:
        if not table.seats[number].absent:
            raise Refused(Why.ALREADY_SEATED)
        return table.with_seat(number, newcomer)
    if table.queued(person.id):
        raise Refused(Why.ALREADY_QUEUED)
    require_room(table)
    if table.match:
        return replace(table, queue=(*table.queue, newcomer))
    return replace(table, seats=(*table.seats, newcomer))


def leave(table: Table, person: Person) -> Table:
    table.require_open()
    if not _takes_part(table, person.id, besides=Presence.LEFT):
        raise Refused(Why.NOT_SEATED)
    return depart(table, person.id, Presence.LEFT)


def kick(table: Table, person: Person, user_id: int) -> Table:
    table.require_open()
    if not person.moderator and person.id not in {table.host_id}.intersection(table.present):
        raise Refused(Why.HOST_OR_MODERATOR)
    if not _takes_part(table, user_id):
        raise Refused(Why.NOT_AT_TABLE)
    away = any(seat.user_id == user_id and seat.presence is Presence.AWAY for seat in table.seats)
    if table.match and not person.moderator and not away:
        raise Refused(Why.NOT_AWAY)
    return depart(replace(table, barred=table.barred | {user_id}), user_id, Presence.KICKED)


def depart(table: Table, user_id: int, presence: Presence) -> Table:
    """Once cards are dealt the seat stays, with its cards, for the stand-in."""
    number = table.seat_of(user_id)
    if table.match and number is not None:
        seat = table.seats[number]
        departure = seat.departure or 1 + max(other.departure for other in table.seats)
        return table.with_seat(number, replace(seat, presence=presence, departure=departure))
    return replace(
        table,
        seats=tuple(seat for seat in table.seats if seat.user_id != user_id),
        queue=tuple(seat for seat in table.queue if seat.user_id != user_id),
    )


def stop(table: Table, person: Person) -> Table:
    """End the game unscored, or put that to the others: a losing host cannot just cancel it."""
    table.require_open()
    if person.moderator or table.paused_at is not None:
        return replace(table, ending=Ending.STOPPED)
    if table.stop_votes and person.id in table.present:
        return vote(table, person, agrees=True)
    if person.id != table.host_id:
        raise Refused(Why.HOST_OR_MODERATOR)
    if not table.match:
        return replace(table, ending=Ending.STOPPED)
    return vote(replace(table, stop_votes=frozenset({person.id})), person, agrees=True)


def vote(table: Table, person: Person, *, agrees: bool) -> Table:
    table.require_playing(person.id)
    if not table.stop_votes:
        raise Refused(Why.NO_VOTE)
    return replace(table, stop_votes=table.stop_votes | {person.id} if agrees else frozenset())


def lose_channel(table: Table) -> Table:
    return table if table.ending else replace(table, ending=Ending.CHANNEL_GONE)


def mentions(table: Table, user_id: int) -> bool:
    ids = {seat.user_id for seat in table.seats + table.queue}
    return user_id in ids | table.barred | {table.host_id}


def forget(table: Table, user_id: int, placeholder: int) -> Table:
    table = depart(table, user_id, Presence.KICKED) if not table.ending else table
    if (number := table.seat_of(user_id)) is not None:
        seat = replace(table.seats[number], name=FORGOTTEN_NAME, user_id=placeholder)
        table = table.with_seat(number, seat)
    return replace(
        table,
        host_id=placeholder if table.host_id == user_id else table.host_id,
        queue=tuple(seat for seat in table.queue if seat.user_id != user_id),
        barred=table.barred - {user_id},
        stop_votes=table.stop_votes - {user_id},
    )


def _takes_part(table: Table, user_id: int, besides: Presence = Presence.KICKED) -> bool:
    return any(
        seat.user_id == user_id and seat.presence not in (besides, Presence.KICKED)
        for seat in table.seats + table.queue
    )
