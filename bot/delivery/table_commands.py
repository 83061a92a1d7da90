"""What the slash commands do to a channel's table."""

from bot.delivery.at_hand import open_hand
from bot.delivery.request import Request
from bot.delivery.venue import Venue
from bot.screens import confirmations
from bot.tables import seating


async def hand(venue: Venue, request: Request) -> None:
    await open_hand(venue.in_channel(request), request)


async def repost(venue: Venue, request: Request) -> None:
    await venue.in_channel(request).table.reply_with(request)


async def leave(venue: Venue, request: Request) -> None:
    table = await venue.in_channel(request).live.change(lambda t: seating.leave(t, request.person))
    seat_kept = table.seat_of(request.person.id) is not None and not table.ending
    await request.tell(confirmations.LEFT_MID_GAME if seat_kept else confirmations.LEFT)


async def kick(venue: Venue, request: Request, user_id: int, name: str) -> None:
    live = venue.in_channel(request).live
    await live.change(lambda table: seating.kick(table, request.person, user_id))
    await request.tell(confirmations.kicked(name))


async def stop(venue: Venue, request: Request) -> None:
    table = await venue.in_channel(request).live.change(lambda t: seating.stop(t, request.person))
    await request.tell(confirmations.STOPPED if table.ending else confirmations.STOP_ASKED)
