"""`/eights tournament`, its buttons, and what it adds to other pages."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import discord
from aiosqlite import Connection
from discord import Interaction, app_commands
from discord.app_commands import Choice

from bot.languages import N_, NC_, language_for, speaking
from bot.routing.boundary import serve
from bot.routing.feature import Afterwards, Feature, Services
from bot.routing.presses import Route
from bot.routing.start_options import (
    HANDS_HELP,
    PRESET_CHOICES,
    RULES_HELP,
    TURN_TIME_HELP,
    StartOptions,
)
from bot.routing.turn_times import read_turn_time, turn_times
from bot.screens.ids import Action
from bot.screens.layout import Component
from bot.store import servers
from bot.store.servers import Server
from bot.tables.terms import SavedRules
from bot.tables.views import Verdict
from bot.transport.request import Request
from bot.transport.tokens import now
from cogs.tournaments.handlers import editing, presses, records, settings, suggestions
from cogs.tournaments.handlers.organising import DEFAULT_TABLE_SIZE, TournamentOptions, organise
from cogs.tournaments.handlers.services import TournamentServices
from cogs.tournaments.posts.champion_role import ChampionRoles
from cogs.tournaments.posts.publisher import Brackets
from cogs.tournaments.registry import TournamentRegistry
from cogs.tournaments.rules import zones
from cogs.tournaments.rules.rounds import call_off
from cogs.tournaments.rules.schedule import local_time
from cogs.tournaments.rules.tournament import Finish, SystemName
from cogs.tournaments.screens import TournamentAction
from cogs.tournaments.screens.past import record_buttons, titles_line
from cogs.tournaments.screens.settings import forgotten_but_for_role, nights_button, organisers_menu
from cogs.tournaments.screens.words import SYSTEM_NAMES
from cogs.tournaments.store import finished, role_holders

ROUTES = [
    # On the question whether to leave for good
    Route(TournamentAction.TOURNAMENT, presses.withdraw, "withdraw"),
    # On a manager's settings
    Route(Action.SERVER, settings.choose_organisers, "organisers", all_picked="role_ids"),
    # On a tournament
    Route(TournamentAction.TOURNAMENT, presses.join, "join"),
    Route(TournamentAction.TOURNAMENT, presses.join_every_week, "every-week"),
    Route(TournamentAction.TOURNAMENT, presses.leave, "leave"),
    Route(TournamentAction.TOURNAMENT, presses.start, "start"),
    Route(TournamentAction.TOURNAMENT, editing.ask, "edit"),
    Route(TournamentAction.TOURNAMENT, editing.edit, "edited", all_picked="answers"),
    Route(TournamentAction.TOURNAMENT, presses.cancel, "cancel"),
    Route(TournamentAction.TOURNAMENT, presses.confirm_cancel, "call-off"),
    Route(TournamentAction.TOURNAMENT, presses.skip_week, "skip"),
    Route(TournamentAction.TOURNAMENT, presses.keep, "keep"),
    Route(TournamentAction.TOURNAMENT, presses.ask_whom_to_remove, "remove"),
    Route(TournamentAction.TOURNAMENT, presses.remove, "remove", picked="{user_id}"),
    Route(TournamentAction.TOURNAMENT, presses.side_table, "side-table"),
    # On the records of tournaments
    Route(TournamentAction.TOURNAMENT, records.open_standings, "standings"),
    Route(TournamentAction.TOURNAMENT, records.show_round, "round {shown}"),
    Route(TournamentAction.TOURNAMENT, records.show_round, "round", picked="{shown}"),
    Route(TournamentAction.PAST_TOURNAMENTS, records.show_past),
    Route(TournamentAction.CHAMPIONS, records.show_champions),
    # On the settings for game nights
    Route(TournamentAction.NIGHTS, settings.show),
    Route(TournamentAction.NIGHTS, settings.switch_champion_role, "champion {on}"),
    Route(TournamentAction.NIGHTS, settings.choose_ping_role, "ping", all_picked="role_ids"),
    Route(TournamentAction.TIME_ZONE, settings.show_zones),
    Route(TournamentAction.TIME_ZONE, settings.choose_zone, "pick", picked="{zone}"),
    Route(TournamentAction.TIME_ZONE, settings.ask_for_city, "ask"),
    Route(TournamentAction.TIME_ZONE, settings.search_zones, "search", picked="{typed}"),
]


class TournamentsCog(Feature):
    routes = ROUTES
    services: TournamentServices

    def __init__(self, services: Services) -> None:
        self._tournaments = TournamentRegistry(services.tables)
        roles = ChampionRoles(services.db, services.api)
        brackets = Brackets(self._tournaments, services.publishers, roles, services.publishing)
        super().__init__(
            TournamentServices(
                **vars(services),
                tournaments=self._tournaments,
                brackets=brackets,
                champion_roles=roles,
            )
        )

    @app_commands.command(
        description=N_("Run a tournament or a weekly game night for 4 to 64 people")
    )
    @app_commands.rename(
        table_size=NC_("option", "table-size"),
        turn_time="turn-time",
        starts_in=NC_("option", "starts-in"),
        system=NC_("option", "format"),
        rounds=NC_("option", "rounds"),
        name=NC_("option", "name"),
        day=NC_("option", "day"),
        time=NC_("option", "time"),
        time_zone=NC_("option", "time-zone"),
        weekly=NC_("option", "weekly"),
    )
    @app_commands.describe(
        rules=RULES_HELP,
        table_size=N_("Players at a table, from 2 to 6"),
        hands=HANDS_HELP,
        turn_time=TURN_TIME_HELP,
        starts_in=N_("Minutes until it starts by itself"),
        system=N_("Knockout, or Swiss, in which everyone plays every round"),
        rounds=N_("How many rounds a Swiss has, from 2 to 7"),
        name=N_("What to call it"),
        day=N_("The day it starts, such as Friday or 8 Jan"),
        time=N_("The time it starts, such as 20:00 or 8pm"),
        time_zone=N_("Your city or country, for the time of day"),
        weekly=N_("Repeat it every week at the same time"),
    )
    @app_commands.choices(
        rules=PRESET_CHOICES,
        system=[Choice(name=words, value=name.value) for name, words in SYSTEM_NAMES.items()],
    )
    async def tournament(
        self,
        interaction: Interaction,
        rules: str | None = None,
        table_size: int = DEFAULT_TABLE_SIZE,
        hands: int | None = None,
        turn_time: str | None = None,
        starts_in: int | None = None,
        system: str = SystemName.KNOCKOUT.value,
        rounds: int | None = None,
        name: str | None = None,
        day: str | None = None,
        time: str | None = None,
        time_zone: str | None = None,
        weekly: bool = False,
    ) -> None:
        options = TournamentOptions(
            table=StartOptions(
                rules=rules,
                hands=hands,
                turn_seconds=read_turn_time(turn_time, interaction.locale.value),
            ),
            table_size=table_size,
            minutes=starts_in,
            system_name=SystemName(system),
            rounds=rounds,
            name=name,
            day=day,
            time=time,
            weekly=weekly,
            time_zone=time_zone,
            locale=interaction.locale.value,
        )
        await serve(self.services, interaction, partial(organise, options=options))

    @tournament.autocomplete("day")
    async def suggest_days(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        with speaking(language_for(interaction.locale.value)):
            today = local_time(now(), await self._zone_so_far(interaction) or "UTC").date()
            return _choices(suggestions.for_day(typed, today, interaction.locale.value))

    @tournament.autocomplete("time")
    async def suggest_times(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        day, locale = interaction.namespace.day or "", interaction.locale.value
        with speaking(language_for(locale)):
            zone = await self._zone_so_far(interaction)
            return _choices(suggestions.for_time(typed, day, zone, locale, now()))

    @tournament.autocomplete("time_zone")
    async def suggest_zones(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        with speaking(language_for(interaction.locale.value)):
            return _choices(await asyncio.to_thread(suggestions.for_zone, typed, now()))

    async def _zone_so_far(self, interaction: Interaction) -> str | None:
        """Return the time zone of a command that is still being typed."""
        if typed := getattr(interaction.namespace, "time-zone"):
            return await asyncio.to_thread(zones.certain, typed, now())
        return (await servers.load(self.services.db, interaction.guild_id or 0)).time_zone

    @tournament.autocomplete("turn_time")
    async def suggest_turn_times(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return turn_times(typed, interaction.locale.value)

    @Feature.listener()
    async def on_guild_channel_update(
        self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel
    ) -> None:
        self.services.brackets.on_channel_change(after.id)

    @Feature.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._tournaments.vacate(lambda each: each.channel_id == channel.id)

    @Feature.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._tournaments.vacate(lambda each: each.guild_id == guild.id)

    async def restore(self) -> None:
        await self._tournaments.restore()
        await self.services.brackets.restore()

    def wake(self, is_connected: Callable[[int], bool]) -> None:
        for tournament in self._tournaments:
            if is_connected(tournament.guild_id):
                self._tournaments.wake(tournament)
        self.services.tasks.start(self.services.champion_roles.catch_up())

    async def forget_person(self, user_id: int, anonymous_id: int) -> Afterwards:
        await self._tournaments.forget(user_id, anonymous_id)
        held = await role_holders.held_by(self.services.db, user_id)

        async def take_back_roles() -> str | None:
            if await self.services.champion_roles.take_from_forgotten(held):
                return None
            return forgotten_but_for_role()

        return take_back_roles

    async def erase_person(self, sql: Connection, user_id: int, anonymous_id: int) -> None:
        await finished.forget_person(sql, user_id, anonymous_id)
        await role_holders.forget_person(sql, user_id)

    async def forget_server(self, guild_id: int) -> bool:
        still_open = self._tournaments.in_server(guild_id)
        for each in still_open:
            await self._tournaments.change(each.id, partial(call_off, finish=Finish.CANCELLED))
        return bool(still_open)

    def settings_buttons(self, server: Server) -> list[Component]:
        return [nights_button()]

    async def settings_menus(
        self, request: Request, server: Server, page: int
    ) -> list[Component | None]:
        return organisers_menu(server)

    def board_buttons(self, request: Request) -> list[Component]:
        return record_buttons()

    async def stats_lines(self, guild_id: int, user_id: int) -> list[str]:
        titles = await finished.count_titles(self.services.db, guild_id, user_id)
        return [titles_line(titles)] if titles else []

    def verdict(self, match_id: int) -> Verdict | None:
        return self._tournaments.verdict(match_id)

    async def kick_from_sign_up(self, request: Request, user_id: int) -> bool:
        return await presses.kick(self.services, request, user_id)

    async def correct_rule_names(self, guild_id: int, saved: list[SavedRules]) -> None:
        for each in self._tournaments.in_server(guild_id):
            if each.terms.truly_named(saved) != each.terms:
                await self._tournaments.change(
                    each.id, lambda t: replace(t, terms=t.terms.truly_named(saved))
                )

    async def change_language(self, guild_id: int, language: str) -> None:
        for each in self._tournaments.in_server(guild_id):
            await self._tournaments.change(each.id, lambda t: replace(t, language=language))


def _choices(offers: dict[str, str]) -> list[Choice[str]]:
    """Make suggestions, whose words and values Discord limits to 100 characters."""
    return [Choice(name=words[:100], value=value[:100]) for words, value in offers.items()]
