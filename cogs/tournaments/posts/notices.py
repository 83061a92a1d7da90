"""What a tournament does in its channel besides its message and its threads.

Each job is one of the publisher's loops, so the tournament stays saved until all are done. Each
waits for the tournament's message, so that it appears below that.
"""

from collections.abc import Callable
from functools import partial

from bot.languages import speaking
from bot.publishing.context import PublishingContext
from bot.publishing.poster import Poster
from bot.publishing.retry import Job, LoopGroup
from bot.publishing.single_mention import ping_role
from bot.screens.layout import Mention
from bot.tables.refusals import Refused
from cogs.tournaments.posts.champion_role import ChampionRoles
from cogs.tournaments.registry import TournamentRegistry
from cogs.tournaments.rules import timing
from cogs.tournaments.rules.tournament import Reminder, Tournament
from cogs.tournaments.screens import mentions

# Returns the tournament once its message is up to date, and until then None.
Shown = Callable[[], Tournament | None]

NEXT_WEEK_RETRY_SECONDS = 30
ROLE_RETRY_SECONDS = 300


class SignUpPing(Job[Tournament]):
    """Tells the server's role about a sign-up that someone has just opened."""

    action = "ping the server's role"

    def __init__(self, shown: Shown, context: PublishingContext) -> None:
        self._shown = shown
        self._context = context

    def next_work(self) -> Tournament | None:
        if self.finished:
            return None
        return self._shown()

    async def attempt(self, tournament: Tournament) -> None:
        self.finished = True
        compose = partial(mentions.sign_up_open, tournament)
        await ping_role(
            self._context, tournament.guild_id, tournament.channel_id, tournament.language, compose
        )


class RoleReminder(Job[Tournament]):
    """Tells the server's role on the day. If it was just pinged, this waits its turn."""

    action = "remind the server's role"

    def __init__(
        self,
        shown: Shown,
        registry: TournamentRegistry,
        context: PublishingContext,
        loops: LoopGroup,
    ) -> None:
        self._shown = shown
        self._registry = registry
        self._context = context
        self._loops = loops
        self._waiting = False

    def next_work(self) -> Tournament | None:
        tournament = self._shown()
        if not tournament or tournament.finish or self._waiting:
            return None
        return tournament if tournament.reminder is Reminder.ROLE_DUE else None

    async def attempt(self, tournament: Tournament) -> None:
        compose = partial(mentions.starting_soon, tournament)
        if await ping_role(
            self._context, tournament.guild_id, tournament.channel_id, tournament.language, compose
        ):
            await self._registry.change(tournament.id, timing.role_told)
        else:
            self._waiting = True
            self._context.tasks.later(ROLE_RETRY_SECONDS, self._try_again)

    async def _try_again(self) -> None:
        self._waiting = False
        self._loops.refresh()


class EntrantsReminder(Job[Tournament]):
    """Mentions the entrants about a new time or the coming start, and then saves that it has.

    If the bot is killed between the two, the nonce makes Discord drop the second copy.
    """

    action = "remind its entrants"

    def __init__(self, shown: Shown, registry: TournamentRegistry, poster: Poster) -> None:
        self._shown = shown
        self._registry = registry
        self._poster = poster

    def next_work(self) -> Tournament | None:
        tournament = self._shown()
        if not tournament or tournament.finish or tournament.bracket:
            return None
        return tournament if tournament.moved_at or tournament.reminder is Reminder.DUE else None

    async def attempt(self, tournament: Tournament) -> None:
        if moved_at := tournament.moved_at:
            await self._mention(tournament, mentions.moved, "moved", moved_at)
            await self._registry.change(tournament.id, partial(timing.move_told, moved_at=moved_at))
        else:
            await self._mention(tournament, mentions.reminder, "reminder", tournament.due_at)
            await self._registry.change(tournament.id, timing.reminder_sent)

    async def _mention(
        self, tournament: Tournament, compose: Callable[[Tournament], Mention], *occasion: object
    ) -> None:
        if tournament.entrants:
            with speaking(tournament.language):
                mention = compose(tournament)
            await self._poster.mention(mention, self._poster.nonce(*occasion))


class Crowning(Job[tuple[Tournament, int]]):
    """Gives the champion the server's role, and has the words for the mentions about that."""

    action = "move the champion's role"

    def __init__(self, shown: Shown, roles: ChampionRoles) -> None:
        self._shown = shown
        self._roles = roles
        self.role_problem: Mention | None = None

    def _won(self) -> tuple[Tournament, int] | None:
        """Return the tournament and its champion's id, unless they have been forgotten."""
        tournament = self._shown()
        if not tournament:
            return None
        champion = tournament.champion
        if not champion or champion.user_id < 0:
            return None
        return tournament, champion.user_id

    def mention(self) -> Mention | None:
        won = self._won()
        if not won:
            return None
        tournament, user_id = won
        with speaking(tournament.language):
            return mentions.crowning(user_id)

    def next_work(self) -> tuple[Tournament, int] | None:
        if self.finished:
            return None
        return self._won()

    async def attempt(self, won: tuple[Tournament, int]) -> None:
        tournament, user_id = won
        try:
            await self._roles.move_to(tournament.guild_id, user_id, tournament.language)
        except Refused as refused:
            with speaking(tournament.language):
                self.role_problem = mentions.role_not_given(refused)
        self.finished = True


class NextWeek(Job[Tournament]):
    """Opens next week's sign-up, once all else about this week's has been posted."""

    action = "open next week's sign-up"

    def __init__(
        self,
        shown: Shown,
        registry: TournamentRegistry,
        loops: LoopGroup,
        on_opened: Callable[[Tournament], None],
    ) -> None:
        self._shown = shown
        self._registry = registry
        self._on_opened = on_opened
        self._loops = loops

    def next_work(self) -> Tournament | None:
        tournament = self._shown()
        if not tournament or not tournament.owes_next_week:
            return None
        if self._loops.has_work_besides(self):
            return None
        return tournament

    async def attempt(self, finished: Tournament) -> None:
        if following := await self._registry.open_next_week(finished.id):
            self._on_opened(following)

    def seconds_to_retry(self, error: Exception, earlier_failures: int) -> float:
        """Never give up, because every later week depends on this one."""
        return NEXT_WEEK_RETRY_SECONDS
