"""A tournament's one public message."""

import logging
from collections.abc import Callable

from bot.languages import speaking
from bot.publishing.posting import Poster
from bot.publishing.public_message import PublicMessage
from bot.screens.layout import Layout
from bot.screens.pictures import Pictures
from bot.screens.tournament import LiveHeat, TournamentView, crowning, tournament_screen
from bot.store import tournaments
from bot.store.schema import StoreError
from bot.tasks import Timer
from bot.tournaments.bracket import Heat
from bot.tournaments.registry import TournamentRegistry
from bot.tournaments.tournament import Tournament, call_off
from bot.transport.emoji import EmojiUploader

log = logging.getLogger(__name__)

SCORE_SECONDS = 2  # the scores of that long share an edit


class BracketMessage(PublicMessage[TournamentView]):
    def __init__(
        self,
        tournament: Tournament,
        registry: TournamentRegistry,
        poster: Poster,
        message_id: int | None,
        emoji: EmojiUploader,
        at_rest: Callable[[], None],
    ) -> None:
        super().__init__(poster, message_id, emoji, registry.context.tasks, at_rest)
        self.tournament = tournament
        self._registry = registry
        self._timer: Timer | None = None
        self._crowned = False
        # It has a bracket already only after a restart, which may have cut a move short.
        self.moving = bool(tournament.bracket)

    def changed(self, tournament: Tournament) -> None:
        """Note what a change calls for. Nothing is edited until the next refresh."""
        before, self.tournament = self.tournament, tournament
        self.moving |= (tournament.round, tournament.champion) != (before.round, before.champion)

    def refresh_soon(self) -> None:
        if not self._timer and self._behind():
            self._timer = self._tasks.later(SCORE_SECONDS, self._ring)

    async def _ring(self) -> None:
        self._timer = None
        self.refresh()

    async def _send(self) -> Layout | None:
        """The mention is part of the work, so the tournament stays saved until it has been made."""
        layout = await super()._send()
        if (champion := self.tournament.champion) and not self._crowned:
            with speaking(self._language):
                mention = crowning(champion.user_id)
            await self._poster.mention(mention, self._poster.nonce("champion"))
            self._crowned = True
        return layout

    async def _post(self) -> None:
        """The old id stays saved until that message is gone, so a restart repeats this very move.

        Discord then gives back the earlier post, so there is no telling what it shows.
        """
        old, handle = self.message_id, self.handle
        posted = await self._poster.post(self.layout(), self._poster.nonce("after", old))
        if old:
            await self._poster.delete(old, handle)
        if self.message_id == old:
            self.message_id = None
        self._take(*posted)

    async def _lose_channel(self) -> None:
        await self._registry.change(self.tournament.id, call_off)

    def _placed(self) -> None:
        self._tasks.start(self._save_message_id())

    async def _save_message_id(self) -> None:
        try:
            db = self._registry.context.db
            await tournaments.save_message_id(db, self.tournament.id, self.message_id)
        except StoreError as error:
            log.warning("%s: could not save a message's id: %s", self._poster.owner, error)

    @property
    def _language(self) -> str:
        return self.tournament.language

    def _view(self) -> TournamentView:
        heats = self.tournament.bracket.heats if self.tournament.bracket else ()
        return TournamentView(self.tournament, tuple(map(self._live_heat, heats)))

    def _live_heat(self, heat: Heat) -> LiveHeat | None:
        table = live.table if (live := self._registry.table_of(heat)) else None
        if not table or not table.match or table.channel_lost:
            return None
        return LiveHeat(table.channel_id, tuple(s.user_id for s in table.seats), table.match.sheet)

    def _render(self, view: TournamentView, pictures: Pictures) -> Layout:
        return tournament_screen(view)
