"""A hand's second taps: naming a suit, and choosing several cards of a rank."""

from collections import Counter
from dataclasses import dataclass

from bot.engine.cards import Card, Suit
from bot.engine.moves import Play
from bot.engine.views import SeatView
from bot.languages import _
from bot.screens.button_rows import even_rows
from bot.screens.hand_extras import MakeId
from bot.screens.ids import Action
from bot.screens.layout import Component, Layout, Style, button, panel, row, rows, small, text
from bot.screens.pictures import SUIT_COLOURS, Pictures, face, for_reader
from bot.screens.roles import label
from bot.screens.words import suit_label, suit_name, written


@dataclass(frozen=True, slots=True)
class Picking:
    """A move that a player is part way through choosing. Its top card is the last of `cards`."""

    move_number: int
    cards: tuple[Card, ...]
    suit_wanted: bool = False
    group: int | None = None  # Which entry of `SeatView.several` the cards are chosen from.

    def fits(self, own: SeatView) -> bool:
        """Whether this choice is still possible.

        The move number alone cannot say, since a catch changes cards without changing it.
        """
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


def picker_screen(make_id: MakeId, own: SeatView, picking: Picking, pictures: Pictures) -> Layout:
    pictures = for_reader(pictures)
    if picking.suit_wanted:
        parts = _suits(make_id, own, picking, pictures)
    elif picking.group is None:
        parts = _groups(make_id, own, picking)
    else:
        parts = _several(make_id, own, picking, pictures)
    return panel(
        *parts,
        row(button(_("Back"), make_id(Action.REFRESH, 0, ""))),
        colour=SUIT_COLOURS[own.public.suit or Suit.SPADES],
    )


def _suits(
    make_id: MakeId, own: SeatView, picking: Picking, pictures: Pictures
) -> list[Component | None]:
    suits = [
        button(
            _suit_label(suit, held, pictures),
            make_id(Action.PLAY, picking.move_number, f"{','.join(picking.cards)} {suit}"),
            Style.PRIMARY,
            emoji=pictures.emoji(suit),
        )
        for suit, held in own.suit_counts().items()
    ]
    words = text(
        _("**Name a suit** for your {card}", card=pictures.card(picking.cards[-1], own.chart)),
        small(_("With how many you hold, wild cards aside.")),
    )
    return [words, *rows(suits, 2)]


def _suit_label(suit: Suit, held: int, pictures: Pictures) -> str:
    if pictures:
        return f"{suit_name(suit).capitalize()} · {held}"
    return f"{suit_label(suit)} · {held}"


def _groups(make_id: MakeId, own: SeatView, picking: Picking) -> list[Component | None]:
    """A button for each group of cards that could be played together."""
    groups = [
        button(written(*each.cards), make_id(Action.SEVERAL, picking.move_number, n), Style.PRIMARY)
        for n, each in enumerate(own.several)
    ]
    return [text(_("**Which cards** go together?")), *rows(groups, 2)]


def _several(
    make_id: MakeId, own: SeatView, picking: Picking, pictures: Pictures
) -> list[Component | None]:
    """A button for each card that can still be added, and one to play those chosen."""
    several, chosen, number = own.several[picking.group or 0], picking.cards, picking.move_number
    left: Counter[Card] = Counter()
    if len(chosen) < several.most:
        left = Counter(several.cards) - Counter(chosen)
    more = [
        button(
            label(card, own.role(card), copies),
            make_id(Action.SEVERAL, number, f"{picking.group or 0} {','.join((*chosen, card))}"),
            Style.PRIMARY,
            emoji=pictures.emoji(face(card, own.chart)),
        )
        for card, copies in left.items()
    ]
    play = None
    if several.allows(chosen):
        action = Action.PLAY
        if own.names_suit(chosen[-1], len(chosen)):
            action = Action.PICK_SUIT
        custom_id = make_id(action, number, ",".join(chosen))
        play = button(_("Play {cards}", cards=written(*chosen)), custom_id, Style.GO)
    lines = [_("**Tap two or more.** The last one goes on top.")]
    if len(several.fitting) < len(set(several.cards)):
        lines.append(small(_("Include one that fits: {cards}", cards=written(*several.fitting))))
    if chosen:
        lines.append(_("Chosen: **{cards}**", cards=written(*chosen)))
    return [text(*lines), *even_rows(more, len(more)), row(play)]
