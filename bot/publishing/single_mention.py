"""A mention that is posted once and never edited, such as an invitation."""

from collections.abc import Callable

from bot.events import Listeners
from bot.publishing.poster import Posted, Poster
from bot.publishing.retry import LoopGroup, RetryLoop, back_off
from bot.screens.layout import Mention
from bot.transport.errors import is_temporary


class SingleMention:
    """Posted at the first refresh of `loops` at which `compose` returns a mention."""

    def __init__(
        self, compose: Callable[[], Mention | None], nonce: str, poster: Poster, loops: LoopGroup
    ) -> None:
        self.posted: Listeners[Posted] = Listeners()
        self._compose = compose
        self._nonce = nonce
        self._poster = poster
        self._group = loops
        self._finished = False
        self._loop = RetryLoop(loops, "mention someone", self._next_work, self._post, self._policy)

    def _next_work(self) -> Mention | None:
        if self._finished:
            return None
        return self._compose()

    async def _post(self, mention: Mention) -> None:
        self.posted.notify(await self._poster.mention(mention, self._nonce))
        self._finish()

    def _policy(self, error: Exception, earlier_failures: int) -> float | None:
        """Back off as usual, but drop a refused mention so that it is not posted much later."""
        if not is_temporary(error):
            self._finish()
        return back_off(error, earlier_failures)

    def _finish(self) -> None:
        self._finished = True
        self._group.loops.remove(self._loop)
