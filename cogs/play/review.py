"""Looking back at a finished hand: how it was scored, and how well one played it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from bot.engine.scoring import Sheet
from bot.engine.views import PublicView, SeatView, public_view
from bot.players.thinker import Hint
from bot.routing.feature import Services
from bot.routing.presses import Press
from bot.routing.reviews import answer_with_review, hint_for
from bot.screens.layout import Component
from bot.screens.names import Named, names_of
from bot.screens.results import details_screen, review_button
from bot.screens.review import my_hand_button
from bot.store import deals, history
from bot.tables.refusals import Refused, Why
from bot.tables.snapshot import load_deal, load_played, load_terms
from bot.tables.terms import Terms
from bot.transport.request import Request
from cogs.play.refusals import PlayWhy


async def details(services: Services, request: Request, press: Press) -> None:
    """Show how a hand was scored. The press's number is the hand's."""
    players, _, sheet = await _find_match(services, request, press.subject_id)
    hand = await _finished_hand(services, request, press)
    review = None
    if _seat(request, players[: len(hand.counts)]) is not None:
        review = review_button(press.subject_id, press.number)
    await request.reply(details_screen(hand, names_of(players), sheet, review))


async def review(services: Services, request: Request, press: Press) -> None:
    """Show what the computer thinks of the presser's decisions in a hand of a match."""
    players, terms, sheet = await _find_match(services, request, press.subject_id)
    dealt, played = await deals.find(services.db, request.guild_id, press.subject_id, press.number)
    if not dealt or not played:
        if press.number == len(sheet.hands):
            raise Refused(PlayWhy.NO_REVIEW)
        raise Refused(PlayWhy.HAND_NOT_KEPT)
    end = load_played(played)
    dealt_in = players[: len(end.hand.held)]
    seat = _seat(request, dealt_in)
    if seat is None:
        raise Refused(Why.NOT_SEATED)
    earlier_hands = sheet.hands[: press.number - 1]
    sheet_then = reduce(Sheet.after, earlier_hands, terms.blank_sheet(len(dealt_in)))

    async def hint_then(view: SeatView) -> Hint | None:
        if not terms.hints:
            return None
        return await hint_for(services, dealt_in, replace(view, sheet=sheet_then))

    await answer_with_review(
        services,
        request,
        load_deal(dealt),
        end,
        seat,
        number=press.number,
        hint=hint_then,
        buttons=_way_back(services, request),
    )


def _way_back(services: Services, request: Request) -> list[Component]:
    """A button to the presser's hand, if they are playing in this channel. It may be a rematch."""
    live = services.tables.in_channel(request.channel_id)
    if live and live.table.match and live.table.find(request.person.id):
        return [my_hand_button(live.table.id)]
    return []


def _seat(request: Request, players: Sequence[Named]) -> int | None:
    """The presser's seat number, or None if they are not among these players."""
    for seat, player in enumerate(players):
        if player.user_id == request.person.id:
            return seat
    return None


async def _finished_hand(services: Services, request: Request, press: Press) -> PublicView:
    """The end of the pressed hand: from its table if that still shows it, or else from the store.

    The table comes first because 1.0.0 did not store finished hands.
    """
    live = services.tables.get(press.subject_id)
    shown = live and live.view.match
    if shown and shown.hand_number == press.number and shown.hand.outcome:
        return shown.hand
    _, played = await deals.find(services.db, request.guild_id, press.subject_id, press.number)
    if not played:
        raise Refused(PlayWhy.HAND_NOT_KEPT)
    return public_view(load_played(played).hand)


async def _find_match(
    services: Services, request: Request, id_: int
) -> tuple[Sequence[Named], Terms, Sheet]:
    """A match's players by seat, terms and score sheet, whether or not it is still being played."""
    live = services.tables.get(id_)
    if live and live.table.guild_id == request.guild_id and live.table.match:
        if live.table.channel_id == request.channel_id and not live.table.ending:
            services.publishers.attending(request, live)
        return live.table.seats, live.table.terms, live.table.match.sheet
    match = await history.find_match(services.db, request.guild_id, id_)
    if not match:
        raise Refused(Why.GAME_OVER)
    terms = load_terms(match.terms)
    blank = terms.blank_sheet(len(match.placings))
    return match.placings, terms, reduce(Sheet.after, match.hands, blank)
