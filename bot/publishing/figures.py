"""Adding a graph to a message that has been sent.

A page always goes out first without its graph, and an edit adds it. So drawing delays no answer,
and whatever goes wrong leaves the page as it was.
"""

import logging
from functools import partial

from bot import graphs
from bot.languages import speaking
from bot.publishing.poster import Poster
from bot.publishing.public_message import PublicMessage
from bot.publishing.retry import Job
from bot.publishing.synced_message import Rendered
from bot.screens.figures import Figure, with_figure
from bot.screens.layout import Layout
from bot.screens.score_graph import score_figure
from bot.tables.live import LiveTable
from bot.transport.channels import Channel
from bot.transport.errors import FAILED, describe
from bot.transport.request import Request
from bot.transport.tokens import MessageHandle

log = logging.getLogger(__name__)


class Figures:
    def __init__(self) -> None:
        # The requests whose graphs are being drawn, by the id of the message that is to get one.
        self._drawing: dict[int, Request] = {}

    async def add(
        self, request: Request, handle: MessageHandle, page: Layout, figure: Figure | None
    ) -> None:
        """Add a figure, if there is one, to the page with which a request was just answered."""
        if not figure or not request.may_attach:
            return
        self._drawing[handle.message_id] = request
        png = await graphs.draw(figure.graph)
        if self._drawing.get(handle.message_id) is not request:
            return
        del self._drawing[handle.message_id]
        if png:
            await attach(handle.message_id, handle, request.channel, with_figure(page, figure), png)

    def cancel(self, message_id: int) -> None:
        """Drop a message's coming figure. Call this before turning the message to another page.

        The edit that adds the figure would otherwise bring the old page back.
        """
        self._drawing.pop(message_id, None)


async def attach(
    message_id: int, handle: MessageHandle | None, channel: Channel, layout: Layout, png: bytes
) -> None:
    """Edit a graph into a message, by token if one reaches it. A failure is only logged."""
    try:
        if handle and handle.token.alive:
            await handle.edit(layout, png)
        else:
            await channel.edit(message_id, layout, png)
    except FAILED as error:
        log.warning("Channel %s: could not attach a graph: %s", channel.id, describe(error))


class ScoreGraph(Job[int]):
    """Tries once for each version of the final page, since any other edit removes the graph."""

    action = "add a graph"

    def __init__(self, live: LiveTable, message: PublicMessage, poster: Poster) -> None:
        self._live = live
        self._message = message
        self._poster = poster
        self._tried: int | None = None  # the fingerprint of the layout that was last given a graph

    def next_work(self) -> int | None:
        """The fingerprint of the final page, if that is showing and has not been tried yet."""
        if not self._live.table.ending or not self._poster.may_attach or self._message.busy:
            return None
        if self._message.shown == self._tried:
            return None
        return self._message.shown

    async def attempt(self, page: int) -> None:
        self._tried = page
        with speaking(self._live.table.language):
            figure = score_figure(self._live.view)
        if not figure:
            return
        png = await graphs.draw(figure.graph)
        if png and self._message.shown == page:
            await self._message.write(partial(self._edit, figure, png))

    async def _edit(self, figure: Figure, png: bytes) -> Rendered | None:
        """Add the figure. The message is up to date with or without it, so a failure is dropped."""
        message = self._message
        handle, rendered = message.handle, message.current()
        if rendered.fingerprint != self._tried or not message.message_id:
            return None
        layout = with_figure(rendered.layout, figure)
        await attach(message.message_id, handle, self._poster.channel, layout, png)
        return rendered
