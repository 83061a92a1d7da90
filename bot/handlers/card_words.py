"""Choosing whether one's cards are written in words."""

from bot.handlers.places import keep_records
from bot.handlers.presses import Press
from bot.handlers.services import Services
from bot.languages import speaking
from bot.screens.card_words import confirmation
from bot.transport.request import Request


async def switch(services: Services, request: Request, press: Press, in_words: bool) -> None:
    await choose(services, request, in_words)


async def choose(services: Services, request: Request, in_words: bool) -> None:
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
