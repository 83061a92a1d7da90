"""The short private explanation for each refusal and mishap."""

from enum import Enum

from bot.engine.limits import Clash
from bot.engine.moves import Fault
from bot.languages import N_, _
from bot.tables.refusals import Refused

NOT_SAVED = N_(
    "That was not saved, so the move was not made and nothing changed. Try again shortly."
)
RESTARTING = N_("I'm restarting, so that did nothing. Your game is safe: try again in a moment.")
NOT_SHOWN = N_("Discord would not take my answer. `/eights hand` shows where you stand.")
BROKEN = N_("Something went wrong on my side. Try again.")
DAMAGED = N_("My database has a fault, so nothing changed. Please tell whoever runs this bot.")

# NOTE: A permission, as Discord's own settings name it.
PERMISSIONS = {
    "view_channel": N_("View Channel"),
    "connect": N_("Connect"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "create_public_threads": N_("Create Public Threads"),
}

# The engine has no words, so its reasons get theirs here.
WORDS: dict[Enum, str] = {
    Fault.HAND_OVER: N_("That hand is over."),
    Fault.OUT_OF_TURN: N_("It's not your turn."),
    Fault.NOT_HELD: N_("You don't hold that card."),
    Fault.DOES_NOT_FIT: N_("That card can't be played now."),
    Fault.SUIT_NEEDED: N_("A wild card needs a suit."),
    Fault.SUIT_NOT_WANTED: N_("Only a wild card names a suit."),
    Fault.MUST_PLAY: N_("You can't draw now. Play a card."),
    Fault.NOTHING_TO_CALL: N_("There's nothing to call now."),
    Fault.NOBODY_TO_CATCH: N_("There's nobody for you to catch."),
    Fault.NOTHING_TO_PASS: N_("You can only pass after drawing."),
    Fault.NOT_TOGETHER: N_("Those cards can't be played together."),
    Clash.TARGET_OUT_OF_RANGE: N_("The target must be from 0 to 5,000."),
    Clash.HOLLYWOOD_NEEDS_TARGET: N_("Hollywood scoring needs a target above 0."),
    Clash.NOTHING_TO_STACK: N_("**Stacking twos** needs **Twos** on as well."),
    Clash.TOO_MANY_PLAYERS: N_("Those rules seat at most {most} players, not {players}."),
    Clash.TOO_FEW_CARDS: N_("The cards are too few to deal {cards} each to {players} players."),
    Clash.HANDS_OUT_OF_RANGE: N_("A match can last from 1 to 20 hands."),
    Clash.COUNTDOWN_OUT_OF_RANGE: N_("Countdown starts on a number from 3 to 8."),
    Clash.COUNTDOWN_HAS_NO_SCORE: N_(
        "Countdown has no points, so it takes no target, number of hands or Hollywood scoring."
    ),
    Clash.COUNTDOWN_NEEDS_EVERY_RANK: N_("Countdown needs all 52 cards."),
    Clash.TWO_WILD_RANKS: N_("Only one rank can be wild. Change the one that is wild now first."),
    Clash.NO_WAY_OUT: N_("Nobody could ever go out. Allow at least one card to be played last."),
    Clash.NO_STARTER: N_("That leaves no ordinary card to start a hand with."),
    Clash.TOO_MANY_PLAYABLE: N_("That would make over 20 different cards playable at once."),
}


def explain(refused: Refused) -> str:
    return _(WORDS.get(refused.why, refused.why.value), **refused.details)
