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


def _emoji_names() -> dict[str, list[str]]:
    """For each picture's key, its emoji's name, and then the names of its older versions.

    An emoji that is already uploaded is found by its name, so a redrawn picture needs a new name.
    """
    names = {BACK: ["c8_back2", "c8_back"], TROPHY: ["c8_trophy"], Card.JOKER: ["c8_joker"]}
    for suit in Suit:
        # Release 1's diamonds were blue.
        endings = ["2", ""] if suit is Suit.DIAMONDS else [""]
        names[suit] = [f"c8_{suit.name.lower()}{ending}" for ending in endings]
        for rank in Rank:
            names[rank + suit] = [f"c8_{rank}{suit.name[0]}{ending}" for ending in endings]
    # Until release 3, every eight had the picture that only a wild one has now.
    for eight, wild in WILD_EIGHTS.items():
        names[wild] = names[eight]
        names[eight] = [f"{names[wild][0]}_plain", *names[wild]]
    return names


_VERSIONS = _emoji_names()
EMOJI_NAMES = {key: names[0] for key, names in _VERSIONS.items()}
# Release 1 had neither of these, and a deck can be used without them.
_OPTIONAL = {TROPHY, Card.JOKER}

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
        """`ids` has the id of each uploaded emoji, by name.

        An older version stands in for a picture that is missing. If a card has neither, no picture
        is used at all, because half a deck would look like a fault.
        """
        ids = ids or {}
        self._emoji: dict[str, Component] = {}
        for key, names in _VERSIONS.items():
            uploaded = [name for name in names if name in ids]
            if uploaded:
                self._emoji[key] = {"name": uploaded[0], "id": str(ids[uploaded[0]])}
            elif key not in _OPTIONAL:
                self._emoji = {}
                break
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
        return "".join([self.inline(face(card, chart)) or f" {written(card)} " for card in cards])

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
