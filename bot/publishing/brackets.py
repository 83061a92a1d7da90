"""Every tournament's message and threads. It listens for changes."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.publishing.bracket_message import BracketMessage
from bot.publishing.heat_threads import HeatThreads
from bot.publishing.posting import Poster
from bot.publishing.publishers import Publishers
from bot.store import tournaments
from bot.tournaments.registry import TournamentRegistry
from bot.tournaments.tournament import Tournament
from bot.transport.api import Api
from bot.transport.channels import Channel
from bot.transport.emoji import EmojiUploader


class Brackets:
    def __init__(
        self, registry: TournamentRegistry, publishers: Publishers, api: Api, emoji: EmojiUploader
    ) -> None:
        self._registry = registry
        self._publishers = publishers
        self._api = api
        self._emoji = emoji
        self._shown: dict[int, tuple[BracketMessage, HeatThreads]] = {}
        self._saved: dict[int, int | None] = {}
        self._unanswered: list[int] = []  # a tournament's id for each request
        registry.changed.add(self._changed)
        registry.table_changed.add(self._table_changed)
        api.outages.recovered.add(self._catch_up)

    async def restore(self) -> None:
        self._saved = await tournaments.message_ids(self._registry.context.db)

    def message(self, tournament: Tournament) -> BracketMessage:
        return self._parts(tournament)[0]

    @contextmanager
    def answering(self, tournament_id: int) -> Iterator[None]:
        """Edits wait for the answer, which usually makes them needless."""
        self._unanswered.append(tournament_id)
        try:
            yield
        finally:
            self._unanswered.remove(tournament_id)
            self._refresh(tournament_id)

    def _parts(self, tournament: Tournament) -> tuple[BracketMessage, HeatThreads]:
        id_, registry = tournament.id, self._registry
        if id_ not in self._shown:
            channel = Channel(self._api, tournament.channel_id)
            poster = Poster(f"Tournament {id_}", channel, registry.context.tasks)
            message_id, refresh = self._saved.pop(id_, None), lambda: self._refresh(id_)
            self._shown[id_] = (
                BracketMessage(tournament, registry, poster, message_id, self._emoji, refresh),
                HeatThreads(id_, registry, poster, self._publishers, refresh),
            )
        return self._shown[id_]

    def _changed(self, tournament: Tournament) -> None:
        self.message(tournament).changed(tournament)
        self._refresh(tournament.id)

    def _table_changed(self, tournament: Tournament) -> None:
        message, threads = self._parts(tournament)
        threads.refresh()
        message.refresh_soon()

    def _refresh(self, tournament_id: int) -> None:
        if tournament_id not in self._shown or tournament_id in self._unanswered:
            return
        message, threads = self._shown[tournament_id]
        threads.refresh()
        message.refresh()
        if message.tournament.finish and not (
            message.busy or threads.busy or self._api.outages.down
        ):
            del self._shown[tournament_id]
            self._registry.context.tasks.start(self._registry.discard(message.tournament))

    def _catch_up(self) -> None:
        for tournament_id, (message, _threads) in list(self._shown.items()):
            message.forget_failures()
            self._refresh(tournament_id)
