"""Short games that many tests begin with."""

import re
from dataclasses import replace
from unittest.mock import patch

from bot.screens.ids import Action
from bot.tables import switches
from bot.transport.places import TOKENS_ONLY
from tests.club import dealing
from tests.rigging import rig

TURN = 90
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


async def forfeit(club, winner, leaver):
    """A rated match that one leaves and the other claims."""
    await club.command(winner, "start")
    await club.press(leaver, club.table, "Join")
    await club.start_with(LONG)
    await play(club, "2♥", "10♥")
    await club.command(leaver, "leave")
    return await club.tap(winner, "Claim win")


async def board(club):
    """Each name's wins this season, and how far its rating has moved."""
    rows = await club.db.read("SELECT name, wins, rating FROM standings WHERE period = 'season'")
    return {name: (wins, rating - 1000) for name, wins, rating in rows}


def order(leaderboard):
    return re.findall(r"(?m)^(?!-#)\S+ (\w+) · ", leaderboard.words)


async def play(club, *cards):
    """Each is tapped by whoever is on turn."""
    for card in cards:
        person = club.person(club.state.on_turn.user_id)
        answer = await club.tap(person, *card.split())
        assert "⚠️" not in answer
    return answer


async def ann_leads_80_0(club, bob=None):
    """It is Ann's turn in hand 2."""
    await club.command(club.ann, "start")
    await club.press(bob or club.bob, club.table, "Join")
    await club.start_with(rig("3♥ 4♥", "5♥ 8♣ K♣ Q♣ J♣", top="9♥", stock=STOCK))
    await play(club, "3♥", "5♥", "4♥")
    with dealing(LONG):
        await club.press(club.ann, club.table, "Next hand")


async def both_go_away(club):
    for _ in range(4):
        await club.wait(TURN)
    assert "Paused" in club.table
    assert "Paused" in club.hand(club.ann)


async def outdated_form(club, on=(), off=()):
    """Ann flips switches in a form that she opened while the rules still offered them."""
    were = switches.as_number(off)
    form = {"custom_id": Action.AMEND.id(club.state.id, 0, f"ticked playing {were}")}
    ticked = {"type": 22, "custom_id": "0", "values": list(on)}
    return await club.submit(club.ann, await club.more_options(), form, [ticked])


def one_card_each():
    """Within this, whoever plays first goes out at once, and the others are placed in order."""

    def deal(rules, players, *_):
        held = ("3♥", "4♥", "5♥", "6♥", "7♥", "9♦")[:players]
        return replace(rig(*held, top="9♥", stock=STOCK), rules=rules)

    return patch("bot.engine.match.deal", deal)


def allow_only_tokens(monkeypatch):
    """Make every channel a place where the bot has its interaction tokens and nothing else."""
    for module in ("channels", "locations"):
        monkeypatch.setattr(f"bot.transport.{module}.place_of", lambda channel: TOKENS_ONLY)


async def forget(club, person):
    question = await club.command(person, "forget-me")
    await club.press(person, question, next(iter(question.enabled)))


async def more_settings(club):
    return await club.press(club.mod, await club.command(club.mod, "settings"), "More settings")
