"""`Self-test` in the settings, and the presses on its panel."""

from functools import partial

from bot.handlers import places
from bot.handlers.presses import Press
from bot.handlers.services import Services
from bot.handlers.settings import require_manager
from bot.screens.self_test import Answer
from bot.selftest.bench import Tools
from bot.transport.request import Request


async def start(services: Services, request: Request, press: Press) -> None:
    """Begin a test. Outside a server that has the app there is no manager, so anyone may."""
    if request.location.installed:
        require_manager(request)
    tools = Tools(
        services.tasks,
        services.emoji,
        require_playable=partial(places.require_playable, services, request),
        create_thread=places.create_thread,
        note_own_message=partial(services.publishers.note_own_message, request.channel_id),
    )
    test = await services.self_tests.open(request, tools)
    # The checks take a while, and a table in this channel must not wait for them.
    services.lifecycle.stop_holding(request)
    await test.begin()


async def take_answer(services: Services, request: Request, press: Press, answer: Answer) -> None:
    """Answer the question whose id the press has in place of a table's."""
    await services.self_tests.of(request).answer(request, press.table_id, answer)


async def show_again(
    services: Services, request: Request, press: Press, picks: list[str] | None = None
) -> None:
    """Refresh the panel. What was picked in one of its menus does not matter."""
    await services.self_tests.of(request).show_again(request)
