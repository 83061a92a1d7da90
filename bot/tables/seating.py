"""Coming and going: joining, leaving, being kicked and being forgotten."""

from dataclasses import replace

from bot.store.records import FORGOTTEN_NAME
from bot.store.tags import tag_of
from bot.tables import attendance, lobby, powers
from bot.tables.refusals import Refused, Why
from bot.tables.seats import LATECOMER, Absent, Person, Seat
from bot.tables.table import Table


def join(table: Table, person: Person) -> Table:
    """Take a seat in the lobby, queue for the next hand, or take one's own seat back."""
    table.require_open()
    number = table.seat_of(person.id)
    if number is not None:
        if table.seats[number].attendance.may_return:
            return attendance.come_back(table, number)
        table.require_present(person.id)
        raise Refused(Why.ALREADY_SEATED)
    if table.find(person.id):
        raise Refused(Why.ALREADY_QUEUED)
    powers.require_welcome(table, person.id)
    if table.match:
        latecomer = Seat(person.name, person.id, attendance=LATECOMER)
        return replace(table, queue=(*table.queue, latecomer))
    return lobby.seat_guest(table, person)


def leave(table: Table, person: Person) -> Table:
    table.require_open()
    seat = table.find(person.id)
    if not seat or seat.attendance.gone:
        raise Refused(Why.NOT_SEATED)
    if table.policy.leavers_return:
        return _remove(table, person.id, Absent.LEFT)
    return withdraw(table, person.id)


def leaving_is_final(table: Table, user_id: int) -> bool:
    """Whether leaving now would cost this person their seat for good, so they are asked first."""
    number = table.seat_of(user_id)
    if table.policy.leavers_return or number is None or table.seats[number].attendance.gone:
        return False
    return number != attendance.claimant(table)


def withdraw(table: Table, user_id: int) -> Table:
    """Take a person out for good, at their own wish. Nothing changes if they are out already."""
    seat = table.find(user_id)
    if table.ending or not seat or seat.attendance.out_for_good:
        return table
    return _remove(table, user_id, Absent.WITHDRAWN)


def kick(table: Table, person: Person, user_id: int) -> Table:
    powers.require_kick(table, person, user_id)
    table = replace(table, kicked=table.kicked | {user_id})
    return _remove(table, user_id, Absent.KICKED)


def rename(table: Table, user_id: int, name: str) -> Table:
    def renamed(seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
        return tuple(replace(s, name=name) if s.user_id == user_id else s for s in seats)

    return replace(table, seats=renamed(table.seats), queue=renamed(table.queue))


def lose_channel(table: Table) -> Table:
    """Record that the table's channel has been deleted, or can no longer be played in."""
    if table.channel_lost:
        return table
    return replace(table, channel_lost=True)


def knows(table: Table, user_id: int) -> bool:
    """Whether this person's id is anywhere in the table."""
    named = table.kicked | table.invited | table.awaited | table.stop_votes | {table.host_id}
    return user_id in named or table.find(user_id) is not None


def forget(table: Table, user_id: int, anonymous_id: int) -> Table:
    """Take a person out of the table, and replace their id and name wherever they must stay.

    Someone who was kicked or dealt in leaves a tag behind. Otherwise being forgotten would lift
    the kick, or give them a second seat with new cards.
    """
    dealt_in = table.match is not None and table.seat_of(user_id) is not None
    if dealt_in or user_id in table.kicked:
        table = replace(table, forgotten=table.forgotten | {tag_of(user_id, table.id)})
    table = withdraw(table, user_id)
    number = table.seat_of(user_id)
    if number is not None:
        seat = replace(
            table.seats[number], name=FORGOTTEN_NAME, user_id=anonymous_id, beginner=False
        )
        table = table.with_seat(number, seat)
    if table.host_id == user_id:
        table = replace(table, host_id=anonymous_id)
    return replace(
        table,
        queue=_without(table.queue, user_id),
        kicked=table.kicked - {user_id},
        invited=table.invited - {user_id},
        awaited=table.awaited - {user_id},
        stop_votes=table.stop_votes - {user_id},
    )


def _remove(table: Table, user_id: int, why: Absent) -> Table:
    """Take a person out. A seat that has been dealt cards stays, for the stand-in to play."""
    number = table.seat_of(user_id)
    if table.match and number is not None:
        return attendance.depart(table, number, why)
    return replace(
        table, seats=_without(table.seats, user_id), queue=_without(table.queue, user_id)
    )


def _without(seats: tuple[Seat, ...], user_id: int) -> tuple[Seat, ...]:
    return tuple(seat for seat in seats if seat.user_id != user_id)
