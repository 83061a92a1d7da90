"""The host's private panel of options for a lobby."""

from bot.handlers.presses import Number, Press
from bot.handlers.services import Services
from bot.handlers.terms_edits import Edit, Page
from bot.languages import duration, language_for, speaking
from bot.live.state import Transition
from bot.players.levels import Level
from bot.screens.options import TURN_TIMES, options_screen
from bot.screens.refusals import explain
from bot.store import servers
from bot.tables import lobby, powers
from bot.tables.refusals import Refused
from bot.tables.table import Table
from bot.tables.terms import MAX_TURN_SECONDS, MIN_TURN_SECONDS
from bot.transport.request import Request


async def show(services: Services, request: Request, press: Press) -> None:
    await _change(services, request, press, lambda table: table)


async def edit_terms(
    services: Services, request: Request, press: Press, edit: Edit | None, page: Page | None
) -> None:
    """Make any edit to the table's terms. Then show `page`, or else the first page."""

    def transition(table: Table) -> Table:
        if not edit:
            return table
        return lobby.amend(table, request.person, edit)

    await _change(services, request, press, transition, page)


async def add_computer(services: Services, request: Request, press: Press, level: Level) -> None:
    await _change(services, request, press, lambda t: lobby.add_computer(t, request.person, level))


async def remove_computer(services: Services, request: Request, press: Press, name: str) -> None:
    host = request.person
    await _change(services, request, press, lambda t: lobby.remove_computer(t, host, name))


async def invite(
    services: Services, request: Request, press: Press, user_ids: list[Number]
) -> None:
    await _change(services, request, press, lambda t: lobby.invite(t, request.person, user_ids))


async def lock(services: Services, request: Request, press: Press) -> None:
    """Lock the lobby to invited people, or unlock it if the press's number is 0."""
    locked = press.number != 0
    await _change(services, request, press, lambda t: lobby.lock(t, request.person, locked=locked))


async def _change(
    services: Services,
    request: Request,
    press: Press,
    transition: Transition[Table],
    page: Page | None = None,
) -> None:
    """Change the table, and show the host their panel again, with the reason for any refusal."""
    publisher = services.pressed(request, press.table_id)
    live = publisher.live
    saved = await servers.rule_sets(services.db, request.guild_id)
    note = ""
    try:
        await live.change(transition)
    except Refused as refused:
        # The reason goes on the panel, because only a new render clears the refused pick.
        note = explain(refused)
    powers.require_host(live.table, request.person)
    if page:
        screen = page(live.table.terms, note)
    else:
        screen = options_screen(live.view, saved, note)
    panel = await request.show_menus(screen)
    publisher.panels[panel.message_id] = panel


def turn_times(typed: str, locale: str) -> list[tuple[str, int]]:
    """Suggestions for the `turn-time` option, each as its words and its seconds.

    A typed number is offered as seconds, minutes and hours, so that nobody has to convert it.
    """
    readings = []
    if typed.isdecimal() and len(typed) <= len(str(MAX_TURN_SECONDS)):
        readings = [int(typed) * unit for unit in (1, 60, 3600)]
    allowed = [seconds for seconds in readings if MIN_TURN_SECONDS <= seconds <= MAX_TURN_SECONDS]
    with speaking(language_for(locale)):
        return [(duration(seconds), seconds) for seconds in allowed or TURN_TIMES]
