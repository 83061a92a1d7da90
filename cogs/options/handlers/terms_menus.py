"""The menus that change terms. A host's change one table, and a manager's the server's defaults."""

from dataclasses import replace
from functools import partial
from typing import Annotated, Literal

from bot.engine.cards import Rank
from bot.engine.rules import PRESETS, Preset
from bot.routing.feature import Services
from bot.routing.places import require_manager
from bot.routing.presses import Number, Press, one_of
from bot.routing.start_options import default_terms, saved_rules
from bot.screens.ids import Action
from bot.store import servers
from bot.tables import editing, powers, switches
from bot.tables.terms import Terms
from bot.transport.request import Request
from cogs.options.handlers import lobby, settings
from cogs.options.handlers.terms_edits import Edit, Page, find_saved
from cogs.options.screens.card_editor import JOKERS, cards_screen
from cogs.options.screens.options import Owner, more_screen
from cogs.options.screens.switch_forms import AND, FORMS, ROLES_FORM, has_choices, switch_form

_RANKS: dict[str, Rank | None] = {JOKERS: None, **{rank.value: rank for rank in Rank}}

OldMenu = Literal["switches", "hands", "deal", "decks"]
FormKey = Annotated[str, one_of(FORMS)]
RankKey = Annotated[str, one_of(_RANKS)]
SuitsKey = Annotated[str, one_of(editing.SUIT_SETS)]
RoleKey = Annotated[str, one_of(editing.ROLES)]


async def show_first_page(services: Services, request: Request, press: Press) -> None:
    await _apply(services, request, press, None)


async def show_first_page_instead(
    services: Services, request: Request, press: Press, menu: OldMenu, picked: list[str]
) -> None:
    await _apply(services, request, press, None)


async def show_second_page(services: Services, request: Request, press: Press) -> None:
    await _apply(services, request, press, None, more_screen)


async def choose_preset(services: Services, request: Request, press: Press, preset: Preset) -> None:
    await _apply(services, request, press, lambda terms: terms.with_rules(PRESETS[preset]))


async def choose_saved_rules(
    services: Services, request: Request, press: Press, rule_set_id: Number
) -> None:
    saved = await saved_rules(services.db, request.guild_id)

    def edit(terms: Terms) -> Terms:
        rule_set = find_saved(saved, rule_set_id)
        return terms.with_rules(rule_set.rules, rule_set.name)

    await _apply(services, request, press, edit)


async def open_form(services: Services, request: Request, press: Press, form: FormKey) -> None:
    """Open a form of switches. If the rules have since left it empty, show its page again."""
    if press.action == Action.AMEND:
        table = services.pressed(request, press.subject_id).live.table
        powers.require_host(table, request.person)
        terms = table.terms
    else:
        terms = default_terms(await servers.load(services.db, require_manager(request)))
    if has_choices(form, terms):
        custom_id = Owner(Action(press.action), press.subject_id).id(f"ticked {form}")
        await request.ask(switch_form(form, terms, custom_id))
    else:
        await _apply(services, request, press, None, _page_of(form))


async def submit_form(
    services: Services,
    request: Request,
    press: Press,
    form: FormKey,
    were: Number,
    ticked: list[str],
) -> None:
    """Take a form of switches. `were` is what it showed as ticked, written as a number."""
    are = [name for choice in ticked for name in choice.split(AND)]
    edit = partial(switches.with_switches, were=switches.from_number(were), are=are)
    await _apply(services, request, press, edit, _page_of(form))


async def choose_target(services: Services, request: Request, press: Press, target: int) -> None:
    await _apply(services, request, press, lambda terms: terms.with_length(target, 0))


async def choose_hands(services: Services, request: Request, press: Press, hands: int) -> None:
    await _apply(services, request, press, lambda terms: terms.with_length(terms.target, hands))


async def choose_turn_time(
    services: Services, request: Request, press: Press, seconds: int
) -> None:
    await _apply(services, request, press, lambda terms: replace(terms, turn_seconds=seconds))


async def choose_countdown(services: Services, request: Request, press: Press, start: int) -> None:
    await _apply(services, request, press, partial(editing.with_countdown, start=start))


async def show_cards(
    services: Services, request: Request, press: Press, rank: RankKey = "", suits: SuitsKey = "all"
) -> None:
    """Show the editor of special cards, with as much picked as has been so far."""
    await _apply(services, request, press, None, partial(cards_screen, rank=rank, suits=suits))


async def choose_role(
    services: Services,
    request: Request,
    press: Press,
    rank: RankKey,
    suits: SuitsKey,
    role: RoleKey,
) -> None:
    edit = partial(editing.with_card_role, rank=_RANKS[rank], suits=suits, role=role)
    await _apply(services, request, press, edit, partial(cards_screen, rank=rank, suits=suits))


def _page_of(form: str) -> Page:
    """The page that has the button for this form."""
    if form == ROLES_FORM:
        return partial(cards_screen, rank="", suits="all")
    return more_screen


async def _apply(
    services: Services, request: Request, press: Press, edit: Edit | None, page: Page | None = None
) -> None:
    """Make any edit to the terms that the menu belongs to. Then show `page`, or else the first."""
    if press.action == Action.AMEND:
        await lobby.edit_terms(services, request, press, edit, page)
    else:
        await settings.edit_defaults(services, request, edit, page)
