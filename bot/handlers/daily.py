"""Playing the daily deal, and looking back at it.

A press's table id is the number of its day. It always reaches the presser's own game of that day,
so no custom id can show anyone a deal that they have not opened or a game that is not theirs.
"""

from bot.daily import views
from bot.daily.game import PLAYER, result_of
from bot.daily.views import Finished
from bot.engine.cards import Card, Suit
from bot.engine.hand import Hand
from bot.engine.moves import Draw, Play, TurnMove
from bot.engine.views import public_view, seat_view
from bot.handlers import places, records
from bot.handlers.presses import Press
from bot.handlers.review import answer_with_review
from bot.handlers.services import Services
from bot.languages import speaking
from bot.screens.daily_game import daily_ids, expert_button, expert_screen, game_screen
from bot.screens.daily_result import result_screen, shared_result
from bot.screens.layout import Layout, warning
from bot.screens.pickers import Picking, picker_screen
from bot.screens.pictures import for_reader
from bot.screens.refusals import explain
from bot.store import daily_boards
from bot.tables.refusals import Refused, Why
from bot.tables.snapshot import Played
from bot.transport.request import Request


async def command(services: Services, request: Request) -> None:
    """Show the person's game where they left it, or deal them today's."""
    await _open(services, request, await services.daily.day_to_resume(request.person.id))


async def resume(services: Services, request: Request, press: Press) -> None:
    await command(services, request)


async def open_today(services: Services, request: Request, press: Press) -> None:
    await _open(services, request, services.daily.today)


async def play_card(
    services: Services, request: Request, press: Press, card: Card, suit: Suit | None = None
) -> None:
    await _move(services, request, press, Play(card, suit))


async def draw(services: Services, request: Request, press: Press) -> None:
    await _move(services, request, press, Draw())


async def pick_suit(services: Services, request: Request, press: Press, card: Card) -> None:
    """Ask which suit an eight should name."""
    day = press.table_id
    hand = await services.daily.game(day, request.person.id)
    own, picking = seat_view(hand, PLAYER), Picking(press.number, (card,), suit_wanted=True)
    if picking.fits(own):
        await request.show(picker_screen(daily_ids(day), own, picking, services.emoji.pictures))
    else:
        await refresh(services, request, press, warning(explain(Refused(Why.OUTDATED))))


async def refresh(services: Services, request: Request, press: Press, note: str = "") -> None:
    hand = await services.daily.game(press.table_id, request.person.id)
    await _show(services, request, press.table_id, hand, note)


async def share(services: Services, request: Request, press: Press) -> None:
    hand = await _require_finished(services, request, press)
    game = await _finished_view(services, request, press.table_id, hand)
    with speaking(await records.public_language(services, request)):
        post = shared_result(game, request.person.name)
    await records.share(request, post)


async def review(services: Services, request: Request, press: Press) -> None:
    hand = await _require_finished(services, request, press)
    deal = await services.daily.deal(press.table_id)
    more = [expert_button(press.table_id)]
    await answer_with_review(services, request, deal.dealt, Played(hand), PLAYER, buttons=more)


async def open_experts_game(services: Services, request: Request, press: Press) -> None:
    await request.reply(await _experts_move(services, request, press))


async def turn_to_experts_move(services: Services, request: Request, press: Press) -> None:
    await request.show(await _experts_move(services, request, press))


async def _experts_move(services: Services, request: Request, press: Press) -> Layout:
    """The page for one of Expert's moves. The press's number says which, counting from 0."""
    await _require_finished(services, request, press)
    steps = views.expert_steps(await services.daily.deal(press.table_id))
    index = min(press.number, len(steps) - 1)
    return expert_screen(steps, index, press.table_id, for_reader(services.emoji.pictures))


async def _open(services: Services, request: Request, day: int) -> None:
    await places.keep_records(services, request)
    hand = await services.daily.open(day, request.person, request.guild_id)
    await _show(services, request, day, hand)


async def _move(services: Services, request: Request, press: Press, move: TurnMove) -> None:
    """Make a move and show the game. A refused move is explained over the game as it is now."""
    day, user_id = press.table_id, request.person.id
    try:
        hand = await services.daily.move(day, user_id, move, press.number)
    except Refused as refused:
        await refresh(services, request, press, warning(explain(refused)))
        return
    services.flood.forgive(user_id)
    await _show(services, request, day, hand)


async def _show(services: Services, request: Request, day: int, hand: Hand, note: str = "") -> None:
    """Show a game's hand, or its result once it is over."""
    name, today = request.person.name, services.daily.today
    if hand.outcome:
        game = await _finished_view(services, request, day, hand)
        screen = result_screen(game, name, today)
    else:
        own, pictures = seat_view(hand, PLAYER), for_reader(services.emoji.pictures)
        screen = game_screen(own, name, day, today, pictures, note)
    await request.show(screen)


async def _require_finished(services: Services, request: Request, press: Press) -> Hand:
    hand = await services.daily.game(press.table_id, request.person.id)
    if not hand.outcome:
        raise Refused(Why.DAILY_UNFINISHED)
    return hand


async def _finished_view(services: Services, request: Request, day: int, hand: Hand) -> Finished:
    """Gather what a finished game is measured against: the par, and the others here."""
    db, user_id = services.db, request.person.id
    deal = await services.daily.deal(day)
    streak = await daily_boards.streak(db, user_id, day)
    board = None
    if not request.location.alone:
        board = await daily_boards.board(db, request.guild_id, day, day, user_id)
    par = result_of(deal.by_expert)
    return Finished(day, public_view(hand), result_of(hand), par, streak.now, board)
