"""The host's options."""

from bot.handlers.presses import Press, people_picked, understood
from bot.handlers.services import Services
from bot.handlers.terms_menus import card_editor, edit_asked
from bot.languages import duration, language_for, speaking
from bot.players.levels import Level
from bot.screens.options import TURN_TIMES, options_screen
from bot.screens.refusals import explain
from bot.store import servers
from bot.tables import lobby, powers
from bot.tables.live import Step
from bot.tables.refusals import Refused
from bot.tables.table import Table
from bot.tables.terms import MAX_TURN_SECONDS, MIN_TURN_SECONDS
from bot.transport.request import Request


async def show(services: Services, request: Request, press: Press) -> None:
    await _change(services, request, press, lambda table: table)


async def amend(services: Services, request: Request, press: Press) -> None:
    edit = edit_asked(request, press, await servers.rule_sets(services.db, request.guild_id))

    def step(table: Table) -> Table:
        return lobby.amend(table, request.person, edit) if edit else table

    await _change(services, request, press, step)


async def computers(services: Services, request: Request, press: Press) -> None:
    def step(table: Table) -> Table:
        with understood():
            verb, which = press.values[0].split()
            level = None if verb == "remove" else Level(which)
        if level:
            return lobby.add_computer(table, request.person, level)
        return lobby.remove_computer(table, request.person, which)

    await _change(services, request, press, step)


async def invite(services: Services, request: Request, press: Press) -> None:
    guests = people_picked(request.interaction, press)
    await _change(services, request, press, lambda t: lobby.invite(t, request.person, guests))


async def lock(services: Services, request: Request, press: Press) -> None:
    locked = bool(press.number)
    await _change(services, request, press, lambda t: lobby.lock(t, request.person, locked=locked))


async def _change(services: Services, request: Request, press: Press, step: Step) -> None:
    publisher, note = services.pressed(request, press.table_id), ""
    live, saved = publisher.live, await servers.rule_sets(services.db, request.guild_id)
    try:
        await live.change(step)
    except Refused as refused:
        # Only showing the panel again puts its menu back: the app keeps what was picked.
        note = explain(refused)
    powers.require_host(live.table, request.person)
    screen = card_editor(press, live.table.terms, note) or options_screen(live.view, saved, note)
    panel = await request.show_menus(screen)
    publisher.panels[panel.message_id] = panel


def turn_times(typed: str, locale: str) -> list[tuple[str, int]]:
    """Suggestions for `turn-time`, so that nobody has to work out an hour in seconds."""
    number = int(typed) if typed.isdecimal() and len(typed) <= 5 else 0
    readings = [
        n for n in (number, number * 60, number * 3600) if MIN_TURN_SECONDS <= n <= MAX_TURN_SECONDS
    ]
    with speaking(language_for(locale)):
        return [(duration(seconds), seconds) for seconds in readings or TURN_TIMES]
