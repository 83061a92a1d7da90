"""The cards that a player holds, as buttons."""

from collections import Counter
from collections.abc import Sequence
from math import ceil

from bot.engine.cards import Card, Suit
from bot.engine.chart import Chart
from bot.engine.moves import Act, Event
from bot.languages import _
from bot.screens.hand_extras import MakeId
from bot.screens.ids import Action
from bot.screens.layout import Component, Style, button, rows, small, text
from bot.screens.pictures import Pictures
from bot.screens.roles import label
from bot.screens.words import written

# With more different cards than this, only the playable ones get buttons. At most 20 ever are.
MOST_BUTTONS = 20
MOST_ROWS = 5  # Any more, and a message could run out of its 40 components.


def card_rows(
    cards: Sequence[Card],
    chart: Chart,
    pictures: Pictures,
    make_id: MakeId,
    playable: Sequence[Card] = (),
    move_number: int = 0,
) -> list[Component | None]:
    """Rows of buttons, and then lines of text for any cards that get no button.

    Two copies of a card share one button.
    """
    copies = Counter(cards)
    with_button: Sequence[Card] = list(copies)
    if len(copies) > MOST_BUTTONS:
        with_button = playable
    buttons = []
    for card in with_button:
        action = Action.PLAY
        if card in chart.wild and len(cards) > 1:
            action = Action.PICK_SUIT
        style = Style.PLAIN
        if card in playable:
            style = Style.PRIMARY
        buttons.append(
            button(
                label(card, chart.roles[card], copies[card]),
                make_id(action, move_number, card),
                style,
                disabled=card not in playable,
                emoji=pictures.emoji(card),
            )
        )
    parts = rows(buttons, _row_width(buttons, pictures))
    if len(with_button) < len(copies):
        heading = _("Your other cards:") if with_button else _("Your cards:")
        rest = [card for card in cards if card not in with_button]
        parts.append(text(small(heading), *_lines_by_suit(rest, pictures)))
    return parts


def drawn_line(cards: Sequence[Card], cause: Event) -> str:
    """Tells a player which cards they drew, and why if they did not choose to."""
    drawn = written(*cards)
    if cause.act is Act.CAUGHT:
        return _("You drew **{cards}**, caught without calling.", cards=drawn)
    if cause.act is Act.TOOK and cause.card:
        return _("You drew **{cards}** because of {card}.", cards=drawn, card=written(cause.card))
    return _("You drew **{cards}**", cards=drawn)


def called_line() -> str:
    return "✅ " + _("You called last card.")


def call_button(make_id: MakeId) -> Component:
    return button(_("Last card!"), make_id(Action.CALL, 0, ""), Style.DANGER)


def _lines_by_suit(cards: Sequence[Card], pictures: Pictures) -> list[str]:
    """A line of text for each suit, and one for any jokers."""
    lines = []
    for suit in (*Suit, None):
        of_suit = [card for card in cards if card.suit is suit]
        if of_suit:
            lines.append(f"{pictures.inline(suit or '')} {written(*of_suit)}".strip())
    return lines


def _row_width(buttons: Sequence[Component], pictures: Pictures) -> int:
    """How many buttons go in a row: as many as fit across a phone, within `MOST_ROWS` rows."""
    width = 4
    if pictures:
        width -= 1
    if any(" " in each["label"] for each in buttons):
        width -= 1
    return max(width, ceil(len(buttons) / MOST_ROWS))
