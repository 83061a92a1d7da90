"""The instant choices made within a playout, on bit sets.

Opponents choose much as Normal does. The searching seat also counts cards, because an option
is only worth as much as the play that follows it. `plain` is the cards that fit and `tame` the
cards held, both less wild ones. `weak` is the suits that the next player drew on.
"""

from bot.players.bits import CARDS, NAMED, SUIT_OF_LEAD

_NAMED = tuple((lead, SUIT_OF_LEAD[lead]) for lead in NAMED.values())


def normal_card(plain: int, tame: int, weak: int) -> int:
    """A suit that the next player drew on, then the longest suit, then the highest card."""
    plain = plain & weak or plain
    best = longest = 0
    while plain:
        length = plain.bit_length()
        suit = SUIT_OF_LEAD[length]
        if (held := (tame & suit).bit_count()) > longest:
            best, longest = length, held
        plain &= ~suit
    return 1 << best - 1


def normal_suit(tame: int, weak: int) -> int:
    """The longest suit, and of equals one that the next player drew on. It is given as a lead."""
    best, most = 0, -1
    for lead, suit in _NAMED:
        if (merit := 2 * (tame & suit).bit_count() + (weak & suit > 0)) > most:
            best, most = lead, merit
    return best


def tightest_card(plain: int, unseen: int, follows: tuple[int, ...]) -> int:
    """The card that the fewest unseen cards can follow."""
    best, fewest = 0, len(CARDS)
    while plain:
        length = plain.bit_length()
        card = 1 << length - 1
        plain ^= card
        if (followers := (unseen & follows[length]).bit_count()) < fewest:
            best, fewest = card, followers
    return best


def tightest_suit(tame: int, unseen: int) -> int:
    """Of the suits held, the one with the fewest cards unseen. It is given as a lead."""
    best, fewest = 0, 2 * len(CARDS)
    for lead, suit in _NAMED:
        if (followers := (unseen & suit).bit_count() + (0 if tame & suit else len(CARDS))) < fewest:
            best, fewest = lead, followers
    return best


def should_keep_wild(hand: int, wild: int, hands: list[int]) -> bool:
    """Until someone is close to going out, a player's only wild card is worth a few draws."""
    if hand.bit_count() <= 3 or (hand & wild).bit_count() > 1:
        return False
    return min(map(int.bit_count, hands)) > 2
