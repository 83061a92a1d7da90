"""The page behind `More settings`, on which several cogs have menus."""

from bot.routing.feature import Services
from bot.routing.places import require_manager
from bot.routing.presses import Press
from bot.screens.server_settings import more_screen
from bot.store import servers
from bot.transport.request import Request


async def show_more(services: Services, request: Request, press: Press, note: str = "") -> None:
    """The press's number is a page, for a menu that has too many choices for one."""
    server = await servers.load(services.db, require_manager(request))
    parts = []
    for feature in services.features:
        parts += await feature.settings_menus(request, server, press.number)
    await request.show_menus(more_screen(parts, note))
