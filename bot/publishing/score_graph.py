"""Adding the graph of the scores to a table's message, once that shows how the match ended."""

from functools import partial

from bot import graphs
from bot.languages import speaking
from bot.publishing.figures import attach
from bot.publishing.poster import Poster
from bot.publishing.public_message import PublicMessage
from bot.publishing.renderer import Rendered
from bot.publishing.retry import LoopGroup, RetryLoop
from bot.screens.figures import Figure, with_figure
from bot.screens.score_graph import score_figure
from bot.tables.live import LiveTable


class ScoreGraph:
    """Tries once for each version of the final page, since any other edit removes the graph."""

    def __init__(
        self, live: LiveTable, message: PublicMessage, poster: Poster, loops: LoopGroup
    ) -> None:
        self._live = live
        self._message = message
        self._poster = poster
        self._tried: int | None = None  # the fingerprint of the layout that was last given a graph
        # The loop joins `loops`, which runs it at each of the table's refreshes.
        RetryLoop(loops, "add a graph", self._page_without_graph, self._add)

    def _page_without_graph(self) -> int | None:
        """The fingerprint of the final page, if that is showing and has not been tried yet."""
        synced = self._message.synced
        if not self._live.table.ending or not self._poster.may_attach or synced.busy:
            return None
        if synced.writes.shown == self._tried:
            return None
        return synced.writes.shown

    async def _add(self, page: int) -> None:
        self._tried = page
        with speaking(self._live.table.language):
            figure = score_figure(self._live.view)
        if not figure:
            return
        png = await graphs.draw(figure.graph)
        synced = self._message.synced
        if png and synced.writes.shown == page:
            await synced.writes.make(partial(self._edit, figure, png))

    async def _edit(self, figure: Figure, png: bytes) -> Rendered | None:
        """Add the figure. The message is up to date with or without it, so a failure is dropped."""
        message = self._message
        handle, rendered = message.synced.handle, message.synced.renderer.current()
        if rendered.fingerprint != self._tried or not message.message_id:
            return None
        layout = with_figure(rendered.layout, figure)
        await attach(message.message_id, handle, self._poster.channel, layout, png)
        return rendered
