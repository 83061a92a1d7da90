"""A browser preview that keeps up with a game. SimCord's own is made for a still scene."""

import asyncio
from collections.abc import Mapping, Sequence
from typing import Any

import simcord
from simcord.preview import Preview
from simcord.preview._pages import _Page

from bot.demo.server import TickingServer


class LivePreview(Preview):
    """Shows what the bot does between clicks too, such as a computer's move."""

    def __init__(
        self,
        env: simcord.Env,
        channel: simcord.ChannelHandle,
        viewers: Sequence[simcord.MemberActor],
        locale: str,
        assets: Mapping[str, tuple[str, bytes]],
        port: int,
    ) -> None:
        super().__init__(
            env,
            channel,
            tuple(viewers),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale=locale,
            timezone="UTC",
            presentation_time=None,
            assets=assets,
            port=port,
        )
        self._server = TickingServer(self, port)
        # The lock keeps clicks and ticks apart. SimCord fails a click that overlaps a tick, and
        # its page then takes no more.
        self._lock = asyncio.Lock()
        self._calls_shown: dict[str, int] = {}  # by page
        self._pictures: dict[str, tuple[str, bytes, str]] = {}

    async def tick(self, seconds: float) -> None:
        """Move the clock on, and show what the bot did meanwhile."""
        self._catch_up()  # before waiting, so that a slow click can say that it is thinking
        async with self._lock:
            await self.env.advance_time(seconds)
            self._catch_up()

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self._lock:
            receipt = await super()._action(context_id, body)
            self._catch_up()
            return receipt

    def _catch_up(self) -> None:
        """Refresh the pages that are behind, and no others: a refresh voids a click on its way."""
        for page in tuple(self._pages.values()):
            if page.id in self._pages and self._calls_shown[page.id] < len(self.env.http_requests):
                self._publish(page, reason="refresh")

    def _publish(self, page: _Page, **why: Any) -> None:  # noqa: ANN401
        self._advance_presentation_time()  # countdowns are read against it
        super()._publish(page, **why)
        self._calls_shown[page.id] = len(self.env.http_requests)
        for asset in page.assets.values():
            if asset.digest:
                data = self._blobs[asset.digest].data
                self._pictures[asset.id] = asset.contentType, data, asset.filename

    async def _prepare_asset(
        self,
        context_id: str | None,
        asset_id: str,
        **how: Any,  # noqa: ANN401
    ) -> tuple[str, bytes, str]:
        """Serve a picture that was shown before from memory, and leave any other to SimCord.

        SimCord checks each picture in a new process, and refuses one that has left its message by
        then, as the top card often has. Our own pictures need no checking.
        """
        picture = self._pictures.get(asset_id)
        return picture or await super()._prepare_asset(context_id, asset_id, **how)
