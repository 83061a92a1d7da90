"""A player's hand on their turn, at a table or anywhere else."""

from collections.abc import Sequence

from bot.engine.cards import Suit
from bot.engine.views import SeatView
from bot.languages import _
from bot.screens import story
from bot.screens.card_words import how_to_choose
from bot.screens.hand_end import scores_line
from bot.screens.hand_extras import HandExtras
from bot.screens.held_cards import Held, call_button, called_line, drawn_line, held_cards
from bot.screens.ids import Action
from bot.screens.layout import (
    Component,
    Layout,
    Style,
    beside,
    button,
    panel,
    room_left,
    row,
    small,
    text,
)
from bot.screens.pictures import SUIT_COLOURS, Pictures, for_reader
from bot.screens.prompt import prompt
from bot.screens.top_card import stock_left, top_heading, top_picture
from bot.screens.words import cards_left, countdown, dotted, written

MOST_SENTENCES = 10
LOW_STOCK = 5  # A hand mentions the stock once it is down to this many cards.


def turn_screen(
    own: SeatView, names: Sequence[str], pictures: Pictures, extras: HandExtras
) -> Layout:
    """The hand of the seat on turn. `names` has a name for each seat, made safe for markdown.

    With twenty cards and every other button it has exactly the 40 components that Discord allows.
    """
    pictures = for_reader(pictures)
    public = own.public
    news = list(extras.lines)
    cause = own.fresh_cause
    if cause:
        news.append(drawn_line(own.fresh, cause))
    if own.seat in public.called:
        news.append(called_line())
    held = Held(own.cards, own.chart, own.drawn, own.playable, public.move_number)
    above = _what_to_do(own, names, pictures, extras)
    stock = None
    if public.stock <= LOW_STOCK:
        stock = stock_left(public)
    below = [
        row(*_move_buttons(own, extras), extras.button),
        text(
            small(dotted(*_opponents(own, names))),
            small(dotted(scores_line(own.sheet, names), stock)),
        ),
        *extras.rows,
    ]
    cards = held_cards(held, news, pictures, extras.make_id, room_left(above, *below))
    return panel(above, *cards, *below, colour=SUIT_COLOURS[public.suit or Suit.SPADES])


def _what_to_do(
    own: SeatView, names: Sequence[str], pictures: Pictures, extras: HandExtras
) -> Component | None:
    """The heading, what fits and what has happened since, with the top card beside them."""
    public = own.public
    since = story.latest(story.since_last_move(public.log, own.seat), names, MOST_SENTENCES)
    lines = [prompt(own), small(dotted(*since, countdown(extras.deadline)))]
    picture = top_picture(public, pictures, how_to_choose())
    if not public.named:
        heading = "## " + _("Your turn on {card}", card=written(public.top))
        return beside(text(extras.note, heading, *lines), picture)
    if not picture:
        lines.insert(0, top_heading(public))
    return beside(text(extras.note, "## " + _("Your turn"), *lines), picture)


def _opponents(own: SeatView, names: Sequence[str]) -> list[str]:
    """Each other seat and how many cards it holds, starting with the one that plays next."""
    public, players = own.public, len(own.public.counts)
    seats = [(own.seat + step * public.direction) % players for step in range(1, players)]
    return [f"{names[seat]} {cards_left(public.counts[seat])}" for seat in seats]


def _move_buttons(own: SeatView, extras: HandExtras) -> list[Component]:
    """The buttons for everything but playing one card."""

    def custom_id(action: Action) -> str:
        return extras.make_id(action, own.public.move_number, "")

    buttons = []
    if own.may_draw:
        buttons.append(_draw_button(own, custom_id(Action.DRAW)))
    if own.may_pass:
        buttons.append(button(_("Pass"), custom_id(Action.PASS)))
    if own.several:
        buttons.append(button(_("Play several"), custom_id(Action.SEVERAL)))
    if own.may_call:
        buttons.append(call_button(extras.make_id))
    if extras.hints:
        buttons.append(button(_("Hint"), custom_id(Action.HINT)))
    return buttons


def _draw_button(own: SeatView, custom_id: str) -> Component:
    """Draws a card or takes the penalty. It is green when there is nothing else to do."""
    words = _("Draw")
    if own.public.penalty:
        words = _("Take {number}", number=own.public.penalty)
    if own.playable:
        return button(words, custom_id)
    return button(words, custom_id, Style.GO)
