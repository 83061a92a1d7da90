"""Looking back at a finished hand: its arithmetic, and one's own decisions."""

from collections.abc import Sequence
from functools import partial, reduce

from bot.engine.replay import decisions
from bot.engine.scoring import Sheet
from bot.engine.views import PublicView, public_view
from bot.handlers.presses import Press
from bot.handlers.services import Services
from bot.screens.names import Named, names_of
from bot.screens.results import details_screen, review_button
from bot.screens.review import review_screen, thinking_screen
from bot.store import boards, deals
from bot.tables.refusals import Refused, Why
from bot.tables.snapshot import load_deal, load_played, load_terms
from bot.transport.request import Request


async def details(services: Services, request: Request, press: Press) -> None:
    players, sheet = await _match(services, request, press.table_id)
    hand = await _finished_hand(services, request, press)
    played = _seat(request, players[: len(hand.counts)]) is not None
    review = review_button(press.table_id, press.number) if played else None
    await request.reply(details_screen(hand, names_of(players), sheet, review))


async def review(services: Services, request: Request, press: Press) -> None:
    players, sheet = await _match(services, request, press.table_id)
    dealt, played = await deals.find(services.db, request.guild_id, press.table_id, press.number)
    if not dealt or not played:
        latest = press.number == len(sheet.hands)
        raise Refused(Why.NO_REVIEW if latest else Why.HAND_NOT_KEPT)
    end = load_played(played)
    if (seat := _seat(request, players[: len(end.hand.held)])) is None:
        raise Refused(Why.NOT_SEATED)
    with services.reviewing(request.person.id):
        answer = await request.reply(thinking_screen())
        services.publishers.release(request, done=False)
        own = partial(decisions, load_deal(dealt), end.hand.log, seat, end.stood_in)
        found = await services.tables.context.thinker.review(own)
        await answer.edit(review_screen(found, press.number))


def _seat(request: Request, players: Sequence[Named]) -> int | None:
    return next((n for n, each in enumerate(players) if each.user_id == request.person.id), None)


async def _finished_hand(services: Services, request: Request, press: Press) -> PublicView:
    """From its table while that shows it, which is the only place for one ended under schema 1."""
    live = services.tables.get(press.table_id)
    shown = live and live.view.match
    if shown and shown.hand_number == press.number and shown.hand.outcome:
        return shown.hand
    _, played = await deals.find(services.db, request.guild_id, press.table_id, press.number)
    if not played:
        raise Refused(Why.HAND_NOT_KEPT)
    return public_view(load_played(played).hand)


async def _match(services: Services, request: Request, id_: int) -> tuple[Sequence[Named], Sheet]:
    """Its players by seat and its sheet, whether it is still being played or not."""
    live = services.tables.get(id_)
    if live and live.table.guild_id == request.guild_id and live.table.match:
        return live.table.seats, live.table.match.sheet
    if not (match := await boards.find_match(services.db, request.guild_id, id_)):
        raise Refused(Why.GAME_OVER)
    blank = load_terms(match.terms).blank_sheet(len(match.placings))
    return match.placings, reduce(Sheet.after, match.hands, blank)
