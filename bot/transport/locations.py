"""Where a request was made: whose records it belongs to, and what the bot may do there."""

from typing import NamedTuple

import discord

from bot.store.chats import guild_id_of_chat, guild_id_of_own_dm
from bot.transport.api import Api
from bot.transport.channels import Channel
from bot.transport.internals import installations
from bot.transport.places import BY_SERVER, BY_USER, THREADLESS, TOKENS_ONLY, place_of


class Location(NamedTuple):
    guild_id: int  # whose records these are: a server's, or a chat's (see `store/chats.py`)
    channel: Channel  # its `place` says which calls are allowed
    installed: bool = False  # this is a server that has added the app itself
    alone: bool = False  # this is the bot's own DM, so nobody else can see or join


def locate(api: Api, interaction: discord.Interaction) -> Location:
    """Work out where an interaction was made, without asking Discord."""
    guild_id, channel_id = interaction.guild_id, interaction.channel_id or 0
    if guild_id:
        if _is_only_visiting(api.client, interaction, guild_id):
            return Location(guild_id, Channel(api, channel_id, TOKENS_ONLY))
        channel = Channel(api, channel_id, place_of(interaction.channel))
        return Location(guild_id, channel, installed=True)
    if interaction.context.dm_channel:
        own_dm = guild_id_of_own_dm(interaction.user.id)
        return Location(own_dm, Channel(api, channel_id, THREADLESS), alone=True)
    return Location(guild_id_of_chat(channel_id), Channel(api, channel_id, TOKENS_ONLY))


def _is_only_visiting(
    client: discord.Client, interaction: discord.Interaction, guild_id: int
) -> bool:
    """Whether a person's own install brought the app to a server that lacks the bot's user."""
    installed_by = installations(interaction)
    if BY_USER not in installed_by:
        return False
    return BY_SERVER not in installed_by or not client.get_guild(guild_id)
