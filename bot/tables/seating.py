"""Coming and going: joining, leaving, being kicked and being forgotten."""

from dataclasses import replace

from bot.store.records import FORGOTTEN_NAME
from bot.tables import powers
from bot.tables.refusals import Refused, Why
from bot.tables.seats import Person, Presence, Seat, mark
from bot.tables.table import Table


def join(table: Table, person: Person) -> Table:
    """Take a seat in the lobby, queue for the next hand, or take one's own seat back."""
    table.require_open()
    if (number := table.seat_of(person.id)) is not None:
        seat = table.seats[number]
        if not seat.may_return:
            raise Refused(Why.KICKED if seat.absent else Why.ALREADY_SEATED)
        # Whoever could have claimed the win may have walked off, thinking it was over.
        if (last := powers.claimant(table)) is not None:
            table = table.with_seat(last, replace(table.seats[last], excused=True))
        back = replace(seat, presence=Presence.HERE, departure=0, excused=False)
        return table.with_seat(number, back)
    if table.find(person.id):
        raise Refused(Why.ALREADY_QUEUED)
    powers.require_welcome(table, person.id)
    if table.match:
        return replace(table, queue=(*table.queue, Seat(person.name, person.id, late=True)))
    return replace(table, seats=(*table.seats, Seat(person.name, person.id)))


def leave(table: Table, person: Person) -> Table:
    table.require_open()
    if not (seat := table.find(person.id)) or seat.gone:
        raise Refused(Why.NOT_SEATED)
    # Others wait on a refereed table, so nobody may hold it up by coming and going.
    return depart(table, person.id, Presence.KICKED if table.refereed else Presence.LEFT)


def kick(table: Table, person: Person, user_id: int) -> Table:
    powers.require_kick(table, person, user_id)
    return depart(replace(table, barred=table.barred | {user_id}), user_id, Presence.KICKED)


def depart(table: Table, user_id: int, presence: Presence) -> Table:
    """Once cards are dealt the seat stays, with its cards, for the stand-in."""
    number = table.seat_of(user_id)
    if table.match and number is not None:
        seat = table.seats[number]
        departure = seat.departure or 1 + max(other.departure for other in table.seats)
        excused = seat.excused and presence is Presence.AWAY
        gone = replace(seat, presence=presence, departure=departure, excused=excused)
        return table.with_seat(number, gone)
    return replace(
        table,
        seats=tuple(seat for seat in table.seats if seat.user_id != user_id),
        queue=tuple(seat for seat in table.queue if seat.user_id != user_id),
    )


def rename(table: Table, user_id: int, name: str) -> Table:
    def renamed(seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
        return tuple(replace(s, name=name) if s.user_id == user_id else s for s in seats)

    return replace(table, seats=renamed(table.seats), queue=renamed(table.queue))


def lose_channel(table: Table) -> Table:
    return table if table.channel_lost else replace(table, channel_lost=True)


def knows(table: Table, user_id: int) -> bool:
    named = table.barred | table.invited | table.stop_votes | {table.host_id}
    return user_id in named or table.find(user_id) is not None


def forget(table: Table, user_id: int, placeholder: int) -> Table:
    """A mark keeps them from slipping a kick, or taking a second seat with new cards."""
    if user_id in table.barred or (table.match and table.seat_of(user_id) is not None):
        table = replace(table, marks=table.marks | {mark(table.id, user_id)})
    table = depart(table, user_id, Presence.KICKED) if not table.ending else table
    if (number := table.seat_of(user_id)) is not None:
        seat = replace(table.seats[number], name=FORGOTTEN_NAME, user_id=placeholder)
        table = table.with_seat(number, seat)
    return replace(
        table,
        host_id=placeholder if table.host_id == user_id else table.host_id,
        queue=tuple(seat for seat in table.queue if seat.user_id != user_id),
        barred=table.barred - {user_id},
        invited=table.invited - {user_id},
        stop_votes=table.stop_votes - {user_id},
    )
