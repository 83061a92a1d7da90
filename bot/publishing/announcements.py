"""Who is pinged about a change, apart from whoever is on turn."""

from collections.abc import Callable, Iterator, Sequence

from bot.screens import mentions
from bot.screens.layout import Mention
from bot.tables.seats import Presence
from bot.tables.table import Table
from bot.tables.views import TableView

LOBBY_PATIENCE_SECONDS = 60

Announcement = tuple[Callable[[TableView, Sequence[int]], Mention], list[int]]


def announcements(before: Table, table: Table) -> Iterator[Announcement]:
    if table.invited is not before.invited:
        yield (
            mentions.invited,
            sorted(n for n in table.invited - before.invited if not table.find(n)),
        )
    waited = table.turn_began - table.opened_at > LOBBY_PATIENCE_SECONDS
    if table.match and not before.match and waited and len(table.present) > 1:
        yield mentions.dealt, table.present
    if not table.terms.slow or not before.match:
        return
    if table.ending and not before.ending:
        yield mentions.ended, [s.user_id for s in table.seats if s.user_id and not s.gone]
    else:
        away = (s.user_id for s in table.seats if s.presence is Presence.AWAY)
        yield mentions.marked_away, [n for n in away if n and n in before.present]
