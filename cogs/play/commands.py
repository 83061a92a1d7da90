"""What the slash commands do to a channel's table, and the answers to their questions."""

from bot.languages import speaking
from bot.routing.feature import Services
from bot.routing.places import keep_records
from bot.routing.presses import Press
from bot.screens import confirmations
from bot.screens.card_words import confirmation
from bot.screens.ids import Action
from bot.screens.layout import notice
from bot.tables import attendance, powers, seating
from bot.tables.live import LiveTable
from bot.transport.request import Request
from cogs.play import open_games
from cogs.play.hand import open_hand


async def hand(services: Services, request: Request) -> None:
    if services.tables.in_channel(request.channel_id):
        await open_hand(services.in_channel(request), request)
    else:
        await open_games.show(services, request)


async def repost(services: Services, request: Request) -> None:
    await services.in_channel(request).table.reply_with(request)


async def kick(services: Services, request: Request, user_id: int, name: str) -> None:
    """Remove someone from the channel's table, or else from a sign-up there."""
    here = services.tables.in_channel(request.channel_id)
    if not here or not here.table.find(user_id):
        for feature in services.features:
            if await feature.kick_from_sign_up(request, user_id):
                return
    live = services.in_channel(request).live
    await live.change(lambda table: seating.kick(table, request.person, user_id))
    await request.tell(confirmations.kicked(name))


async def stop(services: Services, request: Request) -> None:
    """End the game, or start a vote on it if the others have to agree."""
    live = services.in_channel(request).live
    table = await live.change(lambda table: powers.stop(table, request.person))
    if table.ending:
        await request.tell(confirmations.stopped(scored=bool(live.placings)))
    else:
        await request.tell(confirmations.stop_asked())


async def leave(services: Services, request: Request) -> None:
    live = services.in_channel(request).live
    if seating.leaving_is_final(live.table, request.person.id):
        confirm = Action.LEAVE.id(live.table.id, detail="for-good")
        await request.reply(confirmations.leaving_question(confirm))
    else:
        await _leave(live, request)


async def leave_for_good(services: Services, request: Request, press: Press) -> None:
    await _leave(services.pressed(request, press.subject_id).live, request)


async def stay(services: Services, request: Request, press: Press) -> None:
    await request.show(notice(confirmations.stayed()))


async def _leave(live: LiveTable, request: Request) -> None:
    table = await live.change(lambda table: seating.leave(table, request.person))
    number = table.seat_of(request.person.id)
    if number is not None and number == table.claimed_by:
        words = confirmations.left_as_winner()
    elif number is not None and table.seats[number].attendance.may_return and not table.ending:
        words = confirmations.left_for_now()
        if (rival := attendance.claimant(table)) is not None:
            words += " " + confirmations.rival_may_claim(table.seats[rival].name)
    else:
        words = confirmations.left()
    await request.show(notice(words))


async def switch_card_words(
    services: Services, request: Request, press: Press, in_words: bool
) -> None:
    await choose_card_words(services, request, in_words)


async def choose_card_words(services: Services, request: Request, in_words: bool) -> None:
    """Save the choice. Answer with the person's hand if they have one here, or else confirm it."""
    person = request.person
    await keep_records(services, request)
    await services.card_words.choose(person.id, request.guild_id, in_words=in_words)
    request.cards_in_words = in_words
    live = services.tables.in_channel(request.channel_id)
    if live and live.table.find(person.id):
        await services.in_channel(request).hand(person.id).open(request)
        return
    with speaking(request.language, cards_in_words=in_words):
        await request.tell(confirmation())
