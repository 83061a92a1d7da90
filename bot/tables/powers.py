"""Who may join, kick, stop and claim the win."""

from bot.tables import attendance, endings, stop_votes
from bot.tables.refusals import Refused, Why
from bot.tables.seats import Person
from bot.tables.table import Table


def moderates(table: Table, person: Person) -> bool:
    """Whether this person has a moderator's powers here. Nobody has in their own rated match."""
    took_part = table.find(person.id) is not None or table.shuts_out(person.id)
    if took_part and table.match and table.dealt_as_rated:
        return False
    return person.moderator


def require_host(table: Table, person: Person) -> None:
    """Refuse unless the table is still a lobby and this person is its host."""
    table.require_open()
    if table.match:
        raise Refused(Why.ALREADY_DEALT)
    if person.id != table.host_id:
        raise Refused(Why.HOST_ONLY)


def no_room(table: Table) -> Refused | None:
    """Why nobody new can sit down, or None if someone can."""
    players = len(table.seats) + len(table.queue)
    if not table.policy.newcomers:
        return Refused(Why.FIXED_SEATS)
    if players >= table.terms.most_players:
        return Refused(Why.TABLE_FULL, players=players)
    if table.match and not table.match.hand.outcome and table.match.sheet.last_hand:
        return Refused(Why.LAST_HAND)
    return None


def require_welcome(table: Table, user_id: int) -> None:
    """Refuse unless this person may take a new seat."""
    if table.shuts_out(user_id):
        raise Refused(Why.KICKED)
    if table.locked and user_id not in table.invited:
        raise Refused(Why.NOT_INVITED)
    if refused := no_room(table):
        raise refused


def require_kick(table: Table, person: Person, user_id: int) -> None:
    """Refuse unless `person` may kick that user.

    A moderator may kick anyone. Once cards are dealt, the host may kick only someone who is
    absent or in the queue.
    """
    _require_hosted(table)
    _require_host_or_moderator(table, person)
    seat = table.find(user_id)
    if not seat or seat.attendance.out_for_good:
        raise Refused(Why.NOT_AT_TABLE)
    if user_id == person.id:
        raise Refused(Why.KICKING_ONESELF)
    if table.match and not moderates(table, person):
        if seat.attended and seat not in table.queue:
            raise Refused(Why.NOT_AWAY)
        if seat.attendance.excused:
            raise Refused(Why.EXCUSED)


def anyone_may_stop(table: Table) -> bool:
    """Whether the table is paused, so that anyone who wants the channel may close it."""
    return table.paused and table.policy.hosted


def stop(table: Table, person: Person) -> Table:
    """Close the table if this person may do so alone. Otherwise ask the other players."""
    if table.stop_votes and person.id in table.present:
        return stop_votes.vote(table, person.id, agrees=True)
    _require_hosted(table)
    if moderates(table, person):
        return endings.stop(table)
    if anyone_may_stop(table):
        if table.counts:
            return endings.abandon(table)
        return endings.stop(table)
    _require_host_or_moderator(table, person)
    if not table.match:
        return endings.stop(table)
    return stop_votes.ask(table, person.id)


def claim(table: Table, person: Person) -> Table:
    """Take the win, for the one person who is left."""
    number = table.require_playing(person.id)
    if number != attendance.claimant(table):
        raise Refused(Why.NOTHING_TO_CLAIM)
    return endings.claim(table, number)


def _require_hosted(table: Table) -> None:
    """Refuse at a table that nobody may interfere with, not even a moderator."""
    table.require_open()
    if not table.policy.hosted:
        raise Refused(Why.PLAYED_TO_THE_END)


def _require_host_or_moderator(table: Table, person: Person) -> None:
    is_host = person.id == table.host_id and person.id in table.present
    if is_host or moderates(table, person):
        return
    if person.moderator:
        raise Refused(Why.OWN_MATCH)
    raise Refused(Why.HOST_OR_MODERATOR)
