"""How to play, written from the terms in force."""

from collections.abc import Iterator
from itertools import groupby

from bot.engine.cards import Card, Rank
from bot.engine.chart import Chart
from bot.engine.roles import PLAIN, WILD, Special
from bot.engine.rules import Rules
from bot.languages import N_, _, duration
from bot.screens.card_words import words_button
from bot.screens.hints import tips
from bot.screens.ids import Action
from bot.screens.layout import (
    FELT,
    Component,
    Layout,
    bold,
    button,
    divider,
    panel,
    row,
    small,
    text,
)
from bot.screens.roles import effect, symbol
from bot.screens.scorings import words_for
from bot.screens.terms import DRAWING_WORDS, SWITCHES, deal_label, decks_label, rules_name
from bot.screens.without_a_server import forget_button
from bot.screens.words import dotted, rank_name
from bot.tables.switches import drawing_of, switched_on
from bot.tables.terms import Terms

PAGES = (N_("How to play"), N_("Fine print"), N_("Scoring"))

_BREAK = "---"  # Among a page's lines, this stands for a divider.

# These switches can leave you drawing a card, so the first page explains them.
_COSTLY = ("no_eight_out", "no_again_out", "no_special_out", "no_wild_on_wild")
# The fine print explains these. Every other switch has words of its own on one of the pages.
_MINOR = (
    *("mixed_stacking", "several", "reshuffle", "jokers", "short_deck"),
    *("same_lead", "plain_starter"),
)


def rules_screen(
    terms: Terms, table_id: int = 0, page: int = 0, *, offer_forgetting: bool = False
) -> Layout:
    lines = (_basics, _fine_print, _scoring)[page](terms)
    others = [
        button(_(title), Action.RULES.id(table_id, n)) for n, title in enumerate(PAGES) if n != page
    ]
    if page == 0:
        others.append(words_button())
        if offer_forgetting:
            others.append(forget_button())
    return panel(*_blocks([f"### {_(PAGES[page])}", *lines]), row(*others), colour=FELT)


def _blocks(lines: list[str]) -> list[Component | None]:
    """The lines as blocks of text, with a divider for each run of `_BREAK`.

    Lists and paragraphs go in separate blocks, or Discord would indent a paragraph after a list.
    """
    blocks: list[Component | None] = []
    runs = groupby(lines, lambda line: (line == _BREAK, line.startswith("- ")))
    for (is_break, _is_list), run in runs:
        if is_break:
            blocks.append(divider())
        else:
            blocks.append(text(*run))
    return blocks


def _basics(terms: Terms) -> Iterator[str]:
    """The first page: how a turn goes, the special cards, and all that can cost you a card."""
    rules, words = terms.rules, words_for(terms.scoring)
    yield _("Be first to shed your cards. Match the top card's **suit or rank**.")
    if rules.draw_and_pass or rules.draw_one:
        yield _drawing_one(rules)
    else:
        yield _("Nothing fits? **Draw** gives you cards until one does.")
    yield words.how_to_win()
    yield _BREAK
    yield from words.first_rules()
    yield from map(_special_line, rules.chart().specials())
    yield _BREAK
    yield from _costly_rules(terms)
    faces = (Rank.JACK, Rank.QUEEN, Rank.KING, Rank.ACE)
    yield small(dotted(rules_name(terms), *(f"{r}\N{NO-BREAK SPACE}{rank_name(r)}" for r in faces)))


def _special_line(special: Special) -> str:
    """What some cards do. The sign on their buttons goes first, boxed apart from the sentence."""
    sentence = dotted(*effect(special))
    sign = symbol(special.role, special.rank)
    if not sign:
        return bold(sentence)
    return f"`{sign}` {sentence}"


def _drawing_one(rules: Rules) -> str:
    """How drawing goes where it is one card at a time. The fine print says when you may."""
    if rules.draw_and_pass:
        return _(DRAWING_WORDS[drawing_of(rules)][1])
    return _("When stuck, draw one. Play it, or your turn ends.")


