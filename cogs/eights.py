"""`/eights` and its subcommands."""

from functools import partial

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.engine.rules import MAX_PLAYERS, MAX_TARGET, Preset
from bot.handlers import opening, options, records, table_commands
from bot.handlers.boundary import serve
from bot.handlers.services import Services
from bot.players.levels import Level
from bot.screens.setup import turn_times


class Eights(commands.GroupCog, group_name="eights", group_description="Play Crazy Eights"):
    def __init__(self, services: Services) -> None:
        self.services = services

    @app_commands.command(description="Open a table in this channel")
    @app_commands.rename(turn_time="turn-time")
    @app_commands.describe(
        rules="Which rules to play by",
        target=f"Points to win, up to {MAX_TARGET:,}; 0 plays one hand",
        computers=f"How many computer players, up to {MAX_PLAYERS - 1}",
        level="How well the computers play",
        turn_time="Seconds a turn, from 30 s to 24 h",
    )
    @app_commands.choices(
        rules=[Choice(name=preset.value, value=preset.value) for preset in Preset],
        level=[Choice(name=level.value, value=level.value) for level in Level],
    )
    async def start(
        self,
        interaction: Interaction,
        rules: str | None = None,
        target: int | None = None,
        computers: int | None = None,
        level: str | None = None,
        turn_time: int | None = None,
    ) -> None:
        start = partial(
            opening.start,
            preset=Preset(rules) if rules else None,
            target=target,
            computers=computers,
            level=Level(level) if level else None,
            turn_seconds=turn_time,
        )
        await serve(self.services, interaction, start)

    @start.autocomplete("turn_time")
    async def suggest_turn_times(self, interaction: Interaction, typed: str) -> list[Choice[int]]:
        return [Choice(name=words, value=seconds) for words, seconds in turn_times(str(typed))]

    @app_commands.command(description="Show your cards")
    async def hand(self, interaction: Interaction) -> None:
        await serve(self.services, interaction, table_commands.hand)

    @app_commands.command(description="Bring the table to the bottom of the channel")
    async def table(self, interaction: Interaction) -> None:
        await serve(self.services, interaction, table_commands.repost)

    @app_commands.command(description="Leave the game; a computer plays your cards")
    async def leave(self, interaction: Interaction) -> None:
        await serve(self.services, interaction, table_commands.leave)

    @app_commands.command(description="Remove a player from the game (host or moderator)")
    @app_commands.describe(member="Who to remove")
    async def kick(self, interaction: Interaction, member: discord.User) -> None:
        kick = partial(table_commands.kick, user_id=member.id, name=member.display_name)
        await serve(self.services, interaction, kick)

    @app_commands.command(description="End the game unscored (host or moderator)")
    async def stop(self, interaction: Interaction) -> None:
        await serve(self.services, interaction, table_commands.stop)

    @app_commands.command(description="How to play")
    async def rules(self, interaction: Interaction) -> None:
        await serve(self.services, interaction, options.rules)

    @app_commands.command(description="This server's best players")
    async def leaderboard(self, interaction: Interaction) -> None:
        await serve(self.services, interaction, records.first_board)

    @app_commands.command(description="A player's rating and record")
    @app_commands.describe(member="Whose stats; yours if left out")
    async def stats(self, interaction: Interaction, member: discord.User | None = None) -> None:
        who = member or interaction.user
        stats = partial(records.stats_of, user_id=who.id, name=who.display_name)
        await serve(self.services, interaction, stats)

    @app_commands.command(description="Recent matches and their score sheets")
    async def history(self, interaction: Interaction) -> None:
        await serve(self.services, interaction, records.history)

    @app_commands.command(description="This server's default rules and season (Manage Server)")
    async def settings(self, interaction: Interaction) -> None:
        await serve(self.services, interaction, options.settings)

    @app_commands.command(name="forget-me", description="Erase your id and name from my records")
    async def forget_me(self, interaction: Interaction) -> None:
        await serve(self.services, interaction, records.ask_to_forget)
