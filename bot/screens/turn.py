"""A player's hand on their turn, at a table or anywhere else."""

from collections.abc import Sequence

from bot.engine.cards import Suit
from bot.engine.moves import Act
from bot.engine.views import SeatView
from bot.languages import _
from bot.screens import story
from bot.screens.hand_end import scores_line
from bot.screens.hand_extras import HandExtras
from bot.screens.held_cards import call_button, called_line, card_rows, drawn_line
from bot.screens.ids import Action
from bot.screens.layout import Component, Layout, Style, button, panel, row, small, text
from bot.screens.pictures import SUIT_COLOURS, Pictures
from bot.screens.prompt import prompt
from bot.screens.words import cards_count, dotted, relative, written

MOST_SENTENCES = 10


def turn_screen(
    own: SeatView, names: Sequence[str], pictures: Pictures, extras: HandExtras
) -> Layout:
    """The hand of the seat on turn. `names` has a name for each seat, made safe for markdown."""
    public = own.public
    since = story.latest(story.since_last_move(public.log, own.seat), names, MOST_SENTENCES)
    if public.named:
        turn = _("**Your turn.** The suit is **{suit}**.", suit=pictures.suit(public.named))
    else:
        turn = _("**Your turn** on **{card}**.", card=written(public.top))
    clock = ""
    if extras.deadline is not None:
        clock = f"⏳\N{NO-BREAK SPACE}{relative(extras.deadline)}"
    return panel(
        text(
            extras.note,
            small(dotted(*since)) if since else None,
            f"{turn} {prompt(own)} {clock}",
            small(_opponents(own, names)),
            scores_line(own.sheet, names, own.seat),
            _just_drawn(own),
            called_line() if own.seat in public.called else None,
            *extras.lines,
        ),
        *card_rows(
            own.cards, own.chart, pictures, extras.make_id, own.playable, public.move_number
        ),
        row(*_move_buttons(own, extras)),
        *extras.rows,
        colour=SUIT_COLOURS[public.suit or Suit.SPADES],
    )


def _opponents(own: SeatView, names: Sequence[str]) -> str:
    counts = [(names[n], held) for n, held in enumerate(own.public.counts) if n != own.seat]
    if len(counts) > 2:
        return _("Cards: {counts}", counts=dotted(*(f"{name} {held}" for name, held in counts)))
    return dotted(*(f"{name} {cards_count(held)}" for name, held in counts))


def _just_drawn(own: SeatView) -> str | None:
    """What the seat last drew, unless it chose to draw that on an earlier turn."""
    cause = own.fresh_cause
    if not cause:
        return None
    if cause.act is Act.DREW and story.turn_is_new(own.public.log, own.seat):
        return None
    return drawn_line(own.fresh, cause)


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
