"""The one error boundary: whatever happens, a press or command gets an answer."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from bot.handlers.services import Services
from bot.screens.refusals import BROKEN, NOT_SAVED, NOT_SHOWN, RESTARTING, explain
from bot.store.schema import StoreError
from bot.tables.refusals import Refused, Why
from bot.transport.errors import FAILED, describe, may_pass
from bot.transport.request import Request

log = logging.getLogger(__name__)

SLOW_SECONDS = 1.2  # of Discord's 3, which include the trips there and back

Handler = Callable[[Services, Request], Awaitable[object]]


async def serve(
    services: Services, interaction: discord.Interaction, handle: Handler, *, counted: bool = True
) -> None:
    """A request that is not `counted` towards flooding here must count itself if refused."""
    request = Request(services.api, interaction)
    if services.tasks.closing:
        with suppress(*FAILED):
            await request.tell(RESTARTING)
        return
    services.tasks.include_this_task()
    live = services.tables.in_channel(interaction.channel_id or 0)
    where = f"Table {live.table.id}" if live else f"Channel {interaction.channel_id}"
    services.publishers.hold_for(request)
    if live:
        services.publishers.serving(request, live)
    slow = services.tasks.later(SLOW_SECONDS, _hold_on, services, request)
    try:
        if words := await _attempt(services, request, handle, where, counted):
            await request.tell(words)
    except FAILED as error:
        log.warning("%s: could not answer: %s", where, describe(error))
        if not request.answered and request.token.alive and not may_pass(error):
            # Discord objects to what the answer holds, as AutoMod may to a name.
            with suppress(*FAILED):
                await request.tell(NOT_SHOWN)
    finally:
        slow.cancel()
        services.publishers.release(request, done=True)


async def _attempt(
    services: Services, request: Request, handle: Handler, where: str, counted: bool
) -> str | None:
    """Gives what to tell the person, if it went wrong."""
    try:
        if counted and services.flood.too_many(request.person.id):
            raise Refused(Why.TOO_FAST)
        await handle(services, request)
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


async def _hold_on(services: Services, request: Request) -> None:
    """A slow commit must not miss Discord's deadline, nor a slow answer hold up the table."""
    services.publishers.release(request, done=False)
    # If this fails, so will the answer, and that is logged.
    with suppress(*FAILED):
        await request.defer()
