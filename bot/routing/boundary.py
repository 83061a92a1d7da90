"""The one error boundary: whatever happens, a press or command gets an answer."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

import discord

from bot.languages import _, speaking
from bot.routing.feature import Services
from bot.screens.refusals import BROKEN, DAMAGED, NOT_SAVED, NOT_SHOWN, RESTARTING, explain
from bot.store import results
from bot.store.schema import StoreError, StoreFault
from bot.tables import seating
from bot.tables.refusals import Refused, Why
from bot.transport.errors import FAILED, ForcedPrivate, describe
from bot.transport.request import Request

log = logging.getLogger(__name__)

SLOW_SECONDS = 1.2  # Discord allows 3 s for an answer, and that includes both trips

AnyServices = TypeVar("AnyServices", bound=Services)
Handler = Callable[[AnyServices, Request], Awaitable[object]]


async def serve(
    services: AnyServices,
    interaction: discord.Interaction,
    handle: Handler[AnyServices],
    *,
    counted: bool = True,
) -> None:
    """Run a handler for one press or command, and tell the person if it goes wrong.

    A `counted` request counts towards its sender's flood limit. With `counted=False` the handler
    must do that counting itself, at least for the requests that it refuses.
    """
    request = Request(services.api, interaction)
    request.cards_in_words = services.card_words.chosen_by(request.person.id)
    with speaking(request.language, cards_in_words=request.cards_in_words):
        if services.tasks.closing:
            with suppress(*FAILED):
                await request.tell(_(RESTARTING))
        else:
            await _serve(services, request, handle, counted)


async def _serve(
    services: AnyServices, request: Request, handle: Handler[AnyServices], counted: bool
) -> None:
    services.tasks.include_this_task()
    where = _name_for_log(services, request)
    services.lifecycle.hold_for(request)
    slow_timer = services.tasks.later(SLOW_SECONDS, _defer_slow_request, services, request)
    try:
        problem = await _attempt(services, request, handle, where, counted)
        if problem:
            await request.tell(problem)
    except FAILED as error:
        log.warning("%s: could not answer: %s", where, describe(error))
        services.api.refused_answers.note_failure(error)
    finally:
        if request.answered:
            services.api.refused_answers.note_answer()
        slow_timer.cancel()
        services.lifecycle.finish(request)


def _name_for_log(services: Services, request: Request) -> str:
    channel_id = request.channel_id
    if live := services.tables.in_channel(channel_id):
        return f"Table {live.table.id}"
    return f"Channel {channel_id}"


async def _attempt(
    services: AnyServices, request: Request, handle: Handler[AnyServices], where: str, counted: bool
) -> str | None:
    """Run the handler. If it is refused or fails, return the words to tell the person."""
    try:
        if counted and not services.flood.allow(request.person.id):
            raise Refused(Why.TOO_FAST)
        await _wake_table_and_update_name(services, request)
        await handle(services, request)
    except Refused as refused:
        return explain(refused)
    except StoreFault:
        return _(DAMAGED)  # the store has logged its cause
    except StoreError as error:
        log.warning("%s: the database failed: %s", where, error)
        return _(NOT_SAVED)
    except ForcedPrivate:
        return None  # the message itself now says so
    except FAILED as error:
        if request.answered or not request.token.alive:
            raise
        log.warning("%s: a call failed: %s", where, describe(error))
        # Plain words may still get through, as when AutoMod objected to a name in the answer.
        return _(NOT_SHOWN)
    except Exception:
        log.exception("%s: a bug", where)
        return _(BROKEN)
    return None


async def _wake_table_and_update_name(services: Services, request: Request) -> None:
    """Wake the channel's table, and give the person their present name there and on the boards."""
    person = request.person
    if live := services.tables.in_channel(request.channel_id):
        services.publishers.serving(request, live)
        if seat := live.table.find(person.id):
            # The boards were given this name when the seat was, so a move need not look there.
            if seat.name == person.name:
                return
            await live.change(lambda table: seating.rename(table, person.id, person.name))
    await results.rename(services.db, request.guild_id, person.id, person.name)


async def _defer_slow_request(services: Services, request: Request) -> None:
    """Acknowledge a request that is taking long, and stop making the table's edits wait for it.

    Without this, a slow commit would miss Discord's deadline for an answer.
    """
    services.lifecycle.stop_holding(request)
    # Only the handler may let a table take the answer, since it must learn if that fails.
    request.skip_table()
    # A failure is not logged here, because the real answer will then fail and be logged.
    with suppress(*FAILED):
        await request.defer()
