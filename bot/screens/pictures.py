"""The deck's pictures, as application emoji. Every screen also works without them."""

from collections.abc import Mapping, Sequence

from bot.engine.cards import DECK, Card, Rank, Suit
from bot.engine.chart import Chart
from bot.languages import cards_are_in_words
from bot.screens.layout import Component, thumbnail
from bot.screens.words import written

# A picture's key is a card, a suit, one of these, or what `face` returns for a wild eight.
BACK = "back"
TROPHY = "trophy"
WILD_EIGHTS = {card: f"wild {card}" for card in DECK if card.rank is Rank.EIGHT}

MOST_BACKS = 10  # As many as fit across a phone.


def _emoji_names() -> dict[str, str]:
    """The name of each picture's emoji, by the picture's key.

    An emoji that is already uploaded is found by its name, so a redrawn picture needs a new name.
    That is why some end in 2.
    """
    names = {BACK: "c8_back2", TROPHY: "c8_trophy", Card.JOKER: "c8_joker"}
    for suit in Suit:
        ending = "2" if suit is Suit.DIAMONDS else ""
        names[suit] = f"c8_{suit.name.lower()}{ending}"
        for rank in Rank:
            names[rank + suit] = f"c8_{rank}{suit.name[0]}{ending}"
    for eight, wild in WILD_EIGHTS.items():
        names[wild] = names[eight]
        names[eight] += "_plain"
    return names


EMOJI_NAMES = _emoji_names()

# Spades are slate here, since black would vanish on the dark theme.
SUIT_COLOURS = {
    Suit.SPADES: 0x8891A5,
    Suit.HEARTS: 0xD81E2C,
    Suit.DIAMONDS: 0xD81E2C,
    Suit.CLUBS: 0x0A9A62,
}


def face(card: Card, chart: Chart) -> str:
    """The key of a card's picture under these rules. An eight is cream only where it is wild."""
    if card in chart.wild:
        return WILD_EIGHTS.get(card, card)
    return card


class Pictures:
    """Looks up the emoji for a picture's key. It is false if there are no emoji."""

    def __init__(self, ids: Mapping[str, int] | None = None) -> None:
        """`ids` has the id of every picture's emoji, by name."""
        self._emoji: dict[str, Component] = {}
        if ids:
            self._emoji = {
                key: {"name": name, "id": str(ids[name])} for key, name in EMOJI_NAMES.items()
            }
        self._inline = {key: f"<:{e['name']}:{e['id']}>" for key, e in self._emoji.items()}

    def __bool__(self) -> bool:
        return bool(self._emoji)

    def emoji(self, key: str) -> Component | None:
        return self._emoji.get(key)

    def url(self, key: str) -> str | None:
        emoji = self._emoji.get(key)
        if not emoji:
            return None
        return f"https://cdn.discordapp.com/emojis/{emoji['id']}.png"

    def large(self, key: str, description: str) -> Component | None:
        """The picture at full size, to go beside text. A screen reader says the description."""
        url = self.url(key)
        if not url:
            return None
        return thumbnail(url, description)

    def inline(self, key: str) -> str:
        """The emoji as it is written within text, or an empty string."""
        return self._inline.get(key, "")

    def card(self, card: Card, chart: Chart) -> str:
        """A card's picture, if there is one, followed by its name."""
        return f"{self.inline(face(card, chart))} {written(card)}".lstrip()

    def cards(self, cards: Sequence[Card], chart: Chart) -> str:
        """A row of cards as pictures, or as text if there are no pictures."""
        if not self:
            return written(*cards)
        return "".join([self.inline(face(card, chart)) for card in cards])

    def backs(self, count: int) -> str:
        """A row of cards seen from behind. A plus sign stands for any that do not fit."""
        backs = (self.inline(BACK) or "▮") * min(count, MOST_BACKS)
        if count > MOST_BACKS:
            return f"{backs} +"
        return backs


TEXT_ONLY = Pictures()


def for_reader(pictures: Pictures) -> Pictures:
    """The pictures for a private screen, which are none if its reader chose cards in words.

    A screen reader would say each emoji's name, such as "c8_4S".
    """
    if cards_are_in_words():
        return TEXT_ONLY
    return pictures
