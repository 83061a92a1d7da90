"""Who is mentioned about a change to a table, apart from whoever is on turn."""

from collections.abc import Callable, Iterator, Sequence

from bot.publishing.poster import Posted, Poster
from bot.publishing.retry import Job, LoopGroup
from bot.publishing.table_message import SavedPosts
from bot.screens import mentions
from bot.screens.layout import Mention
from bot.tables.live import LiveTable
from bot.tables.table import Table
from bot.tables.views import TableView
from bot.transport.tokens import MessageHandle

# After this long in a lobby, people may have stopped watching it.
LONG_LOBBY_SECONDS = 60

Wording = Callable[[TableView, Sequence[int]], Mention]
Announcement = tuple[Wording, list[int]]  # what to say, and the people to say it to

# A host can bring these about at will, by inviting, dealing and stopping, so they are limited.
CAUSED_BY_HOST = (mentions.invited, mentions.dealt, mentions.ended)


def announcements(before: Table, table: Table) -> Iterator[Announcement]:
    """Yield the mentions that a change calls for. Some may be to nobody."""
    if table.invited is not before.invited:
        newly_invited = sorted(table.invited - before.invited)
        yield mentions.invited, [user_id for user_id in newly_invited if not table.find(user_id)]
    if table.match and not before.match:
        waited_long = table.turn_began - table.opened_at > LONG_LOBBY_SECONDS
        if waited_long and len(table.present) > 1:
            yield mentions.dealt, table.present
    if before.thread_locked and not table.thread_locked and table.match:
        yield mentions.thread_unlocked, _still_seated(table)
    # Nobody watches a slow game between their turns, so it also mentions what they would miss.
    if table.terms.slow and before.match:
        if table.ending and not before.ending:
            yield mentions.ended, _still_seated(table)
        else:
            yield mentions.marked_away, _newly_away(before, table)


def _still_seated(table: Table) -> list[int]:
    return [seat.user_id for seat in table.seats if seat.user_id and not seat.attendance.gone]


def _newly_away(before: Table, table: Table) -> list[int]:
    away = [seat.user_id for seat in table.seats if seat.attendance.away]
    return [user_id for user_id in away if user_id and user_id in before.present]


class Invitations(Job[int]):
    """Deletes a lobby's invitations once it is dealt or closed, as they say to press its Join."""

    action = "delete an invitation"

    def __init__(
        self, live: LiveTable, poster: Poster, posts: SavedPosts, loops: LoopGroup
    ) -> None:
        self._live = live
        self._poster = poster
        self._posts = posts
        self._handles: dict[int, MessageHandle | None] = {}  # by message id
        self._loop = loops.add(self)

    def add(self, posted: Posted) -> None:
        self._handles[posted.message_id] = posted.handle
        self._posts.update(invitation_ids=(*self._posts.current.invitation_ids, posted.message_id))
        self._loop.refresh()  # the lobby may have ended while this was being posted

    def next_work(self) -> int | None:
        table = self._live.table
        if table.match or table.ending:
            return next(iter(self._posts.current.invitation_ids), None)
        return None

    async def attempt(self, message_id: int) -> None:
        await self._poster.delete(message_id, self._handles.pop(message_id, None))
        self._posts.update(invitation_ids=self._posts.current.invitation_ids[1:])
