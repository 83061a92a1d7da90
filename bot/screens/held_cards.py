"""The cards that a player holds: a row of pictures to read, and a button for each."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.chart import Chart
from bot.engine.moves import Act, Event
from bot.languages import _, cards_are_in_words
from bot.screens.button_rows import even_rows
from bot.screens.hand_extras import MakeId
from bot.screens.ids import Action
from bot.screens.layout import Component, Style, button, text
from bot.screens.pictures import TEXT_ONLY, Pictures, face
from bot.screens.roles import label
from bot.screens.words import written

# With more different cards than this, only the playable ones get buttons. At most 20 ever are.
MOST_BUTTONS = 20
# With more buttons than this they have no pictures, so that more of them fit in a row.
MOST_PICTURE_BUTTONS = 12
# A hand with more cards than this is shown as text, to stay within a message's 4,000 characters.
MOST_PICTURES = 40
MOST_NAMED_DRAWN = 12  # A longer run of drawn cards is cut short, for the same reason.
FRESH_MARK = "•"


class Held(NamedTuple):
    cards: Sequence[Card]
    chart: Chart
    drawn: Sequence[Card]  # Those drawn since their holder last played.
    playable: Sequence[Card] = ()
    move_number: int = 0


def held_cards(
    held: Held, lines: Sequence[str | None], pictures: Pictures, make_id: MakeId, room: int
) -> list[Component | None]:
    """The lines of text, all the cards in a row, and their buttons, in at most `room` components.

    The row is there because Discord dims a button that cannot be pressed, and players plan with
    the cards that they cannot play yet. Two copies of a card share one button.
    """
    copies = Counter(held.cards)
    with_button: Sequence[Card] = list(copies)
    if len(copies) > MOST_BUTTONS:
        with_button = held.playable
    on_buttons = pictures
    if len(with_button) > MOST_PICTURE_BUTTONS:
        on_buttons = TEXT_ONLY
    buttons = [_card_button(card, copies[card], held, on_buttons, make_id) for card in with_button]
    if len(held.cards) > MOST_PICTURES:
        pictures = TEXT_ONLY
    most_rows = room - 1 - len(buttons)
    return [
        text(*lines, _card_row(held.cards, held.chart, pictures)),
        *even_rows(buttons, most_rows),
    ]


def _card_row(cards: Sequence[Card], chart: Chart, pictures: Pictures) -> str:
    """Cards side by side. Pictures go in a heading, where Discord shows them larger."""
    if pictures:
        return f"## {pictures.cards(cards, chart)}"
    return _("Your cards: {cards}", cards=written(*cards))


def drawn_line(cards: Sequence[Card], cause: Event) -> str:
    """Tells a player which cards they drew, and why if they did not choose to.

    The line starts with the mark that those cards have on their buttons.
    """
    return f"{FRESH_MARK} {_what_was_drawn(cards, cause)}"


def _what_was_drawn(cards: Sequence[Card], cause: Event) -> str:
    drawn = written(*cards[:MOST_NAMED_DRAWN])
    if len(cards) > MOST_NAMED_DRAWN:
        drawn += " …"
    if cause.act is Act.CAUGHT:
        return _("You drew **{cards}**, caught without calling.", cards=drawn)
    if cause.act is Act.TOOK and cause.card:
        return _("You drew **{cards}** because of {card}.", cards=drawn, card=written(cause.card))
    return _("You drew **{cards}**", cards=drawn)


def called_line() -> str:
    return "✅ " + _("You called last card.")


def call_button(make_id: MakeId) -> Component:
    return button(_("Last card!"), make_id(Action.CALL, 0, ""), Style.DANGER)


def _card_button(
    card: Card, copies: int, held: Held, pictures: Pictures, make_id: MakeId
) -> Component:
    words = label(card, held.chart.roles[card], copies)
    if card in held.drawn and cards_are_in_words():
        words = _("{card}, just drawn", card=words)
    elif card in held.drawn:
        words = f"{words} {FRESH_MARK}"
    action = Action.PLAY
    if card in held.chart.wild and len(held.cards) > 1:
        action = Action.PICK_SUIT
    custom_id = make_id(action, held.move_number, card)
    emoji = pictures.emoji(face(card, held.chart))
    if card in held.playable:
        return button(words, custom_id, Style.PRIMARY, emoji=emoji)
    return button(words, custom_id, disabled=True, emoji=emoji)
