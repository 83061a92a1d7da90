"""Playing the daily deal, looking back at it, and its boards.

A press's subject is the number of its day. It always reaches the presser's own game of that day,
so no custom id can show anyone a deal that they have not opened or a game that is not theirs.
"""

from dataclasses import dataclass

import discord

from bot.engine.cards import Card, Suit
from bot.engine.hand import Hand
from bot.engine.moves import Draw, Play, TurnMove
from bot.engine.views import public_view, seat_view
from bot.languages import speaking
from bot.routing import places, sharing
from bot.routing.feature import Services
from bot.routing.places import require_manager
from bot.routing.presses import Number, Press
from bot.routing.reviews import answer_with_review
from bot.routing.sharing import public_language
from bot.screens.layout import Layout, warning
from bot.screens.pickers import Picking, picker_screen
from bot.screens.pictures import for_reader
from bot.screens.refusals import explain
from bot.screens.words import channel_link
from bot.tables.refusals import Refused, Why
from bot.tables.snapshot import Played
from bot.transport.request import Request
from cogs.daily import views
from cogs.daily.days import monday_of
from cogs.daily.game import PLAYER, result_of
from cogs.daily.refusals import DailyWhy
from cogs.daily.registry import DailyRegistry
from cogs.daily.screens import boards as screens
from cogs.daily.screens.game import daily_ids, expert_button, expert_screen, game_screen
from cogs.daily.screens.result import result_screen, shared_result
from cogs.daily.store import boards, games, posts
from cogs.daily.store.posts import PostChannel
from cogs.daily.views import Finished


@dataclass(frozen=True)
class DailyServices(Services):
    """The shared services, and the daily deal's own."""

    daily: DailyRegistry


async def command(services: DailyServices, request: Request) -> None:
    """Show the person's game where they left it, or deal them today's."""
    await _open(services, request, await services.daily.day_to_resume(request.person.id))


async def resume(services: DailyServices, request: Request, press: Press) -> None:
    await command(services, request)


async def open_today(services: DailyServices, request: Request, press: Press) -> None:
    await _open(services, request, services.daily.today)


async def play_card(
    services: DailyServices, request: Request, press: Press, card: Card, suit: Suit | None = None
) -> None:
    await _move(services, request, press, Play(card, suit))


async def draw(services: DailyServices, request: Request, press: Press) -> None:
    await _move(services, request, press, Draw())


async def pick_suit(services: DailyServices, request: Request, press: Press, card: Card) -> None:
    """Ask which suit an eight should name."""
    day = press.subject_id
    hand = await services.daily.game(day, request.person.id)
    own, picking = seat_view(hand, PLAYER), Picking(press.number, (card,), suit_wanted=True)
    if picking.fits(own):
        await request.show(picker_screen(daily_ids(day), own, picking, services.emoji.pictures))
    else:
        await refresh(services, request, press, warning(explain(Refused(Why.OUTDATED))))


async def refresh(services: DailyServices, request: Request, press: Press, note: str = "") -> None:
    hand = await services.daily.game(press.subject_id, request.person.id)
    await _show(services, request, press.subject_id, hand, note)


async def share(services: DailyServices, request: Request, press: Press) -> None:
    hand = await _require_finished(services, request, press)
    game = await _finished_view(services, request, press.subject_id, hand)
    with speaking(await public_language(services, request)):
        post = shared_result(game, request.person.name)
    await sharing.share(request, post)


async def review(services: DailyServices, request: Request, press: Press) -> None:
    hand = await _require_finished(services, request, press)
    deal = await services.daily.deal(press.subject_id)
    more = [expert_button(press.subject_id)]
    await answer_with_review(services, request, deal.dealt, Played(hand), PLAYER, buttons=more)


async def open_experts_game(services: DailyServices, request: Request, press: Press) -> None:
    await request.reply(await _experts_move(services, request, press))


async def turn_to_experts_move(services: DailyServices, request: Request, press: Press) -> None:
    await request.show(await _experts_move(services, request, press))


