"""The list of a person's open games, for `/eights hand` in a channel that has no table."""

from bot.languages import _
from bot.routing.feature import Services
from bot.screens.layout import FELT, bold, panel, text
from bot.screens.names import names_of
from bot.screens.words import channel_link, dotted
from bot.tables.refusals import Refused, Why
from bot.tables.table import Table
from bot.transport.request import Request

MOST_LISTED = 20  # so that the list fits in a message


async def show(services: Services, request: Request) -> None:
    """List the person's own games in this server, privately. Those on their turn come first."""
    user_id = request.person.id
    tables = (live.table for live in services.tables)
    own = [table for table in tables if _is_theirs(table, request.guild_id, user_id)]
    if not own:
        raise Refused(Why.NO_TABLE)
    own.sort(key=lambda table: not _waits_for(table, user_id))
    lines = [dotted(channel_link(t.channel_id), _state(t, user_id)) for t in own[:MOST_LISTED]]
    await request.reply(panel(text("### " + _("Your games"), *lines), colour=FELT))


def _is_theirs(table: Table, guild_id: int, user_id: int) -> bool:
    """Whether this is an open game in this server, which they are playing or may come back to."""
    if table.guild_id != guild_id or table.ending or table.channel_lost:
        return False
    seat = table.find(user_id)
    return seat is not None and not seat.attendance.out_for_good


def _waits_for(table: Table, user_id: int) -> bool:
    return table.on_turn is not None and table.on_turn.attended and table.on_turn.user_id == user_id


def _state(table: Table, user_id: int) -> str:
    if not table.match:
        return _("Not dealt yet")
    if table.paused or table.thread_locked:
        return _("Paused")
    if table.match.hand.outcome:
        return _("Between hands")
    if _waits_for(table, user_id):
        return bold(_("Your turn"))
    return _("{name} to play", name=names_of(table.seats)[table.match.hand.turn])
