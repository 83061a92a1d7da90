"""What the slash commands do to a channel's table."""

from bot.handlers.hand import open_hand
from bot.handlers.services import Services
from bot.screens import confirmations
from bot.tables import powers, seating
from bot.transport.request import Request


async def hand(services: Services, request: Request) -> None:
    await open_hand(services.in_channel(request), request)


async def repost(services: Services, request: Request) -> None:
    await services.in_channel(request).table.reply_with(request)


async def kick(services: Services, request: Request, user_id: int, name: str) -> None:
    live = services.in_channel(request).live
    await live.change(lambda table: seating.kick(table, request.person, user_id))
    await request.tell(confirmations.kicked(name))


async def stop(services: Services, request: Request) -> None:
    """End the game, or start a vote on it if the others have to agree."""
    live = services.in_channel(request).live
    table = await live.change(lambda table: powers.stop(table, request.person))
    if table.ending:
        await request.tell(confirmations.stopped(scored=bool(live.placings)))
    else:
        await request.tell(confirmations.stop_asked())
