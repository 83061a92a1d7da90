"""Saving rules under a name, and deleting them. Both need the Manage Server permission.

A press with a table's id saves that table's rules, and one without saves the server's defaults.
"""

from dataclasses import replace

from bot.engine.rules import Rules
from bot.routing.feature import Services
from bot.routing.places import require_manager
from bot.routing.presses import Number, Press
from bot.routing.start_options import default_terms, saved_rules
from bot.screens.ids import Action
from bot.screens.layout import warning
from bot.screens.names import visible
from bot.screens.refusals import explain
from bot.screens.terms import TITLE_WIDTH
from bot.store import servers
from bot.tables import lobby
from bot.tables.refusals import Refused, Why
from bot.tables.snapshot import dump_terms
from bot.tables.terms import Terms
from bot.transport.request import Request
from cogs.options import store
from cogs.options.handlers.settings import save_defaults
from cogs.options.handlers.terms_edits import find_saved
from cogs.options.refusals import OptionsWhy
from cogs.options.rule_names import correct_name_of_defaults, folded, preset_names
from cogs.options.screens import rule_sets as screens
from cogs.options.screens.options import SERVER, Owner
from cogs.options.store import MOST_RULE_SETS


async def show_rule_sets(
    services: Services, request: Request, press: Press, note: str = ""
) -> None:
    saved = await saved_rules(services.db, require_manager(request))
    back_id = _back_id(services, request, press)
    await request.show_menus(screens.rule_sets_screen(saved, press.subject_id, back_id, note))


async def ask_for_name(services: Services, request: Request, press: Press) -> None:
    """Open the form that asks what to call a new rule set."""
    require_manager(request)
    await request.ask(screens.name_form(press.subject_id))


async def save_rule_set(services: Services, request: Request, press: Press, name: str) -> None:
    """Save the rules under a name. If the name is taken, ask before replacing that set."""
    guild_id, name = require_manager(request), visible(name)
    if not 0 < len(name) <= TITLE_WIDTH:
        await _show_refusal(services, request, press, Refused(Why.NAME_NEEDED, most=TITLE_WIDTH))
        return
    if folded(name) in preset_names():
        await _show_refusal(services, request, press, Refused(OptionsWhy.NAME_OF_A_PRESET))
        return
    rules = await _rules_to_save(services, request, press)
    if await store.add_rule_set(services.db, guild_id, name, _stored(rules, name), folded):
        await _finish_saving(services, request, press, rules, name)
        return
    for rule_set in await saved_rules(services.db, guild_id):
        if folded(rule_set.name) == folded(name):
            await request.show(screens.replace_question(rule_set, press.subject_id))
            return
    no_room = Refused(OptionsWhy.TOO_MANY_RULE_SETS, most=MOST_RULE_SETS)
    await _show_refusal(services, request, press, no_room)


async def replace_rule_set(
    services: Services, request: Request, press: Press, rule_set_id: Number
) -> None:
    """Give a set other rules. If it is the server's default, new tables get them too."""
    guild_id = require_manager(request)
    name = find_saved(await saved_rules(services.db, guild_id), rule_set_id).name
    rules = await _rules_to_save(services, request, press)
    await store.replace_rule_set(services.db, guild_id, rule_set_id, _stored(rules, name))
    if default_terms(await servers.load(services.db, guild_id)).title == name:
        await save_defaults(services, guild_id, lambda terms: terms.with_rules(rules, name))
    await _correct_names_in_use(services, guild_id)
    await _finish_saving(services, request, press, rules, name)


async def ask_to_delete(
    services: Services, request: Request, press: Press, rule_set_id: Number
) -> None:
    saved = await saved_rules(services.db, require_manager(request))
    await request.show(screens.delete_question(find_saved(saved, rule_set_id), press.subject_id))


async def delete_rule_set(
    services: Services, request: Request, press: Press, rule_set_id: Number
) -> None:
    await store.delete_rule_set(services.db, require_manager(request), rule_set_id)
    await _correct_names_in_use(services, request.guild_id)
    await show_rule_sets(services, request, press)


async def _correct_names_in_use(services: Services, guild_id: int) -> None:
    """Take a set's name off whatever no longer has its rules. Nobody's agreed rules change."""
    await correct_name_of_defaults(services.db, guild_id)
    saved = await saved_rules(services.db, guild_id)
    for feature in services.features:
        await feature.correct_rule_names(guild_id, saved)
    for live in list(services.tables):
        table = live.table
        if table.guild_id != guild_id or table.ending:
            continue
        if table.terms.truly_named(saved) != table.terms:
            await live.change(lambda each: replace(each, terms=each.terms.truly_named(saved)))


async def _rules_to_save(services: Services, request: Request, press: Press) -> Rules:
    if press.subject_id:
        return services.pressed(request, press.subject_id).live.table.terms.rules
    return default_terms(await servers.load(services.db, request.guild_id)).rules


def _stored(rules: Rules, name: str) -> str:
    """A rule set as it is stored, which is as whole terms of which only the rules are read."""
    return dump_terms(Terms().with_rules(rules, name))


async def _finish_saving(
    services: Services, request: Request, press: Press, rules: Rules, name: str
) -> None:
    """Give the new name to the lobby or the defaults that the rules came from, and say so."""

    def name_defaults(terms: Terms) -> Terms:
        if terms.rules != rules:
            return terms
        return replace(terms, title=name)

    if press.subject_id:
        live = services.pressed(request, press.subject_id).live
        await live.change(lambda table: lobby.name_rules(table, rules, name))
    else:
        await save_defaults(services, request.guild_id, name_defaults)
    await show_rule_sets(services, request, press, screens.saved_note(name))


async def _show_refusal(
    services: Services, request: Request, press: Press, refused: Refused
) -> None:
    await show_rule_sets(services, request, press, warning(explain(refused)))


def _back_id(services: Services, request: Request, press: Press) -> str | None:
    """The custom id of the page's `Back` button. In a lobby only its host has a page to go to."""
    if not press.subject_id:
        return SERVER.id("back")
    if services.pressed(request, press.subject_id).live.table.host_id == request.person.id:
        return Owner(Action.AMEND, press.subject_id).id("more")
    return None
