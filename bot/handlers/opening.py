"""Opening a table, from `/eights start` or a rematch."""

from collections.abc import Sequence
from dataclasses import replace

import discord

from bot.engine.rules import MAX_PLAYERS, PRESETS, Preset
from bot.handlers.services import Services
from bot.players.levels import Level
from bot.screens.words import listed
from bot.store import servers
from bot.tables.lobby import open_lobby
from bot.tables.refusals import Refused, Why
from bot.tables.snapshot import load_terms
from bot.tables.terms import Terms
from bot.transport.request import Request


async def server_terms(services: Services, guild_id: int) -> Terms:
    saved = await servers.default_terms(services.db, guild_id)
    return load_terms(saved) if saved else Terms()


async def start(
    services: Services,
    request: Request,
    *,
    preset: Preset | None,
    target: int | None,
    computers: int | None,
    level: Level | None,
    turn_seconds: int | None,
) -> None:
    usual = await server_terms(services, request.guild_id)
    terms = replace(
        usual,
        rules=PRESETS[preset] if preset else usual.rules,
        target=usual.target if target is None else target,
        turn_seconds=usual.turn_seconds if turn_seconds is None else turn_seconds,
    )
    if computers is None:
        computers = 1 if level else 0
    if not 0 <= computers < MAX_PLAYERS:
        raise Refused(Why.COMPUTERS_OUT_OF_RANGE)
    await open_table(services, request, terms, [level or Level.NORMAL] * computers)


async def open_table(
    services: Services, request: Request, terms: Terms, levels: Sequence[Level]
) -> None:
    interaction, host = request.interaction, request.person
    table = open_lobby(interaction.id, request.guild_id, request.channel_id, host, terms, levels)
    if missing := _missing_permissions(interaction):
        raise Refused(Why.MISSING_PERMISSIONS, missing=listed([f"**{name}**" for name in missing]))
    if other := services.tables.in_channel(table.channel_id):
        path = (table.guild_id, table.channel_id, services.publishers.of(other).table.message_id)
        raise Refused(Why.TABLE_EXISTS, path="/".join(str(id_) for id_ in path if id_))
    publisher = services.publishers.serving(request, await services.tables.open(table))
    await publisher.table.reply_with(request)
    await publisher.hand(host.id).open(request)


def _missing_permissions(interaction: discord.Interaction) -> list[str]:
    allowed, channel = interaction.app_permissions, interaction.channel
    needs = {"View Channel": allowed.view_channel}
    if isinstance(channel, discord.Thread):
        needs["Send Messages in Threads"] = allowed.send_messages_in_threads
        needs["Manage Threads"] = allowed.manage_threads or not channel.locked
    else:
        needs["Send Messages"] = allowed.send_messages
    return [name for name, held in needs.items() if not held]
