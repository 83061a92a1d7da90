"""Looking back at a finished hand: how it was scored, and how well one played it."""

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
from bot.store import deals, history
from bot.tables.refusals import Refused, Why
from bot.tables.snapshot import load_deal, load_played, load_terms
from bot.transport.request import Request


async def details(services: Services, request: Request, press: Press) -> None:
    """Show how a hand was scored. The press's number is the hand's."""
    players, sheet = await _players_and_sheet(services, request, press.table_id)
    hand = await _finished_hand(services, request, press)
    review = None
    if _seat(request, players[: len(hand.counts)]) is not None:
        review = review_button(press.table_id, press.number)
    await request.reply(details_screen(hand, names_of(players), sheet, review))


async def review(services: Services, request: Request, press: Press) -> None:
    """Show what the computer thinks of the presser's decisions in a hand."""
    players, sheet = await _players_and_sheet(services, request, press.table_id)
    dealt, played = await deals.find(services.db, request.guild_id, press.table_id, press.number)
    if not dealt or not played:
        if press.number == len(sheet.hands):
            raise Refused(Why.NO_REVIEW)
        raise Refused(Why.HAND_NOT_KEPT)
    end = load_played(played)
    seat = _seat(request, players[: len(end.hand.held)])
    if seat is None:
        raise Refused(Why.NOT_SEATED)
    with services.reviewing(request.person.id):
        answer = await request.reply(thinking_screen())
        services.lifecycle.stop_holding(request)
        own = partial(decisions, load_deal(dealt), end.hand.log, seat, end.stood_in)
        found = await services.tables.context.thinker.review(own)
        await answer.edit(review_screen(found, press.number))


def _seat(request: Request, players: Sequence[Named]) -> int | None:
    """The presser's seat number, or None if they are not among these players."""
    for seat, player in enumerate(players):
        if player.user_id == request.person.id:
            return seat
    return None


async def _finished_hand(services: Services, request: Request, press: Press) -> PublicView:
    """The end of the pressed hand: from its table if that still shows it, or else from the store.

    The table comes first because release 1 did not store finished hands.
    """
    live = services.tables.get(press.table_id)
    shown = live and live.view.match
    if shown and shown.hand_number == press.number and shown.hand.outcome:
        return shown.hand
    _, played = await deals.find(services.db, request.guild_id, press.table_id, press.number)
    if not played:
        raise Refused(Why.HAND_NOT_KEPT)
    return public_view(load_played(played).hand)


async def _players_and_sheet(
    services: Services, request: Request, id_: int
) -> tuple[Sequence[Named], Sheet]:
    """A match's players by seat and its score sheet, whether it is still being played or not."""
    live = services.tables.get(id_)
    if live and live.table.guild_id == request.guild_id and live.table.match:
        return live.table.seats, live.table.match.sheet
    if not (match := await history.find_match(services.db, request.guild_id, id_)):
        raise Refused(Why.GAME_OVER)
    blank = load_terms(match.terms).blank_sheet(len(match.placings))
    return match.placings, reduce(Sheet.after, match.hands, blank)
