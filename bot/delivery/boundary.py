"""The one error boundary: whatever happens, a press or command gets an answer."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from bot.delivery.errors import FAILED, describe, may_pass
from bot.delivery.request import Request
from bot.delivery.venue import Venue
from bot.screens.refusals import BROKEN, NOT_SAVED, NOT_SHOWN, RESTARTING, explain
from bot.store.schema import StoreError
from bot.tables.refusals import Refused, Why

log = logging.getLogger(__name__)

SLOW_SECONDS = 1.2  # of Discord's 3, which include the trips there and back

Handler = Callable[[Venue, Request], Awaitable[object]]


async def serve(
    venue: Venue, interaction: discord.Interaction, handle: Handler, *, counted: bool = True
) -> None:
    """A request that is not `counted` towards flooding here must count itself if refused."""
    request = Request(interaction)
    if venue.chores.closing:
        with suppress(*FAILED):
            await request.tell(RESTARTING)
        return
    venue.chores.include_this_task()
    live = venue.room.in_channel(interaction.channel_id or 0)
    where = f"Table {live.table.id}" if live else f"Channel {interaction.channel_id}"
    if live:
        venue.serving(request, live)
    slow = venue.chores.later(SLOW_SECONDS, _hold_on, request)
    try:
        if words := await _attempt(venue, request, handle, where, counted):
            await request.tell(words)
    except FAILED as error:
        log.warning("%s: could not answer: %s", where, describe(error))
        if not request.answered and request.token.alive and not may_pass(error):
            # Discord objects to what the answer holds, as AutoMod may to a name.
            with suppress(*FAILED):
                await request.tell(NOT_SHOWN)
    finally:
        slow.cancel()
        request.publish()


async def _attempt(
    venue: Venue, request: Request, handle: Handler, where: str, counted: bool
) -> str | None:
    """Gives what to tell the person, if it went wrong."""
    try:
        if counted and venue.flood.too_many(request.person.id):
            raise Refused(Why.TOO_FAST)
        await handle(venue, request)
    except Refused as refused:
        return explain(refused)
    except StoreError as error:
        log.warning("%s: the database failed: %s", where, error)
        return NOT_SAVED
    except FAILED:
        raise
    except Exception:
        log.exception("%s: a bug", where)
        return BROKEN
    return None


async def _hold_on(request: Request) -> None:
    """A slow commit must not miss Discord's deadline, nor a slow answer hold up the table."""
    request.publish()
    # If this fails, so will the answer, and that is logged.
    with suppress(*FAILED):
        await request.defer()