async def _experts_move(services: DailyServices, request: Request, press: Press) -> Layout:
    """The page for one of Expert's moves. The press's number says which, counting from 0."""
    await _require_finished(services, request, press)
    steps = views.expert_steps(await services.daily.deal(press.subject_id))
    index = min(press.number, len(steps) - 1)
    return expert_screen(steps, index, press.subject_id, for_reader(services.emoji.pictures))


async def _open(services: DailyServices, request: Request, day: int) -> None:
    await places.keep_records(services, request)
    hand = await services.daily.open(day, request.person, request.guild_id)
    await _show(services, request, day, hand)


async def _move(services: DailyServices, request: Request, press: Press, move: TurnMove) -> None:
    """Make a move and show the game. A refused move is explained over the game as it is now."""
    day, user_id = press.subject_id, request.person.id
    try:
        hand = await services.daily.move(day, user_id, move, press.number)
    except Refused as refused:
        await refresh(services, request, press, warning(explain(refused)))
        return
    services.flood.clear(user_id)
    await _show(services, request, day, hand)


async def _show(
    services: DailyServices, request: Request, day: int, hand: Hand, note: str = ""
) -> None:
    """Show a game's hand, or its result once it is over."""
    name, today = request.person.name, services.daily.today
    if hand.outcome:
        game = await _finished_view(services, request, day, hand)
        screen = result_screen(game, name, today)
    else:
        own, pictures = seat_view(hand, PLAYER), for_reader(services.emoji.pictures)
        screen = game_screen(own, name, day, today, pictures, note)
    await request.show(screen)


async def _require_finished(services: DailyServices, request: Request, press: Press) -> Hand:
    hand = await services.daily.game(press.subject_id, request.person.id)
    if not hand.outcome:
        raise Refused(DailyWhy.DAILY_UNFINISHED)
    return hand


async def _finished_view(
    services: DailyServices, request: Request, day: int, hand: Hand
) -> Finished:
    """Gather what a finished game is measured against: the par, and the others here."""
    db, user_id = services.db, request.person.id
    deal = await services.daily.deal(day)
    streak = await boards.streak(db, user_id, day)
    board = None
    if not request.location.alone:
        board = await boards.board(db, request.guild_id, day, day, user_id)
    par = result_of(deal.by_expert)
    return Finished(day, public_view(hand), result_of(hand), par, streak.now, board)


async def show_today(services: DailyServices, request: Request, press: Press) -> None:
    db, user_id, today = services.db, request.person.id, services.daily.today
    board = await boards.board(db, request.guild_id, today, today, user_id)
    finished = await games.is_finished(db, today, user_id)
    await request.show(screens.today_board(board, today, finished=finished))


async def show_week(services: DailyServices, request: Request, press: Press) -> None:
    db, user_id, today = services.db, request.person.id, services.daily.today
    monday = monday_of(today)
    board = await boards.board(db, request.guild_id, monday, today, user_id)
    finished = await games.is_finished(db, today, user_id)
    await request.show(screens.week_board(board, today, finished=finished))


async def show_settings(
    services: DailyServices, request: Request, press: Press, note: str = ""
) -> None:
    channel_id = await posts.channel_of(services.db, require_manager(request))
    await request.show_menus(screens.post_settings(channel_id, note))


async def choose_channel(
    services: DailyServices, request: Request, press: Press, channel_ids: list[Number]
) -> None:
    """Send the daily post to the picked channel, or stop it if the menu was cleared."""
    guild_id, note = require_manager(request), ""
    if not channel_ids:
        await posts.stop(services.db, guild_id)
    elif _may_post_in(request.interaction.guild, channel_ids[0]):
        chosen = PostChannel(guild_id, channel_ids[0], request.language)
        await posts.choose(services.db, chosen, services.daily.today)
    else:
        note = explain(Refused(DailyWhy.CANNOT_POST_THERE, channel=channel_link(channel_ids[0])))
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