def _costly_rules(terms: Terms) -> Iterator[str]:
    """The rules that can make you draw, beyond having nothing that fits."""
    on = switched_on(terms)
    if terms.rules.chart().answers:
        yield _("Answer a penalty, or take the total.")
    yield from (_(SWITCHES[name].about) for name in _COSTLY if name in on)
    if terms.rules.last_card_call:
        yield _("Forgetting **Last card!** can cost you two cards.")


def _fine_print(terms: Terms) -> Iterator[str]:
    rules, on = terms.rules, switched_on(terms)
    if terms.scoring.starting_number:
        deal = _("Deal: your number of cards")
    else:
        deal = deal_label(rules.deal)
    yield small(dotted(deal, decks_label(rules.decks, rules)))
    options = [_(SWITCHES[name].about) for name in _MINOR if name in on]
    for line in (*_rulings(rules), *options):
        yield f"- {line}"


def _rulings(rules: Rules) -> Iterator[str]:
    """The points that surprise people, of those that can come up under these rules."""
    chart = rules.chart()
    roles = {special.role for special in chart.specials()}
    wild = rules.chart(rules.scoring().starting_number).wild
    if wild and rules.no_wild_on_wild:
        yield _("A wild card goes on any card but another, and you name the suit to follow.")
    elif wild:
        yield _("A wild card goes on any card, and you name the suit to follow.")
    yield from _penalty_rulings(chart, wild)
    for special in chart.specials():
        if special.role.reverses:
            yield _(
                "{rank}: a reverse does nothing between two players.", rank=rank_name(special.rank)
            )
    # A wild card is never turned up first, and a barred one is never played last.
    if not rules.plain_starter and any(not role.wild for role in roles):
        yield _("A special card does nothing as the first card.")
    acting = [card for card in chart.deck if chart.roles[card] not in (PLAIN, WILD)]
    if not chart.barred.issuperset(acting):
        yield _("A special card does nothing as the winning card.")
    if rules.last_card_call:
        yield _(
            "Press **Last card!** with two cards on your turn, or with one. If you don't, "
            "others can **Catch** you until the next move, and you draw two."
        )
        yield _("Drawing cancels a call.")
    yield from _drawing_rulings(rules)


def _penalty_rulings(chart: Chart, wild: frozenset[Card]) -> Iterator[str]:
    roles = {special.role for special in chart.specials()}
    if any(role.draws for role in roles):
        yield _("Whoever draws a penalty also loses the turn.")
    if any(role.stacks for role in roles):
        yield _("A penalty that stacks can be passed on, in any suit.")
    if chart.answers and any(card.is_eight for card in chart.wild):
        yield _("An eight is no answer to a stacked penalty.")
    elif chart.answers and wild:
        yield _("Being wild does not make a card an answer to a penalty.")
    if any(role.cancels for role in roles):
        yield _("A card cancels only a penalty of its own rank.")


def _drawing_rulings(rules: Rules) -> Iterator[str]:
    if not rules.draw_and_pass:
        if rules.draw_by_choice:
            yield _("You may draw even when you could play.")
        else:
            yield _("You can't draw when you could play.")
    yield _("With nothing left to draw, you play if you can and are passed if not.")


def _scoring(terms: Terms) -> Iterator[str]:
    rules = terms.rules
    yield from words_for(terms.scoring).explanation(rules.chart())
    if terms.allows_sleep:
        yield _(
            "You have {time} a turn. After a day without a move, a computer plays until you're "
            "back. Leaving a rated match loses it.",
            time=duration(terms.turn_seconds),
        )
    else:
        yield _(
            "You have {time} a turn. Miss two running and a computer plays until you're back. "
            "Leaving a rated match loses it.",
            time=duration(terms.turn_seconds),
        )
    yield _("Alone with computers, the clock only pauses the game.")
    yield "### " + _("Tips")
    yield from (f"- {tip}" for tip in tips(rules))
