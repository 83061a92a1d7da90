"""A hand's second taps: naming a suit, and choosing several cards of a rank."""

from collections import Counter
from dataclasses import dataclass

from bot.engine.cards import Card, Suit
from bot.engine.moves import Play
from bot.engine.views import SeatView
from bot.languages import _
from bot.screens.ids import Action
from bot.screens.layout import Component, Layout, Style, button, panel, row, rows, small, text
from bot.screens.pictures import SUIT_COLOURS, Pictures
from bot.screens.roles import label
from bot.screens.words import suit_name, written


@dataclass(frozen=True, slots=True)
class Picking:
    """Cards chosen so far, with the top one last."""

    move_number: int
    cards: tuple[Card, ...]
    suit_wanted: bool = False
    group: int | None = None  # of the view's `several`

    def fits(self, own: SeatView) -> bool:
        """Whether these can still be picked. A catch changes cards but not the move number."""
        if self.move_number != own.public.move_number:
            return False
        if self.suit_wanted:
            return any(
                isinstance(m, Play) and m.suit and sorted(m.cards) == sorted(self.cards)
                for m in own.moves()
            )
        if self.group is None:
            return bool(own.several)
        groups = own.several[self.group : self.group + 1]
        return any(Counter(self.cards) <= Counter(several.cards) for several in groups)


def picker_screen(table_id: int, own: SeatView, picking: Picking, pictures: Pictures) -> Layout:
    parts = _suits if picking.suit_wanted else _groups if picking.group is None else _several
    return panel(
        *parts(table_id, own, picking, pictures),
        row(button(_("Back"), Action.REFRESH.id(table_id))),
        colour=SUIT_COLOURS[own.public.suit or Suit.SPADES],
    )


def _suits(
    table_id: int, own: SeatView, picking: Picking, pictures: Pictures
) -> list[Component | None]:
    suits = [
        button(
            f"{'' if pictures else written(suit)} {suit_name(suit).capitalize()} · {held}".strip(),
            Action.PLAY.id(table_id, picking.move_number, f"{','.join(picking.cards)} {suit}"),
            Style.PRIMARY,
            emoji=pictures.emoji(suit),
        )
        for suit, held in own.suit_counts().items()
    ]
    words = text(
        _("**Name a suit** for your {card}", card=pictures.card(picking.cards[-1])),
        small(_("With how many you hold, wild cards aside.")),
    )
    return [words, *rows(suits, 2)]


def _groups(
    table_id: int, own: SeatView, picking: Picking, pictures: Pictures
) -> list[Component | None]:
    groups = [
        button(
            written(*each.cards), Action.SEVERAL.id(table_id, picking.move_number, n), Style.PRIMARY
        )
        for n, each in enumerate(own.several)
    ]
    return [text(_("**Which cards** go together?")), *rows(groups, 2)]


def _several(
    table_id: int, own: SeatView, picking: Picking, pictures: Pictures
) -> list[Component | None]:
    several, chosen, number = own.several[picking.group or 0], picking.cards, picking.move_number
    left = Counter(several.cards) - Counter(chosen) if len(chosen) < several.most else Counter()
    more = [
        button(
            label(card, own.role(card), copies),
            Action.SEVERAL.id(
                table_id, number, f"{picking.group or 0} {','.join((*chosen, card))}"
            ),
            Style.PRIMARY,
            emoji=pictures.emoji(card),
        )
        for card, copies in left.items()
    ]
    play = None
    if several.allows(chosen):
        action = Action.PICK_SUIT if own.names_suit(chosen[-1], len(chosen)) else Action.PLAY
        custom_id = action.id(table_id, number, ",".join(chosen))
        play = button(_("Play {cards}", cards=written(*chosen)), custom_id, Style.GO)
    must_fit = len(several.fitting) < len(set(several.cards))
    words = text(
        _("**Tap two or more.** The last one goes on top."),
        small(_("Include one that fits: {cards}", cards=written(*several.fitting))) * must_fit,
        _("Chosen: **{cards}**", cards=written(*chosen)) if chosen else None,
    )
    return [words, *rows(more, 3), row(play)]
