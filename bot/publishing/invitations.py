"""Deleting a lobby's invitations once it is dealt or closed, as they say to press its Join."""

from bot.publishing.poster import Posted, Poster
from bot.publishing.retry import LoopGroup, RetryLoop
from bot.publishing.saved_posts import SavedPosts
from bot.tables.live import LiveTable
from bot.transport.tokens import MessageHandle


class Invitations:
    def __init__(
        self, live: LiveTable, poster: Poster, posts: SavedPosts, loops: LoopGroup
    ) -> None:
        self._live = live
        self._poster = poster
        self._posts = posts
        self._handles: dict[int, MessageHandle | None] = {}  # by message id
        self._loop = RetryLoop(loops, "delete an invitation", self._next_outdated, self._delete)

    def add(self, posted: Posted) -> None:
        self._handles[posted.message_id] = posted.handle
        self._posts.update(invitation_ids=(*self._posts.current.invitation_ids, posted.message_id))
        self._loop.refresh()  # the lobby may have ended while this was being posted

    def _next_outdated(self) -> int | None:
        table = self._live.table
        if table.match or table.ending:
            return next(iter(self._posts.current.invitation_ids), None)
        return None

    async def _delete(self, message_id: int) -> None:
        await self._poster.delete(message_id, self._handles.pop(message_id, None))
        self._posts.update(invitation_ids=self._posts.current.invitation_ids[1:])
