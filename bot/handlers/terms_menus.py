"""The menus that change terms. A host's change one table, and a manager's the server's defaults."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from bot.engine.cards import Rank
from bot.engine.rules import PRESETS, Preset
from bot.handlers import options, settings
from bot.handlers.presses import Number, Press, one_of, ticked_before
from bot.handlers.services import Services
from bot.handlers.terms_edits import Edit, Page
from bot.screens.ids import Action
from bot.screens.layout import Layout
from bot.screens.options import JOKERS, Owner, cards_screen
from bot.store import servers
from bot.tables import editing
from bot.tables.refusals import Refused, Why
from bot.tables.snapshot import load_terms
from bot.tables.terms import Terms
from bot.transport.request import Request

_RANKS: dict[str, Rank | None] = {JOKERS: None, **{rank.value: rank for rank in Rank}}

RankKey = Annotated[str, one_of(_RANKS)]
SuitsKey = Annotated[str, one_of(editing.SUIT_SETS)]
RoleKey = Annotated[str, one_of(editing.ROLES)]
DealKey = Annotated[str, one_of(editing.DEALS)]
DecksKey = Annotated[str, one_of(editing.DECKS)]


async def show_first_page(services: Services, request: Request, press: Press) -> None:
    await _apply(services, request, press, None)


async def choose_preset(services: Services, request: Request, press: Press, preset: Preset) -> None:
    await _apply(services, request, press, lambda terms: terms.with_rules(PRESETS[preset]))


async def choose_saved_rules(
    services: Services, request: Request, press: Press, rule_set_id: Number
) -> None:
    saved = await servers.rule_sets(services.db, request.guild_id)

    def edit(terms: Terms) -> Terms:
        for rule_set in saved:
            if rule_set.id == rule_set_id:
                return terms.with_rules(load_terms(rule_set.terms).rules, rule_set.name)
        raise Refused(Why.NO_SUCH_RULE_SET)

    await _apply(services, request, press, edit)


async def choose_switches(
    services: Services, request: Request, press: Press, ticked: list[str]
) -> None:
    edit = partial(editing.with_switches, were=ticked_before(request.interaction), are=ticked)
    await _apply(services, request, press, edit)


async def choose_target(services: Services, request: Request, press: Press, target: int) -> None:
    await _apply(services, request, press, lambda terms: replace(terms, target=target, hands=0))


async def choose_hands(services: Services, request: Request, press: Press, hands: int) -> None:
    await _apply(services, request, press, lambda terms: replace(terms, hands=hands))


async def choose_turn_time(
    services: Services, request: Request, press: Press, seconds: int
) -> None:
    await _apply(services, request, press, lambda terms: replace(terms, turn_seconds=seconds))


async def choose_countdown(services: Services, request: Request, press: Press, start: int) -> None:
    await _apply(services, request, press, partial(editing.with_countdown, start=start))


async def choose_deal(services: Services, request: Request, press: Press, deal: DealKey) -> None:
    await _apply(services, request, press, partial(editing.with_deal, key=deal))


async def choose_decks(services: Services, request: Request, press: Press, decks: DecksKey) -> None:
    await _apply(services, request, press, partial(editing.with_decks, key=decks))


async def show_cards(
    services: Services, request: Request, press: Press, rank: RankKey = "", suits: SuitsKey = "all"
) -> None:
    """Show the editor of special cards, with as much picked as has been so far."""
    await _apply(services, request, press, None, _cards_page(press, rank, suits))


async def choose_role(
    services: Services,
    request: Request,
    press: Press,
    rank: RankKey,
    suits: SuitsKey,
    role: RoleKey,
) -> None:
    edit = partial(editing.with_card_role, rank=_RANKS[rank], suits=suits, role=role)
    await _apply(services, request, press, edit, _cards_page(press, rank, suits))


def _cards_page(press: Press, rank: str, suits: str) -> Page:
    def render(terms: Terms, note: str) -> Layout:
        return cards_screen(terms, Owner(press.action, press.table_id), rank, suits, note)

    return render


async def _apply(
    services: Services, request: Request, press: Press, edit: Edit | None, page: Page | None = None
) -> None:
    """Make any edit to the terms that the menu belongs to. Then show `page`, or else the first."""
    if press.action is Action.AMEND:
        await options.edit_terms(services, request, press, edit, page)
    else:
        await settings.edit_defaults(services, request, edit, page)
