"""Finding each tournament's publisher, and passing the tournament's changes on to it."""

from functools import partial

from bot.publishing.bracket_publisher import BracketPublisher
from bot.publishing.champion_role import ChampionRoles
from bot.publishing.context import PublishingContext
from bot.publishing.publishers import Publishers
from bot.store import tournaments
from bot.tournaments.registry import TournamentRegistry
from bot.tournaments.tournament import Tournament
from bot.transport.request import Request


class Brackets:
    def __init__(
        self,
        registry: TournamentRegistry,
        publishers: Publishers,
        roles: ChampionRoles,
        context: PublishingContext,
    ) -> None:
        self._registry = registry
        self._table_publishers = publishers
        self._roles = roles
        self._context = context
        self._publishers: dict[int, BracketPublisher] = {}
        self._restored: dict[int, int | None] = {}  # message ids, until there is a publisher
        registry.changed.add(self._on_change)
        registry.table_changed.add(self._on_table_change)

    async def restore(self) -> None:
        """Load where each tournament's message was before the restart."""
        self._restored = await tournaments.message_ids(self._context.db)

    def of(self, tournament: Tournament) -> BracketPublisher:
        """Return the tournament's publisher. The first call makes it."""
        if tournament.id not in self._publishers:
            message_id = self._restored.pop(tournament.id, None)
            publisher = BracketPublisher(
                tournament,
                message_id,
                self._registry,
                self._table_publishers,
                self._roles,
                self._context,
                self._post_next_week,
            )
            self._publishers[tournament.id] = publisher
            self._context.lifecycle.add(publisher, partial(self._discard, tournament.id))
        return self._publishers[tournament.id]

    def serving(self, request: Request, tournament: Tournament) -> BracketPublisher:
        """Return the publisher, and have it refreshed once the request has its answer."""
        publisher = self.of(tournament)
        self._context.lifecycle.refresh_after(request, publisher)
        return publisher

    def _on_change(self, tournament: Tournament) -> None:
        just_opened = tournament.id not in self._publishers and tournament.id not in self._restored
        publisher = self.of(tournament)
        publisher.note_change(tournament)
        if just_opened:
            # Whatever opened it posts it, and a refresh from here could post a second copy.
            publisher.announce_sign_up()
        else:
            self._context.lifecycle.changed(publisher)

    def _post_next_week(self, tournament: Tournament) -> None:
        self.of(tournament).refresh()

    def _on_table_change(self, tournament: Tournament) -> None:
        self.of(tournament).on_table_change()

    def _discard(self, tournament_id: int) -> None:
        publisher = self._publishers.pop(tournament_id)
        self._context.tasks.start(self._registry.discard(publisher.tournament))
