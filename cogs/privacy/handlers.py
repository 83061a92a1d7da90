"""Asking to be forgotten."""

import logging

from bot.languages import _
from bot.routing.feature import Services
from bot.routing.presses import Press
from bot.screens.layout import notice
from bot.store.schema import StoreError
from bot.transport.request import Request
from cogs.privacy import screens

log = logging.getLogger(__name__)


async def ask_to_forget(services: Services, request: Request, press: Press | None = None) -> None:
    await request.reply(screens.forget_question())


async def forget(services: Services, request: Request, press: Press) -> None:
    """Replace the presser's id with a random negative one everywhere, and erase their name."""
    user_id, anonymous_id = request.person.id, -1 - services.rng.getrandbits(62)
    features, words = services.features, _(screens.FORGOTTEN)
    try:
        # One at a time, so that a move never has more than one of them ahead of it.
        async with services.forgetting:
            afterwards = [await each.forget_person(user_id, anonymous_id) for each in features]
            steps = [feature.erase_person for feature in features]
            await services.tables.forget(user_id, anonymous_id, steps)
        await services.card_words.load()
        for finish in filter(None, afterwards):
            words = await finish() or words
    except StoreError as error:
        log.warning("Could not finish forgetting someone: %s", error)
        words = _(screens.NOT_ALL_FORGOTTEN)
    await request.show(notice(words))


async def cancel_forgetting(services: Services, request: Request, press: Press) -> None:
    await request.show(notice(_(screens.NOT_FORGOTTEN)))
