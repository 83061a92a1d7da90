"""Telling the role that a server has named when a sign-up or a public lobby opens."""

from collections.abc import Callable

from bot.languages import speaking
from bot.publishing.context import PublishingContext
from bot.publishing.poster import Poster
from bot.publishing.retry import LoopGroup, log_failure
from bot.publishing.single_mention import SingleMention
from bot.screens.layout import Mention
from bot.store import roles, servers
from bot.store.schema import StoreError
from bot.transport.tokens import now


async def ping_role(
    context: PublishingContext,
    guild_id: int,
    channel_id: int,
    language: str,
    compose: Callable[[int], Mention],
) -> None:
    """Post what `compose` makes of the role's id, unless there is no role or it was just pinged."""
    owner, pinged_at = f"Server {guild_id}", now()
    try:
        role_id = (await servers.load(context.db, guild_id)).ping_role
        if not role_id or not await roles.claim_ping(context.db, guild_id, pinged_at):
            return
    except StoreError as error:
        log_failure(owner, "ping its role", error)
        return
    with speaking(language):
        mention = compose(role_id)
    poster = Poster(owner, context.find_channel(channel_id))
    loops = LoopGroup(owner, context.tasks, on_stop=lambda: None)
    SingleMention(lambda: mention, poster.nonce("role", pinged_at), poster, loops)
    loops.refresh()
