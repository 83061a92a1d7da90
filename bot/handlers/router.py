"""Sends each press to its handler. No discord.py view is ever stored, so every press comes here."""

from collections.abc import Mapping

import discord

from bot.handlers import hand, table
from bot.handlers.boundary import serve
from bot.handlers.presses import Press, Route, Unparsed, read_press
from bot.handlers.routes import MOVES, ON_A_HAND, ROUTES
from bot.handlers.services import Services
from bot.screens.ids import Action
from bot.tables.refusals import Refused, Why
from bot.transport.request import Request

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_ROUTES_BY_ACTION = {action: [r for r in ROUTES if r.action is action] for action in Action}


async def route(services: Services, interaction: discord.Interaction) -> None:
    """Answer a button, menu or form. Slash commands are left to `cogs/`."""
    if interaction.type in _PRESSES:
        await serve(services, interaction, _handle_press, counted=False)


def find_route(action: Action, unparsed: Unparsed) -> tuple[Route, Mapping[str, object]]:
    """The first route that fits a press, and the arguments for its handler."""
    for candidate in _ROUTES_BY_ACTION[action]:
        arguments = candidate.arguments(unparsed)
        if arguments is not None:
            return candidate, arguments
    raise Refused(Why.UNKNOWN_BUTTON)


async def _handle_press(services: Services, request: Request) -> None:
    """Call the press's handler, and count the press towards flooding unless it is a valid move."""
    try:
        press, unparsed = read_press(request.interaction)
    except Refused:
        _count_towards_flooding(services, request)
        raise
    if press.action not in MOVES:
        _count_towards_flooding(services, request)
    try:
        found, arguments = find_route(press.action, unparsed)
        await found.handler(services, request, press, **arguments)
    except Refused as refused:
        if press.action in MOVES:
            _count_towards_flooding(services, request)
        if _was_on_a_hand(request, press):
            await hand.show_refusal(services, request, press, refused)
        elif refused.why is Why.GAME_OVER and not request.channel.place.channel_calls:
            await table.show_how_it_ended(services, request, press)
        else:
            raise


def _was_on_a_hand(request: Request, press: Press) -> bool:
    """Whether the pressed message is a hand. The public table has some of the same buttons."""
    return press.action in ON_A_HAND and request.on_private


def _count_towards_flooding(services: Services, request: Request) -> None:
    if services.flood.too_many(request.person.id):
        raise Refused(Why.TOO_FAST)
