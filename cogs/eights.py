"""`/eights` and its subcommands."""

from functools import partial

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.engine.rules import Preset
from bot.handlers import (
    card_words,
    daily,
    history,
    leaving,
    opening,
    records,
    rules,
    settings,
    table_commands,
)
from bot.handlers.boundary import serve
from bot.handlers.services import Services
from bot.handlers.start_options import StartOptions
from bot.handlers.tournaments.options import DEFAULT_TABLE_SIZE, TournamentOptions, days_like
from bot.handlers.tournaments.organising import organise
from bot.handlers.turn_times import turn_times
from bot.languages import N_, NC_
from bot.players.levels import Level
from bot.screens.tournaments.words import SYSTEM_NAMES
from bot.tournaments.tournament import SystemName

_PRESETS = [Choice(name=preset.value, value=preset.value) for preset in Preset]
_RULES = N_("Which rules to play by")
_HANDS = N_("How many hands a match lasts, from 1 to 20")
_TURN_TIME = N_("Time a turn, such as 90, 10 min or 2h")


class Eights(commands.GroupCog, group_name="eights", group_description=N_("Play Crazy Eights")):
    def __init__(self, services: Services) -> None:
        self.services = services

    @app_commands.command(description=N_("Open a table in this channel"))
    # NOTE: An option's name: lower case, with no spaces, and at most 32 letters.
    @app_commands.rename(
        rules=NC_("option", "rules"),
        target=NC_("option", "target"),
        computers=NC_("option", "computers"),
        level=NC_("option", "level"),
        turn_time=NC_("option", "turn-time"),
        hands=NC_("option", "hands"),
        rated=NC_("option", "rated"),
    )
    @app_commands.describe(
        rules=_RULES,
        target=N_("Points to win, up to 5,000; 0 plays one hand"),
        computers=N_("How many computer players, up to 6"),
        level=N_("How well the computers play"),
        turn_time=_TURN_TIME,
        hands=_HANDS,
        rated=N_("Whether the result counts for the leaderboard"),
    )
    @app_commands.choices(
        rules=_PRESETS, level=[Choice(name=level.value, value=level.value) for level in Level]
    )
    async def start(
        self,
        interaction: Interaction,
        rules: str | None = None,
        target: int | None = None,
        computers: int | None = None,
        level: str | None = None,
        turn_time: int | None = None,
        hands: int | None = None,
        rated: bool | None = None,
    ) -> None:
        options = StartOptions(
            rules=rules,
            level=level,
            target=target,
            hands=hands,
            turn_seconds=turn_time,
            computers=computers,
            rated=rated,
        )
        await serve(self.services, interaction, partial(opening.start, options=options))

    @app_commands.command(description=N_("Play today's deal: the same cards for everyone"))
    async def daily(self, interaction: Interaction) -> None:
        await serve(self.services, interaction, daily.command)

    @app_commands.command(description=N_("Show your cards"))
    @app_commands.rename(words=NC_("option", "words"))
    @app_commands.describe(words=N_("Write cards in words from now on, for a screen reader"))
    async def hand(self, interaction: Interaction, words: bool | None = None) -> None:
        if words is None:
            await serve(self.services, interaction, table_commands.hand)
        else:
            await serve(self.services, interaction, partial(card_words.choose, in_words=words))

    @app_commands.command(description=N_("Bring the table to the bottom of the channel"))
    async def table(self, interaction: Interaction) -> None:
        await serve(self.services, interaction, table_commands.repost)

    @app_commands.command(description=N_("Leave the game; a computer plays your cards"))
    async def leave(self, interaction: Interaction) -> None:
        await serve(self.services, interaction, leaving.command)

    @app_commands.command(description=N_("Remove a player from the game (host or moderator)"))
    @app_commands.rename(member=NC_("option", "member"))
    @app_commands.describe(member=N_("Who to remove"))
    async def kick(self, interaction: Interaction, member: discord.User) -> None:
        kick = partial(table_commands.kick, user_id=member.id, name=member.display_name)
        await serve(self.services, interaction, kick)

    @app_commands.command(description=N_("End the game early (host or moderator)"))
    async def stop(self, interaction: Interaction) -> None:
        await serve(self.services, interaction, table_commands.stop)

    @app_commands.command(description=N_("How to play"))
    async def rules(self, interaction: Interaction) -> None:
        await serve(self.services, interaction, rules.show)

    @app_commands.command(description=N_("This server's best players"))
    async def leaderboard(self, interaction: Interaction) -> None:
        await serve(self.services, interaction, records.first_board)

    @app_commands.command(description=N_("A player's rating and record"))
    @app_commands.describe(member=N_("Whose stats; yours if left out"))
    async def stats(self, interaction: Interaction, member: discord.User | None = None) -> None:
        who = member or interaction.user
        stats = partial(records.stats_of, user_id=who.id, name=who.display_name)
        await serve(self.services, interaction, stats)

    @app_commands.command(description=N_("Recent matches and their score sheets"))
    async def history(self, interaction: Interaction) -> None:
        await serve(self.services, interaction, history.show)

    @app_commands.command(
        description=N_("This server's rules, language and season (Manage Server)")
    )
    async def settings(self, interaction: Interaction) -> None:
        await serve(self.services, interaction, settings.show)

    @app_commands.command(
        name="forget-me", description=N_("Erase your id and name from my records")
    )
    async def forget_me(self, interaction: Interaction) -> None:
        await serve(self.services, interaction, records.ask_to_forget)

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
        weekly=NC_("option", "weekly"),
    )
    @app_commands.describe(
        rules=_RULES,
        table_size=N_("Players at a table, from 2 to 6"),
        hands=_HANDS,
        turn_time=_TURN_TIME,
        starts_in=N_("Minutes until it starts by itself"),
        system=N_("Knockout, or Swiss, in which everyone plays every round"),
        rounds=N_("How many rounds a Swiss has, from 2 to 7"),
        name=N_("What to call it"),
        day=N_("The day it starts, such as Friday"),
        time=N_("The time it starts, such as 20:00 or 8pm"),
        weekly=N_("Repeat it every week at the same time"),
    )
    @app_commands.choices(
        rules=_PRESETS,
        system=[Choice(name=words, value=name.value) for name, words in SYSTEM_NAMES.items()],
    )
    async def tournament(
        self,
        interaction: Interaction,
        rules: str | None = None,
        table_size: int = DEFAULT_TABLE_SIZE,
        hands: int | None = None,
        turn_time: int | None = None,
        starts_in: int | None = None,
        system: str = SystemName.KNOCKOUT.value,
        rounds: int | None = None,
        name: str | None = None,
        day: str | None = None,
        time: str | None = None,
        weekly: bool = False,
    ) -> None:
        options = TournamentOptions(
            table=StartOptions(rules=rules, hands=hands, turn_seconds=turn_time),
            table_size=table_size,
            minutes=starts_in,
            system_name=SystemName(system),
            rounds=rounds,
            name=name,
            day=day,
            time=time,
            weekly=weekly,
        )
        await serve(self.services, interaction, partial(organise, options=options))

    @tournament.autocomplete("day")
    async def suggest_days(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return [Choice(name=day, value=day) for day in days_like(typed, interaction.locale.value)]

    @start.autocomplete("turn_time")
    @tournament.autocomplete("turn_time")
    async def suggest_turn_times(self, interaction: Interaction, typed: str) -> list[Choice[int]]:
        offered = turn_times(str(typed), interaction.locale.value)
        return [Choice(name=words, value=seconds) for words, seconds in offered]
