"""Mentions that are posted once and never edited, such as an invitation or a role's ping."""

from collections.abc import Callable

from bot.languages import speaking
from bot.plumbing.events import Listeners
from bot.publishing.context import PublishingContext
from bot.publishing.poster import Posted, Poster
from bot.publishing.retry import Job, LoopGroup, log_failure
from bot.screens.layout import Mention
from bot.store import servers
from bot.store.schema import StoreError
from bot.transport.errors import is_temporary
from bot.transport.tokens import now


class SingleMention(Job[Mention]):
    """Posted at the first refresh at which `compose` returns a mention."""

    action = "mention someone"

    def __init__(self, compose: Callable[[], Mention | None], nonce: str, poster: Poster) -> None:
        self.posted: Listeners[Posted] = Listeners()
        self._compose = compose
        self._nonce = nonce
        self._poster = poster

    def next_work(self) -> Mention | None:
        if self.finished:
            return None
        return self._compose()

    async def attempt(self, mention: Mention) -> None:
        self.posted.notify(await self._poster.mention(mention, self._nonce))
        self.finished = True

    def seconds_to_retry(self, error: Exception, earlier_failures: int) -> float | None:
        """Back off as usual, but drop a refused mention so that it is not posted much later."""
        if not is_temporary(error):
            self.finished = True
        return super().seconds_to_retry(error, earlier_failures)


async def ping_role(
    context: PublishingContext,
    guild_id: int,
    channel_id: int,
    language: str,
    compose: Callable[[int], Mention],
) -> bool:
    """Post what `compose` makes of the role's id, if the server has chosen a role.

    Return False if it cannot be done yet, as when the role was just pinged.
    """
    owner, pinged_at = f"Server {guild_id}", now()
    try:
        role_id = (await servers.load(context.db, guild_id)).ping_role
        if not role_id:
            return True
        if not await servers.claim_ping(context.db, guild_id, pinged_at):
            return False
    except StoreError as error:
        log_failure(owner, "ping its role", error)
        return False
    with speaking(language):
        mention = compose(role_id)
    poster = Poster(owner, context.find_channel(channel_id))
    loops = LoopGroup(owner, context.tasks, on_stop=lambda: None)
    loops.add(SingleMention(lambda: mention, poster.nonce("role", pinged_at), poster))
    loops.refresh()
    return True
