"""How to play, written from the terms in force."""

from collections.abc import Iterator
from itertools import groupby

from bot.engine.cards import Rank
from bot.engine.rules import Rules
from bot.languages import N_, _, duration
from bot.screens.hints import tips
from bot.screens.ids import Action
from bot.screens.layout import FELT, Layout, button, panel, row, small, text
from bot.screens.roles import effect, symbol
from bot.screens.scorings import words_for
from bot.screens.terms import SWITCHES, deal_label, decks_label, rules_name
from bot.screens.words import dotted, rank_name
from bot.tables.editing import switched_on
from bot.tables.terms import Terms

PAGES = (N_("How to play"), N_("Fine print"), N_("Scoring"))

# The fine print leaves these switches out of its list, because they are explained elsewhere.
_EXPLAINED = {"stacking", "last_card_call", "draw_and_pass", "draw_one", "draw_by_choice"}
_EXPLAINED |= {"hollywood", "mau_mau_points", "hints", "rated"}


def rules_screen(terms: Terms, table_id: int = 0, page: int = 0) -> Layout:
    lines = (_basics, _fine_print, _scoring)[page](terms)
    others = (
        button(_(title), Action.RULES.id(table_id, n)) for n, title in enumerate(PAGES) if n != page
    )
    # Lists and paragraphs go in separate components, or Discord would indent a paragraph that
    # follows a list.
    parts = groupby([f"### {_(PAGES[page])}", *lines], lambda line: line.startswith("- "))
    return panel(*(text(*part) for _listed, part in parts), row(*others), colour=FELT)


def _basics(terms: Terms) -> Iterator[str]:
    rules, words = terms.rules, words_for(terms.scoring)
    for line in words.first_rules():
        yield f"- {line}"
    for special in rules.chart().specials():
        yield f"- **{dotted(*effect(special))}** {symbol(special.role, special.rank)}".rstrip()
    yield _("Be first to shed your cards. Match the top card's **suit or rank**.")
    if rules.draw_and_pass:
        yield _(SWITCHES["draw_and_pass"].about)
    elif rules.draw_one:
        yield _(SWITCHES["draw_one"].about)
    else:
        yield _("Nothing fits? **Draw** gives you cards until one does.")
    yield words.how_to_win()
    faces = (Rank.JACK, Rank.QUEEN, Rank.KING, Rank.ACE)
    yield small(dotted(rules_name(terms), *(f"{r}\N{NO-BREAK SPACE}{rank_name(r)}" for r in faces)))


def _fine_print(terms: Terms) -> Iterator[str]:
    rules, on = terms.rules, switched_on(terms)
    if terms.scoring.starting_number:
        deal = _("Deal: your number of cards")
    else:
        deal = deal_label(rules.deal)
    yield small(dotted(deal, decks_label(rules.decks, rules)))
    options = [_(switch.about) for name, switch in SWITCHES.items() if name in on - _EXPLAINED]
    for line in (*_rulings(rules), *options):
        yield f"- {line}"


def _rulings(rules: Rules) -> Iterator[str]:
    """The points that surprise people, of those that can come up under these rules."""
    chart = rules.chart()
    roles = {special.role for special in chart.specials()}
    if rules.chart(rules.scoring().starting_number).wild:
        yield _("A wild card goes on any card, and you name the suit to follow.")
    if any(role.draws for role in roles):
        yield _("Whoever draws a penalty also loses the turn.")
    if chart.answers:
        yield _("A penalty that stacks can be passed on, in any suit.")
        if any(card.is_eight for card in chart.wild):
            yield _("An eight is no answer to a stacked penalty.")
        else:
            yield _("Being wild does not make a card an answer to a penalty.")
    if any(role.cancels for role in roles):
        yield _("A card cancels only a penalty of its own rank.")
    for special in chart.specials():
        if special.role.reverses:
            yield _(
                "{rank}: a reverse does nothing between two players.", rank=rank_name(special.rank)
            )
    if any(not role.wild or role.draws for role in roles):
        yield _("A special card does nothing as the first card or the winning one.")
    if rules.last_card_call:
        yield _(
            "Press **Last card!** with two cards on your turn, or with one. If you don't, "
            "others can **Catch** you until the next move, and you draw two."
        )
        yield _("Drawing cancels a call.")
    yield from _drawing_rulings(rules)


def _drawing_rulings(rules: Rules) -> Iterator[str]:
    if not rules.draw_and_pass:
        if rules.draw_by_choice:
            yield _(SWITCHES["draw_by_choice"].about)
        else:
            yield _("You can't draw when you could play.")
    yield _("With nothing left to draw, you play if you can and are passed if not.")


def _scoring(terms: Terms) -> Iterator[str]:
    rules = terms.rules
    yield from words_for(terms.scoring).explanation(rules.chart())
    yield _(
        "You have {time} a turn. Miss two running and a computer plays until you're back. "
        "Leaving a rated match loses it.",
        time=duration(terms.turn_seconds),
    )
    yield _("Alone with computers, the clock only pauses the game.")
    yield "### " + _("Tips")
    yield from (f"- {tip}" for tip in tips(rules))
