"""Asking to be forgotten."""

import logging

from bot.languages import _
from bot.routing.feature import Services
from bot.routing.presses import Press
from bot.screens.layout import notice
from bot.store.schema import StoreError
from bot.transport.request import Request
from cogs.privacy import screens
from cogs.tournaments.store import role_holders

log = logging.getLogger(__name__)


async def ask_to_forget(services: Services, request: Request, press: Press | None = None) -> None:
    await request.reply(screens.forget_question())


async def forget(services: Services, request: Request, press: Press) -> None:
    """Replace the presser's id with a random negative one everywhere, and erase their name."""
    anonymous_id = -1 - services.rng.getrandbits(62)
    try:
        held = await role_holders.held_by(services.db, request.person.id)
        # One at a time, so that a move never has more than one of them ahead of it.
        async with services.forgetting:
            for feature in services.features:
                await feature.forget_person(request.person.id, anonymous_id)
            steps = [feature.erase_person for feature in services.features]
            await services.tables.forget(request.person.id, anonymous_id, steps)
        await services.card_words.load()
        words = screens.FORGOTTEN
        if not await services.champion_roles.take_from_forgotten(held):
            words = screens.FORGOTTEN_BUT_FOR_ROLE
    except StoreError as error:
        log.warning("Could not finish forgetting someone: %s", error)
        words = screens.NOT_ALL_FORGOTTEN
    await request.show(notice(_(words)))


async def cancel_forgetting(services: Services, request: Request, press: Press) -> None:
    await request.show(notice(_(screens.NOT_FORGOTTEN)))
