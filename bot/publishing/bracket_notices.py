"""What a tournament does in its channel besides its message and its threads.

Each job is one of the publisher's loops, so the tournament stays saved until all are done. Each
waits for the tournament's message, so that it appears below that.
"""

from collections.abc import Callable
from functools import partial

from bot.languages import speaking
from bot.publishing.champion_role import ChampionRoles
from bot.publishing.context import PublishingContext
from bot.publishing.poster import Poster
from bot.publishing.retry import LoopGroup, RetryLoop
from bot.publishing.role_ping import ping_role
from bot.publishing.single_mention import SingleMention
from bot.screens.layout import Mention
from bot.screens.tournaments import mentions
from bot.tables.refusals import Refused
from bot.tournaments import timing
from bot.tournaments.registry import TournamentRegistry
from bot.tournaments.tournament import Reminder, Tournament

# Returns the tournament once its message is up to date, and until then None.
Shown = Callable[[], Tournament | None]

NEXT_WEEK_RETRY_SECONDS = 30


class SignUpPing:
    """Tells the server's role about a sign-up that has just opened."""

    def __init__(self, shown: Shown, context: PublishingContext, loops: LoopGroup) -> None:
        self._shown = shown
        self._context = context
        self._done = False
        RetryLoop(loops, "ping the server's role", self._next_work, self._ping)

    def _next_work(self) -> Tournament | None:
        if self._done:
            return None
        return self._shown()

    async def _ping(self, tournament: Tournament) -> None:
        self._done = True
        compose = partial(mentions.sign_up_open, tournament)
        await ping_role(
            self._context, tournament.guild_id, tournament.channel_id, tournament.language, compose
        )


class EntrantsReminder:
    """Mentions the entrants shortly before the start, and then saves that it has.

    If the bot is killed between the two, the nonce makes Discord drop the second copy.
    """

    def __init__(
        self, shown: Shown, registry: TournamentRegistry, poster: Poster, loops: LoopGroup
    ) -> None:
        self._shown = shown
        self._registry = registry
        self._poster = poster
        RetryLoop(loops, "remind its entrants", self._next_work, self._remind)

    def _next_work(self) -> Tournament | None:
        tournament = self._shown()
        if tournament and tournament.reminder is Reminder.DUE and not tournament.finish:
            return tournament
        return None

    async def _remind(self, tournament: Tournament) -> None:
        if tournament.entrants:
            with speaking(tournament.language):
                reminder = mentions.reminder(tournament)
            await self._poster.mention(reminder, self._poster.nonce("reminder"))
        await self._registry.change(tournament.id, timing.reminder_sent)


class Crowning:
    """Mentions the champion and gives them the server's role, or says why that cannot be done."""

    def __init__(
        self, shown: Shown, roles: ChampionRoles, poster: Poster, loops: LoopGroup
    ) -> None:
        self._shown = shown
        self._roles = roles
        self._role_done = False
        self._role_problem: Mention | None = None
        SingleMention(self._mention, poster.nonce("champion"), poster, loops)
        RetryLoop(loops, "move the champion's role", self._role_work, self._move_role)
        SingleMention(lambda: self._role_problem, poster.nonce("role"), poster, loops)

    def _won(self) -> tuple[Tournament, int] | None:
        """Return the tournament and its champion's id, unless they have been forgotten."""
        tournament = self._shown()
        if not tournament:
            return None
        champion = tournament.champion
        if not champion or champion.user_id < 0:
            return None
        return tournament, champion.user_id

    def _mention(self) -> Mention | None:
        won = self._won()
        if not won:
            return None
        tournament, user_id = won
        with speaking(tournament.language):
            return mentions.crowning(user_id)

    def _role_work(self) -> tuple[Tournament, int] | None:
        if self._role_done:
            return None
        return self._won()

    async def _move_role(self, won: tuple[Tournament, int]) -> None:
        tournament, user_id = won
        try:
            await self._roles.move_to(tournament.guild_id, user_id, tournament.language)
        except Refused as refused:
            with speaking(tournament.language):
                self._role_problem = mentions.role_not_given(refused)
        self._role_done = True


class NextWeek:
    """Opens next week's sign-up, once all else about this week's has been posted."""

    def __init__(
        self,
        shown: Shown,
        registry: TournamentRegistry,
        loops: LoopGroup,
        on_opened: Callable[[Tournament], None],
    ) -> None:
        """Make this after the publisher's other loops, so that a refresh starts those first."""
        self._shown = shown
        self._registry = registry
        self._on_opened = on_opened
        self._earlier_loops = list(loops.loops)
        RetryLoop(loops, "open next week's sign-up", self._next_work, self._open, _keep_trying)

    def _next_work(self) -> Tournament | None:
        tournament = self._shown()
        if not tournament or not tournament.owes_next_week:
            return None
        if any(loop.busy for loop in self._earlier_loops):
            return None
        return tournament

    async def _open(self, finished: Tournament) -> None:
        if following := await self._registry.open_next_week(finished.id):
            self._on_opened(following)


def _keep_trying(error: Exception, earlier_failures: int) -> float:
    """Never give up, because every later week depends on this one."""
    return NEXT_WEEK_RETRY_SECONDS
