"""The server's side of the daily deal: its boards, and picking the channel for its post."""

import discord

from bot.daily.days import monday_of
from bot.handlers.presses import Number, Press
from bot.handlers.services import Services
from bot.handlers.settings import require_manager
from bot.screens import daily_boards as screens
from bot.screens.refusals import explain
from bot.screens.words import channel_link
from bot.store import daily_boards, daily_games, daily_posts
from bot.store.daily_posts import PostChannel
from bot.tables.refusals import Refused, Why
from bot.transport.request import Request


async def show_today(services: Services, request: Request, press: Press) -> None:
    db, user_id, today = services.db, request.person.id, services.daily.today
    board = await daily_boards.board(db, request.guild_id, today, today, user_id)
    finished = await daily_games.is_finished(db, today, user_id)
    await request.show(screens.today_board(board, today, finished=finished))


async def show_week(services: Services, request: Request, press: Press) -> None:
    db, user_id, today = services.db, request.person.id, services.daily.today
    monday = monday_of(today)
    board = await daily_boards.board(db, request.guild_id, monday, today, user_id)
    finished = await daily_games.is_finished(db, today, user_id)
    await request.show(screens.week_board(board, today, finished=finished))


async def show_settings(services: Services, request: Request, press: Press, note: str = "") -> None:
    channel_id = await daily_posts.channel_of(services.db, require_manager(request))
    await request.show_menus(screens.post_settings(channel_id, note))


async def choose_channel(
    services: Services, request: Request, press: Press, channel_ids: list[Number]
) -> None:
    """Send the daily post to the picked channel, or stop it if the menu was cleared."""
    guild_id, note = require_manager(request), ""
    if not channel_ids:
        await daily_posts.stop(services.db, guild_id)
    elif _may_post_in(request.interaction.guild, channel_ids[0]):
        chosen = PostChannel(guild_id, channel_ids[0], request.language)
        await daily_posts.choose(services.db, chosen, services.daily.today)
    else:
        note = explain(Refused(Why.CANNOT_POST_THERE, channel=channel_link(channel_ids[0])))
    await show_settings(services, request, press, note)


def _may_post_in(guild: discord.Guild | None, channel_id: int) -> bool:
    """Whether this is a text channel of the server, in which the bot may post as itself."""
    if not guild or not guild.me:
        return False
    channel = guild.get_channel(channel_id)
    if not isinstance(channel, discord.TextChannel):
        return False
    allowed = channel.permissions_for(guild.me)
    return allowed.view_channel and allowed.send_messages
