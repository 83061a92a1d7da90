"""Hints and reviews, which tables and the daily deal both give."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from bot.engine.hand import Hand
from bot.engine.replay import decisions
from bot.engine.views import SeatView
from bot.players.thinker import Hint
from bot.routing.feature import Services
from bot.screens.layout import Component
from bot.screens.names import Named
from bot.screens.review import chance_figure, review_screen, thinking_screen
from bot.tables.snapshot import Played
from bot.transport.request import Request


async def hint_for(services: Services, players: Sequence[Named], own: SeatView) -> Hint:
    """Expert's move for someone who is alone with computers, and otherwise a rule of thumb.

    Among people, Expert's move would let anyone win by pressing Hint.
    """
    dealt_in = players[: len(own.public.counts)]
    people = [player for player in dealt_in if player.user_id is not None]
    return await services.tables.context.thinker.hint(own, expert=len(people) == 1)


async def answer_with_review(
    services: Services,
    request: Request,
    dealt: Hand,
    end: Played,
    seat: int,
    *,
    number: int | None = None,
    hint: Callable[[SeatView], Awaitable[Hint | None]] | None = None,
    buttons: Sequence[Component] = (),
) -> None:
    """Answer with a private review of one seat's play in any finished hand.

    `number` is the hand's, if it was part of a match. If Hint was on offer, `hint` gives what it
    advised in a position, so that the review can own up when it faults that very move.
    Any `buttons` go at the end of the review.
    """
    won = end.hand.outcome is not None and end.hand.outcome.winner == seat
    with services.reviewing(request.person.id):
        answer = await request.reply(thinking_screen())
        services.lifecycle.stop_holding(request)
        own = partial(decisions, dealt, end.hand.log, seat, end.stood_in)
        found = await services.tables.context.thinker.review(own)
        hinted = {}
        if hint:
            for mistake in found.mistakes:
                given = await hint(mistake.decision.view)
                if given and given.move == mistake.decision.move:
                    hinted[mistake.decision.turn] = given
        page = review_screen(found, number, services.emoji.pictures, hinted, buttons, won=won)
        await answer.edit(page)
    await services.figures.add(request, answer, page, chance_figure(found, won=won))
