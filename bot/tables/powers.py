"""Who may join, kick, stop and claim the win."""

from dataclasses import replace

from bot.tables.refusals import Refused, Why
from bot.tables.seats import Ending, Person, Presence
from bot.tables.table import Table


def moderates(table: Table, person: Person) -> bool:
    """Nobody moderates their own rated match."""
    playing = table.find(person.id) or table.bars(person.id)
    return person.moderator and not (playing and table.match and table.terms.rated)


def require_host(table: Table, person: Person) -> None:
    """To change a lobby."""
    table.require_open()
    if table.match:
        raise Refused(Why.ALREADY_DEALT)
    if person.id != table.host_id:
        raise Refused(Why.HOST_ONLY)


def no_room(table: Table) -> Refused | None:
    """Why no newcomer could sit down, if so."""
    players = len(table.seats) + len(table.queue)
    if table.refereed:
        return Refused(Why.FIXED_SEATS)
    if players >= table.terms.most_players:
        return Refused(Why.TABLE_FULL, players=players)
    if table.match and not table.match.hand.outcome and table.match.sheet.last_hand:
        return Refused(Why.LAST_HAND)
    return None


def require_welcome(table: Table, user_id: int) -> None:
    if table.bars(user_id):
        raise Refused(Why.KICKED)
    if table.locked and user_id not in table.invited:
        raise Refused(Why.NOT_INVITED)
    if refused := no_room(table):
        raise refused


def require_kick(table: Table, person: Person, user_id: int) -> None:
    """A moderator may kick anyone. Once cards are dealt, the host may kick nobody who plays."""
    _require_say(table, person)
    seat = table.find(user_id)
    if not seat or seat.presence is Presence.KICKED:
        raise Refused(Why.NOT_AT_TABLE)
    if user_id == person.id:
        raise Refused(Why.KICKING_ONESELF)
    if table.match and not moderates(table, person):
        if seat.attended and seat not in table.queue:
            raise Refused(Why.NOT_AWAY)
        if seat.excused:
            raise Refused(Why.EXCUSED)


def stop(table: Table, person: Person) -> Table:
    """End the game, or put that to the others."""
    if table.stop_votes and person.id in table.present:
        return vote(table, person, agrees=True)
    paused = table.paused_at is not None and not table.present
    _require_say(table, person, anyone=paused)
    if moderates(table, person) or not table.match:
        return replace(table, ending=Ending.STOPPED)
    if paused:
        return replace(table, ending=Ending.ABANDONED if table.counts else Ending.STOPPED)
    if walked_out(table):
        raise Refused(Why.WALKED_OUT)
    return replace(table, stop_votes=frozenset({person.id}))


def vote(table: Table, person: Person, *, agrees: bool) -> Table:
    table.require_present(person.id)
    if not table.stop_votes:
        raise Refused(Why.NO_VOTE)
    return replace(table, stop_votes=table.stop_votes | {person.id} if agrees else frozenset())


def yet_to_agree(table: Table) -> set[int]:
    """Where a result is at stake, being away is not agreeing."""
    asked = (seat for seat in table.seats if not (seat.gone if table.counts else seat.absent))
    return {seat.user_id for seat in asked if seat.user_id} - table.stop_votes


def walked_out(table: Table) -> bool:
    """Then the match can no longer be voided, which would spare them the loss."""
    return table.counts and any(seat.rated and seat.gone for seat in table.seats)


def claimant(table: Table) -> int | None:
    """The seat of the last rated person present, unless another is excused."""
    # Someone whose first turn is still to come is about to be rated.
    here = [number for number, seat in enumerate(table.seats) if seat.attended and not seat.late]
    if len(here) != 1 or not table.seats[here[0]].rated or not table.counts:
        return None
    return (
        None
        if any(seat.rated and seat.absent and seat.excused for seat in table.seats)
        else here[0]
    )


def claim(table: Table, person: Person) -> Table:
    if (number := table.require_playing(person.id)) != claimant(table):
        raise Refused(Why.NOTHING_TO_CLAIM)
    return replace(table, ending=Ending.CLAIMED, claimed_by=number)


def _require_say(table: Table, person: Person, *, anyone: bool = False) -> None:
    """To kick or stop. At a refereed table, even a moderator may be a rival at the next one."""
    table.require_open()
    if table.refereed:
        raise Refused(Why.PLAYED_TO_THE_END)
    hosts = person.id == table.host_id and person.id in table.present
    if not (anyone or hosts or moderates(table, person)):
        raise Refused(Why.OWN_MATCH if person.moderator else Why.HOST_OR_MODERATOR)
