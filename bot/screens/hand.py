"""A player's private hand.

Off turn it holds nothing that other people's moves change, so it needs no edits then.
"""

from collections import Counter

from bot.engine.cards import Card, Suit
from bot.engine.views import SeatView
from bot.screens.ids import Action
from bot.screens.layout import (
    GREY,
    Component,
    Layout,
    Style,
    button,
    notice,
    panel,
    row,
    rows,
    small,
    text,
)
from bot.screens.pictures import SUIT_COLOURS, Pictures
from bot.screens.words import a_rank, a_suit, count, listed, relative, who, written
from bot.tables.views import TableView

# Beyond this only the playable cards are buttons, and at most 19 different cards ever are.
MOST_BUTTONS = 20
MOST_NAMED_COUNTS = 3


def hand_screen(
    view: TableView, user_id: int, own: SeatView | None, pictures: Pictures, note: str = ""
) -> Layout:
    refresh = button("Refresh", Action.REFRESH.id(view.id))
    if not own or not view.match:
        if not any(seat.user_id == user_id and seat.attended for seat in view.seats + view.queue):
            return notice(note or "You're not in this game any more.")
        waiting = "You're in from the next hand." if view.match else "You're in!"
        return panel(text(note, f"{waiting} Your cards will appear here."), row(refresh))

    seat, public = view.seats[own.seat], own.public
    lit = is_lit(view, own)
    call = button("Last card!", Action.CALL.id(view.id), Style.DANGER) if own.may_call else None
    if lit:
        lines = [
            f"**Your turn** on **{pictures.card(public.top)}**. {prompt(own)}",
            small(f"{_others(view, own)} · ends {relative(view.match.deadline)}"),
        ]
        hint = button("Hint", Action.HINT.id(view.id, public.move_number))
        controls = [_draw_button(view.id, own), call, hint if view.terms.hints else None]
    elif seat.absent:
        lines = ["A computer is playing your cards."]
        controls = [button("I'm back", Action.SIT.id(view.id), Style.GO)]
    else:
        lines = ["Your cards light up on your turn." if own.cards else "🎉 You went out!"]
        controls = [call, refresh]
    if own.fresh:
        lines.append(f"You drew **{written(*own.fresh)}**")
    buttons, rest = _card_buttons(view.id, own, pictures, lit=lit)
    return panel(
        text(note, *lines),
        *rows(buttons, 3 if pictures else 4),  # as many as fit across a phone
        text(*rest),
        row(*controls),
        colour=SUIT_COLOURS[public.suit] if lit else GREY,
    )


def is_lit(view: TableView, own: SeatView) -> bool:
    return own.on_turn and view.seats[own.seat].attended and not view.ending


def prompt(own: SeatView) -> str:
    public = own.public
    if public.penalty:
        answer = f"Play {a_rank(public.top.rank)}"
        if not own.may_draw:
            return f"{answer}."
        take = f"take {public.penalty}."
        return f"{answer}, or {take}" if own.playable else f"You can't stack, so {take}"
    barred_eight = public.rules.no_eight_out and len(own.cards) == 1
    if barred_eight and own.cards[0].is_eight:
        return "You can't go out on an eight, so draw."
    fits = [a_suit(public.suit)] if public.named else [a_rank(public.top.rank), a_suit(public.suit)]
    wanted = listed(fits if barred_eight else [*fits, "an eight"], "or")
    if not own.playable:
        return f"You need {wanted}, so draw."
    return f"Play {wanted}."


def suit_picker(view: TableView, own: SeatView, eight: Card, pictures: Pictures) -> Layout:
    held = Counter(card.suit for card in own.cards if not card.is_eight)
    suits = [
        button(
            f"{'' if pictures else written(suit)} {suit.name.capitalize()} · {held[suit]}".strip(),
            Action.PLAY.id(view.id, own.public.move_number, f"{eight} {suit}"),
            Style.PRIMARY,
            emoji=pictures.emoji(suit),
        )
        for suit in Suit
    ]
    return panel(
        text(
            f"**Name a suit** for your {pictures.card(eight)}",
            small("With how many you hold, eights aside."),
        ),
        *rows(suits, 2),
        row(button("Back", Action.REFRESH.id(view.id))),
        colour=SUIT_COLOURS[own.public.suit],
    )


def seat_offer(view: TableView) -> Layout:
    """For a spectator who asked for their hand."""
    label = "Join next hand" if view.match else "Join"
    return panel(
        text("You're not in this game, but there's a free seat."),
        row(button(label, Action.SIT.id(view.id), Style.GO)),
    )


def _others(view: TableView, own: SeatView) -> str:
    held = enumerate(zip(view.seats, own.public.counts, strict=True))
    others = [(who(seat), cards) for number, (seat, cards) in held if number != own.seat]
    if len(others) > MOST_NAMED_COUNTS:
        return "Cards: " + " · ".join(f"{name}\N{NO-BREAK SPACE}{cards}" for name, cards in others)
    return " · ".join(f"{name} {count(cards, 'card')}" for name, cards in others)


def _draw_button(table_id: int, own: SeatView) -> Component | None:
    if not own.may_draw:
        return None
    label = f"Take {own.public.penalty}" if own.public.penalty else "Draw"
    style = Style.PLAIN if own.playable else Style.GO
    return button(label, Action.DRAW.id(table_id, own.public.move_number), style)


def _card_buttons(
    table_id: int, own: SeatView, pictures: Pictures, *, lit: bool
) -> tuple[list[Component], list[str]]:
    """Buttons, with twins sharing one, and lines of text for any cards that get none."""
    held = Counter(own.cards)
    playable = own.playable if lit else ()
    shown = list(held) if len(held) <= MOST_BUTTONS else playable
    number = own.public.move_number if lit else 0

    def label(card: Card) -> str:
        return f"{written(card)} ×{held[card]}" if held[card] > 1 else written(card)

    buttons = [
        button(
            label(card),
            (Action.PICK_SUIT if own.names_suit(card) else Action.PLAY).id(table_id, number, card),
            Style.PRIMARY if card in playable else Style.PLAIN,
            disabled=card not in playable,
            emoji=pictures.emoji(card),
        )
        for card in shown
    ]
    if len(shown) == len(held):
        return buttons, []
    rest = [
        f"{pictures.inline(suit)} {written(*cards)}".strip()
        for suit in Suit
        if (cards := [card for card in own.cards if card.suit is suit and card not in shown])
    ]
    return buttons, [small("Your other cards:" if shown else "Your cards:"), *rest]
