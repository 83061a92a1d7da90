"""Short games that many tests begin with."""

from tests.rigging import rig

STOCK = "K♠ K♦ Q♠ Q♦ J♠ J♦ 10♠ 10♦"
# Everyone can go on playing hearts.
LONG = rig("2♥ 3♥ 4♥ 5♥ 6♥", "10♥ J♥ Q♥ K♥ A♥", top="9♥", stock=STOCK)


async def beat(club, winner, loser, left="K♣"):
    """A rated match of one hand."""
    await club.command(winner, "start", target=0)
    await club.press(loser, club.table, "Join")
    await club.start_with(rig("3♥ 4♥", f"5♥ {left}", top="9♥", stock="K♠"))
    for person, card in ((winner, "3♥"), (loser, "5♥"), (winner, "4♥")):
        await club.tap(person, card)


async def play(club, *cards):
    """Each is tapped by whoever is on turn."""
    for card in cards:
        person = club.person(club.state.on_turn.user_id)
        answer = await club.tap(person, *card.split())
        assert "⚠️" not in answer
    return answer
