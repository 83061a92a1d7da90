"""Playing the daily deal, looking back at it, and its boards.

A press's subject is the number of its day. It always reaches the presser's own game of that day,
so no custom id can show anyone a deal that they have not opened or a game that is not theirs.
"""

from dataclasses import dataclass
from functools import partial

import discord

from bot.engine.cards import Card, Suit
from bot.engine.moves import Draw, Play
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
from cogs.daily import game
from cogs.daily.days import monday_of
from cogs.daily.game import PLAYER, Tries
from cogs.daily.posts import DailyPosts
from cogs.daily.refusals import DailyWhy
from cogs.daily.registry import Change, DailyRegistry
from cogs.daily.screens import boards as screens
from cogs.daily.screens.game import (
    best_line_screen,
    daily_ids,
    game_screen,
    lost_try_screen,
    rules_screen,
)
from cogs.daily.screens.result import Finished, best_line_button, result_screen, shared_result
from cogs.daily.store import boards, games, posts, streaks
from cogs.daily.store.games import Share
from cogs.daily.store.posts import PostChannel


@dataclass(frozen=True)
class DailyServices(Services):
    """The shared services, and the daily deal's own."""

    daily: DailyRegistry
    daily_posts: DailyPosts


async def command(services: DailyServices, request: Request) -> None:
    """Show the person's game where they left it, or deal them today's."""
    today = await services.daily.today(request.guild_id)
    await _open(services, request, await services.daily.day_to_resume(today.day, request.person.id))


async def resume(services: DailyServices, request: Request, press: Press) -> None:
    await command(services, request)


async def open_today(services: DailyServices, request: Request, press: Press) -> None:
    await _open(services, request, (await services.daily.today(request.guild_id)).day)


async def play_card(
    services: DailyServices, request: Request, press: Press, card: Card, suit: Suit | None = None
) -> None:
    await _change(services, request, press, partial(game.play, move=Play(card, suit)))


async def draw(services: DailyServices, request: Request, press: Press) -> None:
    await _change(services, request, press, partial(game.play, move=Draw()))


async def give_up(services: DailyServices, request: Request, press: Press) -> None:
    await _change(services, request, press, game.give_up)


async def try_again(services: DailyServices, request: Request, press: Press) -> None:
    if press.subject_id < services.daily.first_open_day:
        await refresh(services, request, press, warning(explain(Refused(DailyWhy.DAILY_CLOSED))))
        return
    deal = await services.daily.deal(press.subject_id)
    await _change(services, request, press, partial(game.try_again, deal=deal))


async def pick_suit(services: DailyServices, request: Request, press: Press, card: Card) -> None:
    """Ask which suit an eight should name."""
    day = press.subject_id
    tries = await services.daily.game(day, request.person.id)
    own, picking = seat_view(tries.hand, PLAYER), Picking(press.number, (card,), suit_wanted=True)
    if tries.playing and picking.fits(own):
        await request.show(picker_screen(daily_ids(day), own, picking, services.emoji.pictures))
    else:
        await refresh(services, request, press, warning(explain(Refused(Why.OUTDATED))))


async def refresh(services: DailyServices, request: Request, press: Press, note: str = "") -> None:
    tries = await services.daily.game(press.subject_id, request.person.id)
    await request.show(await _screen(services, request, press.subject_id, tries, note))


async def show_rules(services: DailyServices, request: Request, press: Press) -> None:
    await request.show(rules_screen(press.subject_id))


async def share(services: DailyServices, request: Request, press: Press) -> None:
    """Post a result, once in each channel, and take the button away."""
    day, tries = press.subject_id, await _require_over(services, request, press)
    finished = await _finished_view(services, request, day, tries)
    with speaking(await public_language(services, request)):
        post = shared_result(finished, request.person.name)
    if not await games.claim_share(services.db, _share_here(request, day)):
        raise Refused(DailyWhy.ALREADY_SHARED)
    try:
        await sharing.share(request, post)
    except Exception:
        await games.release_share(services.db, _share_here(request, day))
        raise
    if request.pressed:
        await request.pressed.edit(await _screen(services, request, day, tries))


async def review(services: DailyServices, request: Request, press: Press) -> None:
    """Review the last try."""
    tries = await _require_over(services, request, press)
    deal = await services.daily.deal(press.subject_id)
    more = [best_line_button(press.subject_id)] if deal.best else []
    await answer_with_review(
        services, request, deal.dealt, Played(tries.hand), PLAYER, buttons=more
    )


