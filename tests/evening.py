"""The parts of the tour that show the look of play. The README's picture is from `evening`."""

from bot.engine.cards import DECK
from tests.club import dealing
from tests.play.scenes import STOCK, play
from tests.rigging import rig

BLOCKED = rig("3♥ 4♣", "K♣ Q♠ 2♣", "A♠ 6♣", "J♠ 9♠", top="9♥")
MIDDLE = rig(
    "3♥ K♠ 7♠ J♥ 8♦ 2♦ 4♣ 9♣",
    "5♥ 6♣ 7♣ J♦ 2♠",
    "4♠ 5♠ 6♦ 10♣ A♣ 4♦",
    "3♠ 9♦",
    top="9♥",
    stock=f"Q♥ Q♣ {STOCK}",
)
LAST = rig("3♥ 8♠", "5♥ 8♣ K♣ 2♦", "6♥ Q♠ A♦", "7♥ 9♦ 4♠ J♣ 10♥", top="9♥", stock=STOCK)


async def next_hand(club, hand):
    with dealing(hand):
        await club.press(club.ann, club.table, "Next hand")


async def evening(club):
    """Four friends play a match of three hands."""
    ann, bob = club.people[:2]
    await club.deal(rig("3♥ 4♥", "5♥ 2♣", "6♥ K♣ 7♦", "7♥ 3♣", top="9♥", stock=STOCK))
    await play(club, "3♥", "5♥", "6♥", "7♥", "4♥")
    yield "evening-result", club.table, ann
    yield "evening-own-result", club.hand(ann), ann

    await next_hand(club, MIDDLE)
    await play(club, "Draw", "3♥", "5♥", "5♠", "3♠")
    yield "evening-table", club.table, ann
    yield "evening-hand", club.hand(ann), ann
    yield "evening-off-turn", club.hand(bob), bob
    await play(club, "8♦")
    await club.press(ann, club.hand(ann), club.hand(ann).button("8♦ ♦"))
    yield "evening-named-suit", club.table, ann
    await play(club, "J♦", "6♦", "9♦")

    await next_hand(club, LAST)
    await play(club, "3♥", "5♥", "6♥", "7♥", "8♠")
    yield "evening-win", club.table, ann
    yield "evening-own-win", club.hand(ann), ann


async def hard_luck(club):
    """A big hand, the same in words, and a hand that nobody can finish."""
    ann = club.ann
    await club.deal(rig(" ".join(DECK[4:42:2]), "2♣ 4♣", top="9♥", stock=STOCK))
    yield "hand-of-19", club.hand(ann), ann
    yield "hand-in-words", await club.command(ann, "hand", words=True), ann
    await club.command(ann, "hand", words=False)
    await club.command(club.mod, "stop")
    await club.deal(BLOCKED)
    await play(club, "3♥")
    yield "blocked", club.table, ann
    await club.command(club.mod, "stop")
