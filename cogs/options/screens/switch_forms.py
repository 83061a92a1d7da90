"""The forms in which house rules are ticked. Each shows only the switches that mean something."""

from typing import NamedTuple

from bot.languages import N_, _
from bot.screens.layout import Component, Form, checkboxes, form_of, option, radio_buttons
from bot.screens.terms import switch_words
from bot.tables import switches
from bot.tables.terms import Terms

# One choice can turn on several switches. Its value is then their names with this between them.
AND = "+"


class Group(NamedTuple):
    """A labelled part of a form. Any of its choices can be ticked, unless it is exclusive."""

    label: str
    choices: tuple[str, ...]
    exclusive: bool = False


class SwitchForm(NamedTuple):
    title: str
    groups: tuple[Group, ...]


ROLES_FORM = "roles"  # This one opens from the editor of special cards.

# NOTE: The title of a form, which is also on its button; then the headings inside it.
FORMS = {
    "playing": SwitchForm(
        N_("Playing"),
        (
            Group(N_("On your turn"), ("several", "no_wild_on_wild", "mixed_stacking")),
            Group(
                N_("Going out"),
                ("last_card_call", "no_eight_out", "no_again_out", "no_special_out"),
            ),
        ),
    ),
    "drawing": SwitchForm(
        N_("Drawing"),
        (
            Group(N_("On your turn"), tuple(switches.DRAWINGS), exclusive=True),
            Group(N_("When the cards run out"), ("reshuffle",)),
        ),
    ),
    "dealing": SwitchForm(
        N_("Deck and deal"),
        (
            Group(N_("The deck"), ("jokers", "short_deck")),
            Group(N_("Decks"), tuple(switches.DECKS), exclusive=True),
            Group(N_("Cards dealt"), tuple(switches.DEALS), exclusive=True),
            Group(N_("The start of a hand"), ("same_lead", "plain_starter")),
        ),
    ),
    "scoring": SwitchForm(
        N_("Scoring and hints"),
        (
            Group(N_("Scoring"), ("rated", "hollywood", "mau_mau_points")),
            Group(N_("Help"), ("hints",)),
        ),
    ),
    ROLES_FORM: SwitchForm(
        N_("Popular roles"),
        (
            Group(N_("Twos"), ("ordinary twos", "twos", f"twos{AND}stacking"), exclusive=True),
            Group(N_("Other cards"), ("queen of spades", "jacks", "aces")),
        ),
    ),
}


def switch_form(key: str, terms: Terms, custom_id: str) -> Form:
    """The form with this key. Its custom id gains what it shows as ticked, as a number.

    Discord sends back only what is ticked afterwards, and the number tells what was flipped.
    """
    on = switches.switched_on(terms)
    fields, ticked = [], set[str]()
    for index, group in enumerate(FORMS[key].groups):
        choices = _offered(group, terms)
        if not choices:
            continue
        chosen = [choice for choice in choices if on.issuperset(choice.split(AND))]
        make = checkboxes
        if group.exclusive:
            # Stacking twos are twos as well, so the last choice that fits is the exact one.
            chosen, make = chosen[-1:], radio_buttons
        options = [_option(choice, terms, chosen=choice in chosen) for choice in choices]
        fields.append(make(f"group {index}", _(group.label), options))
        ticked.update(*(choice.split(AND) for choice in chosen))
    return form_of(f"{custom_id} {switches.as_number(ticked)}", _(FORMS[key].title), fields)


def has_choices(key: str, terms: Terms) -> bool:
    """Whether the form with this key would have anything in it."""
    return any(_offered(group, terms) for group in FORMS[key].groups)


def _offered(group: Group, terms: Terms) -> list[str]:
    available = switches.available(terms)
    return [choice for choice in group.choices if available.issuperset(choice.split(AND))]


def _option(choice: str, terms: Terms, *, chosen: bool) -> Component:
    label, about = switch_words(choice.split(AND)[-1], terms.rules)
    return option(label, choice, chosen=chosen, about=about)
