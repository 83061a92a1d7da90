"""Cards, counts and times as they are written."""

from bot.engine.cards import Card, Rank, Suit
from bot.languages import N_, _, cards_are_in_words, ngettext, number
from bot.players.levels import Level
from bot.store.chats import is_chat

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_LEVELS = {Level.EASY: N_("Easy"), Level.NORMAL: N_("Normal"), Level.EXPERT: N_("Expert")}

# NOTE: A suit by itself, as it is named with a wild card; then one card of it, after "Play".
_SUITS = {
    Suit.SPADES: (N_("spades"), N_("a spade")),
    Suit.HEARTS: (N_("hearts"), N_("a heart")),
    Suit.DIAMONDS: (N_("diamonds"), N_("a diamond")),
    Suit.CLUBS: (N_("clubs"), N_("a club")),
}
# NOTE: A rank by itself; one card of it, after "Play"; all of them, to start a sentence.
_RANKS = {
    Rank.ACE: (N_("Ace"), N_("an ace"), N_("Aces")),
    Rank.TWO: (N_("Two"), N_("a two"), N_("Twos")),
    Rank.THREE: (N_("Three"), N_("a three"), N_("Threes")),
    Rank.FOUR: (N_("Four"), N_("a four"), N_("Fours")),
    Rank.FIVE: (N_("Five"), N_("a five"), N_("Fives")),
    Rank.SIX: (N_("Six"), N_("a six"), N_("Sixes")),
    Rank.SEVEN: (N_("Seven"), N_("a seven"), N_("Sevens")),
    Rank.EIGHT: (N_("Eight"), N_("an eight"), N_("Eights")),
    Rank.NINE: (N_("Nine"), N_("a nine"), N_("Nines")),
    Rank.TEN: (N_("Ten"), N_("a ten"), N_("Tens")),
    Rank.JACK: (N_("Jack"), N_("a jack"), N_("Jacks")),
    Rank.QUEEN: (N_("Queen"), N_("a queen"), N_("Queens")),
    Rank.KING: (N_("King"), N_("a king"), N_("Kings")),
    None: (N_("Joker"), N_("a joker"), N_("Jokers")),
}
# NOTE: A card as it is said aloud. {suit} is a suit by itself, such as "spades".
_CARDS = {
    Rank.ACE: N_("ace of {suit}"),
    Rank.TWO: N_("two of {suit}"),
    Rank.THREE: N_("three of {suit}"),
    Rank.FOUR: N_("four of {suit}"),
    Rank.FIVE: N_("five of {suit}"),
    Rank.SIX: N_("six of {suit}"),
    Rank.SEVEN: N_("seven of {suit}"),
    Rank.EIGHT: N_("eight of {suit}"),
    Rank.NINE: N_("nine of {suit}"),
    Rank.TEN: N_("ten of {suit}"),
    Rank.JACK: N_("jack of {suit}"),
    Rank.QUEEN: N_("queen of {suit}"),
    Rank.KING: N_("king of {suit}"),
}


def _as_text(card: Card | Suit) -> str:
    """Ask for a black suit to be shown as text, because its emoji vanishes on the dark theme."""
    if card[-1] in "♠♣":
        return f"{card}\N{VARIATION SELECTOR-15}"
    return card


def written(*cards: Card | Suit) -> str:
    """Cards or suits as text: "4♠ Q♥", or "four of spades, queen of hearts" for those who chose it.

    Every screen writes its cards with this, so that the choice holds everywhere.
    """
    if cards_are_in_words():
        return ", ".join(map(in_words, cards))
    return " ".join(map(_as_text, cards))


def in_words(card: Card | Suit) -> str:
    """A card or a suit as it is said aloud, such as "four of spades"."""
    if isinstance(card, Suit):
        return suit_name(card)
    if not card.rank or not card.suit:
        return rank_name(None)
    return _(_CARDS[card.rank], suit=suit_name(card.suit))


def suit_label(suit: Suit) -> str:
    """A suit's symbol and name, such as "♥ Hearts". In words it is the name alone."""
    name = suit_name(suit).capitalize()
    if cards_are_in_words():
        return name
    return f"{written(suit)} {name}"


def suit_name(suit: Suit) -> str:
    return _(_SUITS[suit][0])


def a_suit(suit: Suit) -> str:
    return _(_SUITS[suit][1])


def rank_name(rank: Rank | None) -> str:
    return _(_RANKS[rank][0])


def a_rank(rank: Rank | None) -> str:
    return _(_RANKS[rank][1])


def all_of(rank: Rank | None) -> str:
    return _(_RANKS[rank][2])


def level_name(level: str) -> str:
    return _(_LEVELS[Level(level)])


def cards_count(count: int) -> str:
    return ngettext("{count} card", "{count} cards", count)


def cards_left(count: int) -> str:
    """How many cards a seat holds, with a last card made to stand out."""
    if count == 1:
        return "**" + _("1 card!") + "**"
    return cards_count(count)


def pts(count: int) -> str:
    # NOTE: Points, as short as can be.
    return ngettext("{count} pt", "{count} pts", count)


def relative(when: float) -> str:
    """A time that Discord shows as "in 2 minutes", and keeps up to date with no edits."""
    return f"<t:{round(when)}:R>"


def countdown(deadline: float | None) -> str | None:
    """The time that is left for a turn, or None if no clock is running."""
    if deadline is None:
        return None
    return f"⏳\N{NO-BREAK SPACE}{relative(deadline)}"


def day_and_time(when: float) -> str:
    """A time that Discord shows with its weekday and date, in each reader's own time zone."""
    return f"<t:{round(when)}:F>"


def medal(place: int) -> str:
    """A medal for the first three places, and the number for any other."""
    return _MEDALS.get(place) or f"**{number(place)}.**"


def dotted(*parts: str | None) -> str:
    """The parts that are not empty, joined by dots."""
    return " · ".join([part for part in parts if part])


def at(user_id: int) -> str:
    """A mention, which Discord shows as the person's name. The message decides if it pings."""
    return f"<@{user_id}>"


def at_role(role_id: int) -> str:
    return f"<@&{role_id}>"


def message_link(guild_id: int, channel_id: int, message_id: int | None) -> str:
    """The address of a message, or of its channel if the message is not known."""
    server = "@me" if is_chat(guild_id) else guild_id
    address = f"https://discord.com/channels/{server}/{channel_id}"
    if not message_id:
        return address
    return f"{address}/{message_id}"


def channel_link(channel_id: int) -> str:
    return f"<#{channel_id}>"
