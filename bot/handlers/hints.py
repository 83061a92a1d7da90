"""Which kind of hint a player gets. The Hint button and the review both ask here."""

from collections.abc import Sequence

from bot.engine.views import SeatView
from bot.handlers.services import Services
from bot.players.thinker import Hint
from bot.screens.names import Named


async def hint_for(services: Services, players: Sequence[Named], own: SeatView) -> Hint:
    """Expert's move for someone who is alone with computers, and otherwise a rule of thumb.

    Among people, Expert's move would let anyone win by pressing Hint.
    """
    dealt_in = players[: len(own.public.counts)]
    people = [player for player in dealt_in if player.user_id is not None]
    return await services.tables.context.thinker.hint(own, expert=len(people) == 1)
