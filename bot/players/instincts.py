"""The instant choices made within a playout, on bit sets.

Opponents choose much as Normal does. The searching seat also counts cards, because an option
is only worth as much as the play that follows it. `plain` is the cards that fit, less eights,
and `weak` is the suits that the next player drew on.
"""

from bot.players.bits import CARDS, EIGHTS, SUITS, fitting

_SUIT_SETS = tuple(SUITS.values())
# Both by a card's bit length.
_SUIT_OF = (0, *(SUITS[card.suit] for card in CARDS))
_FITS_ON = (0, *(fitting(card, card.suit) for card in CARDS))


def normal_card(plain: int, hand: int, weak: int) -> int:
    """A suit that the next player drew on, then the longest suit, then the highest card."""
    plain = plain & weak or plain
    best = longest = 0
    while plain:
        length = plain.bit_length()
        if (held := (hand & _SUIT_OF[length]).bit_count()) > longest:
            best, longest = length, held
        plain &= ~_SUIT_OF[length]
    return 1 << best - 1


def normal_suit(hand: int, weak: int) -> int:
    return max(_SUIT_SETS, key=lambda suit: ((hand & suit).bit_count(), weak & suit > 0))


def tightest_card(plain: int, unseen: int) -> int:
    """The card that the fewest unseen cards can follow."""
    best, fewest = 0, len(CARDS)
    while plain:
        length = plain.bit_length()
        card = 1 << length - 1
        plain ^= card
        if (followers := (unseen & _FITS_ON[length]).bit_count()) < fewest:
            best, fewest = card, followers
    return best


def tightest_suit(hand: int, unseen: int) -> int:
    return min(_SUIT_SETS, key=lambda suit: (not hand & suit, (unseen & suit).bit_count()))


def should_keep_eight(hand: int, hands: list[int]) -> bool:
    """Until someone is close to going out, a player's only eight is worth a few draws."""
    if hand.bit_count() <= 3 or (hand & EIGHTS).bit_count() > 1:
        return False
    return min(map(int.bit_count, hands)) > 2
