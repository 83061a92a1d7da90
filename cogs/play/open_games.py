"""The list of a person's open games, for `/eights hand` in a channel that has no table."""

from bot.languages import _
from bot.publishing.publisher import Publisher
from bot.routing.feature import Services
from bot.screens.layout import FELT, bold, panel, text
from bot.screens.names import names_of
from bot.screens.words import dotted, message_link
from bot.tables.refusals import Refused, Why
from bot.tables.table import Table
from bot.transport.request import Request

MOST_LISTED = 20  # so that the list fits in a message


async def show(services: Services, request: Request) -> None:
    """List the person's own games in this server, privately. Those on their turn come first."""
    user_id = request.person.id
    own = [live for live in services.tables if _is_theirs(live.table, request.guild_id, user_id)]
    if not own:
        raise Refused(Why.NO_TABLE)
    own.sort(key=lambda live: not _waits_for(live.table, user_id))
    lines = [_line(services.publishers.of(live), user_id) for live in own[:MOST_LISTED]]
    await request.reply(panel(text("### " + _("Your games"), *lines), colour=FELT))


def _is_theirs(table: Table, guild_id: int, user_id: int) -> bool:
    """Whether this is an open game in this server, which they are playing or may come back to."""
    if table.guild_id != guild_id or table.ending or table.channel_lost:
        return False
    seat = table.find(user_id)
    return seat is not None and not seat.attendance.out_for_good


def _waits_for(table: Table, user_id: int) -> bool:
    return table.on_turn is not None and table.on_turn.attended and table.on_turn.user_id == user_id


def _line(publisher: Publisher, user_id: int) -> str:
    """A link to the table, which Discord shows as its channel's name, and what it waits for."""
    table = publisher.live.table
    if not table.match:
        state = _("Not dealt yet")
    elif table.paused or table.thread_locked:
        state = _("Paused")
    elif table.match.hand.outcome:
        state = _("Between hands")
    elif _waits_for(table, user_id):
        state = bold(_("Your turn"))
    else:
        state = _("{name} to play", name=names_of(table.seats)[table.match.hand.turn])
    return dotted(message_link(table.guild_id, table.channel_id, publisher.table.message_id), state)