async def show_best_line(services: DailyServices, request: Request, press: Press) -> None:
    await _require_over(services, request, press)
    day = press.subject_id
    deal = await services.daily.deal(day)
    if not deal.best:
        raise Refused(DailyWhy.NO_BEST_LINE)
    start, pictures = seat_view(deal.dealt, PLAYER), for_reader(services.emoji.pictures)
    await request.reply(best_line_screen(start, deal.best.log, day, request.person.name, pictures))


async def remind(services: DailyServices, request: Request, press: Press, wanted: bool) -> None:
    """Turn the reminder on or off, from a result or from the reminder itself."""
    if wanted:
        await _require_over(services, request, press)  # an erased result must store nobody's id
        if not await posts.channel_of(services.db, request.guild_id):
            raise Refused(DailyWhy.NO_DAILY_POST)
    await posts.set_reminder(services.db, request.guild_id, request.person.id, wanted=wanted)
    note = screens.reminder_note(wanted=wanted)
    if request.on_private:
        await refresh(services, request, press, note)
    else:
        await request.tell(note)


async def _open(services: DailyServices, request: Request, day: int) -> None:
    await places.keep_records(services, request)
    tries = await services.daily.open(day, request.person, request.guild_id)
    await request.show(await _screen(services, request, day, tries))


async def _change(services: DailyServices, request: Request, press: Press, change: Change) -> None:
    """Change the game and show it. A refusal is explained over the game as it is now."""
    day, user_id = press.subject_id, request.person.id
    try:
        tries = await services.daily.commit(day, user_id, change, press.number)
    except Refused as refused:
        await refresh(services, request, press, warning(explain(refused)))
        return
    services.flood.clear(user_id)
    await request.show(await _screen(services, request, day, tries))


async def _screen(
    services: DailyServices, request: Request, day: int, tries: Tries, note: str = ""
) -> Layout:
    """The hand, a lost try with the offer of another, or the day's result."""
    name, today = request.person.name, await services.daily.today(request.guild_id)
    if services.daily.is_over(day, tries):
        finished = await _finished_view(services, request, day, tries)
        shared = await games.is_shared(services.db, _share_here(request, day))
        reminded = await posts.reminder_of(services.db, request.guild_id, request.person.id)
        return result_screen(finished, name, today, shared=shared, reminded=reminded, note=note)
    own = seat_view(tries.hand, PLAYER)
    progress = game.progress(day, tries, await services.daily.deal(day))
    if not tries.playing:
        return lost_try_screen(own, progress, name, today.day, note)
    return game_screen(own, progress, name, today.day, for_reader(services.emoji.pictures), note)


def _share_here(request: Request, day: int) -> Share:
    return Share(request.guild_id, day, request.person.id, request.channel_id)


async def _require_over(services: DailyServices, request: Request, press: Press) -> Tries:
    tries = await services.daily.game(press.subject_id, request.person.id)
    if not services.daily.is_over(press.subject_id, tries):
        raise Refused(DailyWhy.DAILY_UNFINISHED)
    return tries


async def _finished_view(
    services: DailyServices, request: Request, day: int, tries: Tries
) -> Finished:
    """Gather what a finished game is measured against: the par, and the others here."""
    db, user_id = services.db, request.person.id
    deal, today = await services.daily.deal(day), await services.daily.today(request.guild_id)
    streak = await streaks.streak(db, user_id, day, today.now, today.zone)
    board = None
    if not request.location.alone:
        board = await boards.of_day(db, request.guild_id, day, user_id)
    logs, result = (*tries.earlier, tries.hand.log), game.result_of(tries, deal)
    return Finished(day, public_view(tries.hand), logs, result, deal.par, streak.now, board)


async def show_today(services: DailyServices, request: Request, press: Press) -> None:
    db, user_id = services.db, request.person.id
    today = await services.daily.today(request.guild_id)
    board = await boards.of_day(db, request.guild_id, today.day, user_id)
    finished = await games.is_finished(db, today.day, user_id)
    await request.show(screens.today_board(board, today, finished=finished))


async def show_week(services: DailyServices, request: Request, press: Press) -> None:
    db, user_id = services.db, request.person.id
    today = await services.daily.today(request.guild_id)
    board = await boards.of_week(db, request.guild_id, monday_of(today.day), today.day, user_id)
    finished = await games.is_finished(db, today.day, user_id)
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
        today = await services.daily.today(guild_id)
        chosen = PostChannel(guild_id, channel_ids[0], request.language, today.day, today.zone)
        await posts.choose(services.db, chosen)
        await services.daily_posts.start()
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
