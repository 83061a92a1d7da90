"""The instant choices made within a playout, on bit sets.

Opponents choose much as Normal does. The searching seat also counts cards, because a move can only
be judged fairly if good play follows it. The arguments are all sets of cards:

- `plain` is the held cards that fit and are not wild.
- `tame` is all the held cards that are not wild.
- `weak` is the suits on which the next player had to draw.
"""

from bot.players.bits import CARDS, NAMED, SUIT_OF_LEAD

_NAMED = tuple((lead, SUIT_OF_LEAD[lead]) for lead in NAMED.values())


def normal_card(plain: int, tame: int, weak: int) -> int:
    """The card that Normal would play: of a weak suit, then of a long one, then the highest."""
    if plain & weak:
        plain &= weak
    best = longest = 0
    while plain:
        length = plain.bit_length()
        suit = SUIT_OF_LEAD[length]
        if (held := (tame & suit).bit_count()) > longest:
            best, longest = length, held
        plain &= ~suit
    return 1 << best - 1


def normal_suit(tame: int, weak: int) -> int:
    """The lead of the suit that Normal would name: its longest, with a weak suit winning a tie."""
    best, most = 0, -1
    for lead, suit in _NAMED:
        merit = 2 * (tame & suit).bit_count()
        if weak & suit:
            merit += 1
        if merit > most:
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
    """The lead of the suit with the fewest unseen cards. A suit that is held comes first."""
    best, fewest = 0, 2 * len(CARDS)
    for lead, suit in _NAMED:
        followers = (unseen & suit).bit_count()
        if not tame & suit:
            followers += len(CARDS)
        if followers < fewest:
            best, fewest = lead, followers
    return best


def should_keep_wild(hand: int, wild: int, hands: list[int]) -> bool:
    """Whether to draw and keep one's only wild card. That pays until someone is nearly out."""
    if hand.bit_count() <= 3 or (hand & wild).bit_count() > 1:
        return False
    return min(map(int.bit_count, hands)) > 2
