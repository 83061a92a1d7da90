"""The one error boundary: whatever happens, a press or command gets an answer."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from bot.handlers.services import Services
from bot.languages import _, speaking
from bot.screens.refusals import BROKEN, DAMAGED, NOT_SAVED, NOT_SHOWN, RESTARTING, explain
from bot.store.schema import StoreError, StoreFault
from bot.tables import seating
from bot.tables.refusals import Refused, Why
from bot.transport.errors import FAILED, describe
from bot.transport.request import Request

log = logging.getLogger(__name__)

SLOW_SECONDS = 1.2  # of Discord's 3, which include the trips there and back

Handler = Callable[[Services, Request], Awaitable[object]]


async def serve(
    services: Services, interaction: discord.Interaction, handle: Handler, *, counted: bool = True
) -> None:
    """A request that is not `counted` towards flooding here must count itself if refused."""
    request = Request(services.api, interaction)
    with speaking(request.language):
        if not services.tasks.closing:
            await _serve(services, request, handle, counted)
            return
        with suppress(*FAILED):
            await request.tell(_(RESTARTING))


async def _serve(services: Services, request: Request, handle: Handler, counted: bool) -> None:
    services.tasks.include_this_task()
    channel_id = request.interaction.channel_id
    live = services.tables.in_channel(channel_id or 0)
    where = f"Table {live.table.id}" if live else f"Channel {channel_id}"
    services.lifecycle.hold_for(request)
    slow = services.tasks.later(SLOW_SECONDS, _hold_on, services, request)
    try:
        if words := await _attempt(services, request, handle, where, counted):
            await request.tell(words)
    except FAILED as error:
        log.warning("%s: could not answer: %s", where, describe(error))
    finally:
        slow.cancel()
        services.lifecycle.finish(request)


async def _attempt(
    services: Services, request: Request, handle: Handler, where: str, counted: bool
) -> str | None:
    """Gives what to tell the person, if it went wrong."""
    try:
        if counted and services.flood.too_many(request.person.id):
            raise Refused(Why.TOO_FAST)
        await _greet(services, request)
        await handle(services, request)
    except Refused as refused:
        return explain(refused)
    except StoreFault:
        return _(DAMAGED)  # the store has logged its cause
    except StoreError as error:
        log.warning("%s: the database failed: %s", where, error)
        return _(NOT_SAVED)
    except FAILED as error:
        if request.answered or not request.token.alive:
            raise
        log.warning("%s: a call failed: %s", where, describe(error))
        # Discord may object to what the answer holds, as AutoMod can to a name.
        return _(NOT_SHOWN)
    except Exception:
        log.exception("%s: a bug", where)
        return _(BROKEN)
    return None


async def _greet(services: Services, request: Request) -> None:
    """Any request in a table's channel wakes it, and brings a player's name up to date."""
    person = request.person
    if live := services.tables.in_channel(request.interaction.channel_id or 0):
        services.publishers.serving(request, live)
        if (seat := live.table.find(person.id)) and seat.name != person.name:
            await live.change(lambda table: seating.rename(table, person.id, person.name))


async def _hold_on(services: Services, request: Request) -> None:
    """A slow commit must not miss Discord's deadline, nor a slow answer hold up the table."""
    services.lifecycle.stop_holding(request)
    # If this fails, so will the answer, and that is logged.
    with suppress(*FAILED):
        await request.defer()
