"""The deck's pictures, as application emoji. Every screen also works without them."""

from collections.abc import Mapping

from bot.engine.cards import Card, Rank, Suit
from bot.screens.layout import Component
from bot.screens.words import written

BACK = "back"

# Emoji are found again by these names, so a redrawn picture needs a new one.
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
    def __init__(self, ids: Mapping[str, int] | None = None) -> None:
        """`ids` has an emoji's id for every name in EMOJI_NAMES, or is None for text alone."""
        self._emoji: dict[str, Component] = (
            {key: {"name": name, "id": str(ids[name])} for key, name in EMOJI_NAMES.items()}
            if ids
            else {}
        )

    def __bool__(self) -> bool:
        return bool(self._emoji)

    def emoji(self, key: str) -> Component | None:
        return self._emoji.get(key)

    def url(self, key: str) -> str | None:
        emoji = self._emoji.get(key)
        return f"https://cdn.discordapp.com/emojis/{emoji['id']}.png" if emoji else None

    def inline(self, key: str) -> str:
        emoji = self._emoji.get(key)
        return f"<:{emoji['name']}:{emoji['id']}>" if emoji else ""

    def card(self, card: Card) -> str:
        return f"{self.inline(card)} {written(card)}".lstrip()


TEXT_ONLY = Pictures()
