"""The deck's pictures, as application emoji. Every screen also works without them."""

from collections.abc import Mapping

from bot.engine.cards import Card, Rank, Suit
from bot.screens.layout import Component
from bot.screens.words import suit_name, written

BACK = "back"

# A suffix for the names of pictures that have changed. An emoji that is already uploaded is found
# by its name, so a changed picture needs a new name.
_EDITION = {Suit.DIAMONDS: "2"}
EMOJI_NAMES: dict[str, str] = {
    **{
        f"{rank}{suit}": f"c8_{rank}{suit.name[0]}{_EDITION.get(suit, '')}"
        for suit in Suit
        for rank in Rank
    },
    **{suit: f"c8_{suit.name.lower()}{_EDITION.get(suit, '')}" for suit in Suit},
    Card.JOKER: "c8_joker",
    BACK: "c8_back",
}

# Spades are slate here, since black would vanish on the dark theme.
SUIT_COLOURS = {
    Suit.SPADES: 0x8891A5,
    Suit.HEARTS: 0xD81E2C,
    Suit.DIAMONDS: 0xD81E2C,
    Suit.CLUBS: 0x0A9A62,
}


class Pictures:
    """Looks up the emoji of a card, a suit or the back. It is false if there are no emoji."""

    def __init__(self, ids: Mapping[str, int] | None = None) -> None:
        """`ids` has an emoji's id for every name in EMOJI_NAMES, or is None for text alone."""
        self._emoji: dict[str, Component] = {}
        if ids:
            for key, name in EMOJI_NAMES.items():
                self._emoji[key] = {"name": name, "id": str(ids[name])}

    def __bool__(self) -> bool:
        return bool(self._emoji)

    def emoji(self, key: str) -> Component | None:
        return self._emoji.get(key)

    def url(self, key: str) -> str | None:
        emoji = self._emoji.get(key)
        if not emoji:
            return None
        return f"https://cdn.discordapp.com/emojis/{emoji['id']}.png"

    def inline(self, key: str) -> str:
        """The emoji as it is written within text, or an empty string."""
        emoji = self._emoji.get(key)
        if not emoji:
            return ""
        return f"<:{emoji['name']}:{emoji['id']}>"

    def card(self, card: Card) -> str:
        """A card's picture, if there is one, followed by its name."""
        return f"{self.inline(card)} {written(card)}".lstrip()

    def suit(self, suit: Suit) -> str:
        """A suit's picture, or else its symbol, followed by its name."""
        return f"{self.inline(suit) or written(suit)} {suit_name(suit).capitalize()}"


TEXT_ONLY = Pictures()
