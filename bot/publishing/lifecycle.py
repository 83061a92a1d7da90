"""When publishers refresh, and when they are let go. Tables and tournaments share these rules.

1. A change waits until the requests in its channel have their answers.
2. Its publisher is then refreshed, giving way to requests that still wait elsewhere.
3. After an outage, every publisher tries again whatever had failed.
4. Once a game is over and its last messages are sent, its publisher is let go.
"""

import asyncio
from collections.abc import Callable
from typing import Protocol

from bot.plumbing.tasks import BackgroundTasks
from bot.publishing.poster import Poster
from bot.publishing.retry import LoopGroup
from bot.transport.outages import OutageMonitor
from bot.transport.request import Request

# About how many passes of the event loop a press takes to reach its answer.
PASSES_TO_ANSWER = 8


class AnyPublisher(Protocol):
    """What the lifecycle needs from the publisher of a table or a tournament."""

    poster: Poster
    loops: LoopGroup

    @property
    def over(self) -> bool:
        """Whether what it publishes has ended."""

    def refresh(self) -> None:
        """Start to send whatever is out of date, and then call `let_go_if_finished`."""


class Lifecycle:
    def __init__(self, tasks: BackgroundTasks, outages: OutageMonitor) -> None:
        self._tasks = tasks
        self._outages = outages
        self._on_let_go: dict[AnyPublisher, Callable[[], None]] = {}
        self._holding: dict[int | None, set[Request]] = {}  # by channel
        self._refresh_after: dict[Request, set[AnyPublisher]] = {}
        self._refreshing = asyncio.Lock()
        outages.recovered.add(self._catch_up)

    def add(self, publisher: AnyPublisher, on_let_go: Callable[[], None]) -> None:
        """Look after a publisher until it has finished, and then call `on_let_go`."""
        self._on_let_go[publisher] = on_let_go

    def remove(self, publisher: AnyPublisher) -> None:
        """Forget a publisher that is being replaced, without calling its `on_let_go`."""
        del self._on_let_go[publisher]

    def hold_for(self, request: Request) -> None:
        """Make changes in the request's channel wait for its answer, which often saves an edit."""
        self._holding.setdefault(request.interaction.channel_id, set()).add(request)
        self._refresh_after[request] = set()

    def refresh_after(self, request: Request, publisher: AnyPublisher) -> None:
        """Refresh the publisher once the request has its answer, and keep it until then."""
        self._refresh_after[request].add(publisher)

    def stop_holding(self, request: Request) -> None:
        """Send the edits that were waiting for this request's answer.

        A slow request gets here twice, which costs nothing: only what is out of date is sent.
        """
        channel_id = request.interaction.channel_id
        if channel_id in self._holding:
            self._holding[channel_id].discard(request)
            if not self._holding[channel_id]:
                del self._holding[channel_id]
        for publisher in self._refresh_after.get(request, ()):
            publisher.poster.keep_token_and_posts(request)
            self._tasks.start(self._refresh_one_at_a_time(publisher))

    def finish(self, request: Request) -> None:
        """Stop holding for a request whose handler has returned, and forget it."""
        self.stop_holding(request)
        del self._refresh_after[request]

    def changed(self, publisher: AnyPublisher) -> None:
        """Refresh a publisher whose state has changed, as soon as no request holds its channel."""
        holding = self._holding.get(publisher.poster.channel.id)
        if not holding:
            self._tasks.start(self._refresh_one_at_a_time(publisher))
            return
        for request in holding:
            self.refresh_after(request, publisher)

    def let_go_if_finished(self, publisher: AnyPublisher) -> None:
        """Let go of a publisher whose game is over, if it has nothing more to send."""
        if not publisher.over or publisher.loops.busy:
            return
        # In an outage a loop may only have given up, and it will try again afterwards.
        if self._outages.down:
            return
        # An answer that is still on its way may fail, and leave a message to be edited.
        if any(publisher in publishers for publishers in self._refresh_after.values()):
            return
        if on_let_go := self._on_let_go.pop(publisher, None):
            on_let_go()

    async def _refresh_one_at_a_time(self, publisher: AnyPublisher) -> None:
        """Refresh one publisher at a time, and let waiting requests run first.

        Answers have a deadline and edits have none, which matters when the processor is busy.
        """
        async with self._refreshing:
            for _ in range(PASSES_TO_ANSWER):
                if not self._holding:
                    break
                await asyncio.sleep(0)
            publisher.refresh()

    def _catch_up(self) -> None:
        for publisher in list(self._on_let_go):
            publisher.loops.forget_failures()
            publisher.refresh()
