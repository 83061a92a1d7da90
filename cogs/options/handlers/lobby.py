"""The host's private panel of options for a lobby."""

from bot.live.state import Transition
from bot.players.levels import Level
from bot.routing.feature import Services
from bot.routing.places import is_manager
from bot.routing.presses import Number, Press
from bot.routing.start_options import saved_rules
from bot.screens.ids import Action
from bot.screens.refusals import explain
from bot.tables import lobby, powers
from bot.tables.refusals import Refused, Why
from bot.tables.table import Table
from bot.transport.request import Request
from cogs.options.handlers.terms_edits import Edit, Page
from cogs.options.screens.options import Editing, Owner, more_screen, options_screen
from cogs.options.screens.rule_sets import offer_to_save


async def show(services: Services, request: Request, press: Press) -> None:
    """`Options`. A manager who is not the host is offered only to save the lobby's rules."""
    try:
        await _change(services, request, press, lambda table: table)
    except Refused as refused:
        if refused.why is not Why.HOST_ONLY or not is_manager(request):
            raise
        await request.reply(offer_to_save(explain(refused), Owner(Action.AMEND, press.subject_id)))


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
    host = request.person
    await _change(services, request, press, lambda t: lobby.invite(t, host, user_ids), more_screen)


async def lock(services: Services, request: Request, press: Press) -> None:
    """Lock the lobby to invited people, or unlock it if the press's number is 0."""
    host, locked = request.person, press.number != 0
    await _change(
        services, request, press, lambda t: lobby.lock(t, host, locked=locked), more_screen
    )


async def _change(
    services: Services,
    request: Request,
    press: Press,
    transition: Transition[Table],
    page: Page | None = None,
) -> None:
    """Change the table, and show the host their panel again, with the reason for any refusal."""
    publisher = services.pressed(request, press.subject_id)
    live = publisher.live
    saved = await saved_rules(services.db, request.guild_id)
    note = ""
    try:
        await live.change(transition)
    except Refused as refused:
        # The reason goes on the panel, because only a new render clears the refused pick.
        note = explain(refused)
    powers.require_host(live.table, request.person)
    if page:
        owner = Owner(Action.AMEND, press.subject_id)
        screen = page(Editing(owner, live.table.terms, note, live.view, is_manager(request)))
    else:
        screen = options_screen(live.view, saved, note)
    panel = await request.show_menus(screen)
    publisher.panels[panel.message_id] = panel
