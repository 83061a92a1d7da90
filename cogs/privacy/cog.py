"""`/eights forget-me`, and the answers to its question."""

from discord import Interaction, app_commands

from bot.languages import N_
from bot.routing.boundary import serve
from bot.routing.feature import Feature
from bot.routing.presses import Route
from bot.screens.ids import Action
from bot.screens.layout import Component
from bot.screens.without_a_server import forget_button
from bot.transport.request import Request
from cogs.privacy import handlers

ROUTES = [
    Route(Action.FORGET, handlers.ask_to_forget, "ask"),
    Route(Action.FORGET, handlers.forget, "yes"),
    Route(Action.FORGET, handlers.cancel_forgetting, "no"),
]


class PrivacyCog(Feature):
    routes = ROUTES

    @app_commands.command(
        name="forget-me", description=N_("Erase your id and name from my records")
    )
    async def forget_me(self, interaction: Interaction) -> None:
        await serve(self.services, interaction, handlers.ask_to_forget)

    def board_buttons(self, request: Request) -> list[Component]:
        """A finished table leads to the leaderboard, and friends in a chat have no commands."""
        return [] if request.location.installed else [forget_button()]
