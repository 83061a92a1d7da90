"""Adding a graph to a message that has been sent.

A page always goes out first without its graph, and an edit adds it. So plotting delays no answer,
and whatever goes wrong leaves the page as it was.
"""

import logging
from collections.abc import Awaitable

from bot.graphs.plotter import Plotter
from bot.screens.figures import Figure, with_figure
from bot.screens.layout import Layout
from bot.transport.errors import FAILED, describe
from bot.transport.request import Request
from bot.transport.tokens import MessageHandle

log = logging.getLogger(__name__)


class Figures:
    def __init__(self, plotter: Plotter) -> None:
        self._plotter = plotter
        # For each message whose graph is being plotted, the request that last changed it.
        self._newest: dict[int, Request] = {}

    async def add(
        self, request: Request, handle: MessageHandle, page: Layout, figure: Figure | None
    ) -> None:
        """Add a figure to the page with which a request was just answered.

        If the reader turns to another page meanwhile, the figure is dropped. A page with no figure
        must be passed too, so that this is noticed.
        """
        self._newest[handle.message_id] = request
        png = None
        try:
            if figure and request.may_attach:
                png = await self._plotter.plot(figure.graph)
        finally:
            still_shown = self._newest.get(handle.message_id) is request
            if still_shown:
                del self._newest[handle.message_id]
        if figure and png and still_shown:
            layout = with_figure(page, figure)
            if handle.token.alive:
                await attach(handle.edit(layout, png))
            else:
                await attach(request.channel.edit(handle.message_id, layout, png))


async def attach(edit: Awaitable[None]) -> None:
    """Make an edit that adds a graph. A failure is only logged."""
    try:
        await edit
    except FAILED as error:
        log.warning("Could not attach a graph: %s", describe(error))
