"""The commands and buttons of the leaderboard, stats and history."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from functools import partial

import discord
from discord import Interaction, app_commands

from bot.languages import N_
from bot.routing.boundary import serve
from bot.routing.feature import Feature, Services
from bot.routing.presses import Route
from bot.routing.server_settings import show_more
from bot.screens.ids import Action
from bot.screens.layout import Component
from bot.store.servers import Server
from bot.transport.request import Request
from bot.transport.tokens import now
from cogs.records import seasons
from cogs.records.handlers import history, leaderboard, managing
from cogs.records.handlers.services import RecordsServices
from cogs.records.screens import RecordsAction
from cogs.records.screens.managing import new_season_button, season_length_menu
from cogs.records.season_clock import SeasonClock

_RANKING = "{measure} {period} {season}"

ROUTES = [
    # On a manager's settings
    Route(Action.SERVER, managing.put_on_boards, "list", all_picked="user_ids"),
    Route(Action.SERVER, managing.take_off_boards, "unlist", all_picked="user_ids"),
    Route(RecordsAction.SEASON, managing.ask_about_new_season, "ask"),
    Route(RecordsAction.SEASON, managing.start_new_season, "yes"),
    Route(RecordsAction.SEASON, managing.choose_season_length, "length", picked="{length}"),
    Route(RecordsAction.SEASON, show_more, "no"),
    # On the records
    Route(RecordsAction.BOARD, leaderboard.open_board, "open"),
    Route(RecordsAction.BOARD, leaderboard.show_board, "ranking", picked=_RANKING),
    Route(RecordsAction.BOARD, leaderboard.show_board, "season", picked=_RANKING),
    Route(RecordsAction.BOARD, leaderboard.show_board, _RANKING + " {_}"),
    Route(RecordsAction.BOARD, leaderboard.show_board, _RANKING),
    Route(
        RecordsAction.STATS,
        leaderboard.stats_in_season,
        "season",
        picked="{user_id} {season} {name}",
    ),
    Route(RecordsAction.STATS, leaderboard.stats_in_season, "season", picked="{user_id} {season}"),
    Route(RecordsAction.SHARE, leaderboard.share_stats, "stats"),
    Route(RecordsAction.SHARE, leaderboard.share_board, "board " + _RANKING),
    Route(RecordsAction.HISTORY, history.turn_to),
    Route(RecordsAction.SHEET, history.sheet, "{history_page}"),
    Route(RecordsAction.VOID, history.ask_to_void, "ask {history_page}"),
    Route(RecordsAction.VOID, history.void, "yes {history_page}"),
]


class RecordsCog(Feature):
    routes = ROUTES
    services: RecordsServices

    def __init__(self, services: Services) -> None:
        clock = SeasonClock(services.publishing)
        super().__init__(
            RecordsServices(**vars(services), voiding=defaultdict(asyncio.Lock), season_clock=clock)
        )

    @app_commands.command(description=N_("This server's best players"))
    async def leaderboard(self, interaction: Interaction) -> None:
        await serve(self.services, interaction, leaderboard.first_board)

    @app_commands.command(description=N_("A player's rating and record"))
    @app_commands.describe(member=N_("Whose stats; yours if left out"))
    async def stats(self, interaction: Interaction, member: discord.User | None = None) -> None:
        who = member or interaction.user
        stats = partial(leaderboard.stats_of, user_id=who.id, name=who.display_name)
        await serve(self.services, interaction, stats)

    @app_commands.command(description=N_("Recent matches and their score sheets"))
    async def history(self, interaction: Interaction) -> None:
        await serve(self.services, interaction, history.show)

    async def restore(self) -> None:
        # Before any table wakes, so that no result is counted in a season whose time is up.
        await seasons.turn_those_due(self.services.db, now())

    def wake(self, is_connected: Callable[[int], bool]) -> None:
        self.services.tasks.start(self.services.season_clock.ring())

    def settings_buttons(self, server: Server) -> list[Component]:
        return [new_season_button(server.season)]

    async def settings_menus(
        self, request: Request, server: Server, page: int
    ) -> list[Component | None]:
        calendar = await seasons.calendar_of(self.services.db, request.guild_id)
        listing = await managing.listing_menus(self.services, request, server, page)
        return [*season_length_menu(calendar), *listing]
