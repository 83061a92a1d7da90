"""Sends each press to its handler. No discord.py view is ever stored, so every press comes here."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import discord

from bot.routing.boundary import serve
from bot.routing.feature import Feature, Services
from bot.routing.presses import Route, Unparsed, read_press
from bot.tables.refusals import Refused, Why
from bot.transport.request import Request

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Found(NamedTuple):
    feature: Feature
    route: Route
    arguments: Mapping[str, object]


class Router:
    def __init__(self, features: Iterable[Feature]) -> None:
        self._routes: dict[str, list[tuple[Feature, Route]]] = defaultdict(list)  # by action
        for feature in features:
            for route in feature.routes:
                self._routes[route.action].append((feature, route))

    async def route(self, services: Services, interaction: discord.Interaction) -> None:
        """Answer a button, menu or form. discord.py routes slash commands by itself."""
        if interaction.type in _PRESSES:
            await serve(services, interaction, self._handle_press, counted=False)

    def find(self, action: str, unparsed: Unparsed) -> Found | None:
        """The first route that fits a press, and the arguments for its handler."""
        for feature, route in self._routes.get(action, ()):
            arguments = route.arguments(unparsed)
            if arguments is not None:
                return Found(feature, route, arguments)
        return None

    async def _handle_press(self, services: Services, request: Request) -> None:
        """Call the press's handler, and count it towards flooding unless it is a valid move."""
        try:
            press, unparsed = read_press(request.interaction)
        except Refused:
            _count_towards_flooding(services, request)
            raise
        found = self.find(press.action, unparsed)
        is_move = found and found.route.is_move
        if not is_move:
            _count_towards_flooding(services, request)
        try:
            if not found:
                raise Refused(Why.UNKNOWN_BUTTON)
            await found.route.handler(found.feature.services, request, press, **found.arguments)
        except Refused as refused:
            if is_move:
                _count_towards_flooding(services, request)
            for feature in services.features:
                if await feature.show_refusal(request, press, refused):
                    return
            raise


def _count_towards_flooding(services: Services, request: Request) -> None:
    if not services.flood.allow(request.person.id):
        raise Refused(Why.TOO_FAST)
