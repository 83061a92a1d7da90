"""The short private explanation for each refusal and mishap."""

from bot.engine.moves import Fault
from bot.engine.rules import MAX_PLAYERS, MAX_TARGET, Clash
from bot.tables.refusals import Refused, Why

NOT_SAVED = "That was not saved, so the move was not made and nothing changed. Try again shortly."
RESTARTING = "I'm restarting, so that did nothing. Your game is safe: try again in a moment."
NOT_SHOWN = "Discord refused to show my answer. `/eights hand` shows where you stand."
BROKEN = "Something went wrong on my side. Try again."

WORDS: dict[Why | Fault | Clash, str] = {
    Why.NOT_IN_A_SERVER: "Crazy Eights is played in a server. Use this in one of its channels.",
    Why.UNKNOWN_BUTTON: "I don't know that button. Try `/eights table` or `/eights hand`.",
    Why.UNKNOWN_COMMAND: "I didn't understand that. Type `/eights` and pick from the list.",
    Why.TOO_FAST: "That's a lot at once. Please give it a few seconds.",
    Why.MISSING_PERMISSIONS: "I need {missing} here to run a game. Ask an admin to allow it.",
    Why.MANAGERS_ONLY: "Only someone with **Manage Server** can change the settings.",
    Why.NO_TABLE: "There's no game in this channel. Open one with `/eights start`.",
    Why.TABLE_EXISTS: (
        "This channel already has [a table](https://discord.com/channels/{path}). "
        "`/eights table` brings it down here."
    ),
    Why.GAME_OVER: "That game is over. `/eights start` opens a new one.",
    Why.TURN_TIME_OUT_OF_RANGE: "A turn can last from 30 seconds to 24 hours.",
    Why.COMPUTERS_OUT_OF_RANGE: f"A table has room for 0 to {MAX_PLAYERS - 1} computers.",
    Why.ALREADY_DEALT: "The cards are dealt, so that can't change now.",
    Why.ALREADY_SEATED: "You're already in. `/eights hand` shows your cards.",
    Why.ALREADY_QUEUED: "You're in from the next hand.",
    Why.TABLE_FULL: "The table is full: it seats {players}.",
    Why.NO_FREE_SEAT: "You're not in this game, and it has no free seat.",
    Why.NOT_SEATED: "You're not in this game.",
    Why.NOT_THEIR_MATCH: "Only its players can ask for a rematch. Try `/eights start`.",
    Why.KICKED: "You were removed from this game.",
    Why.STAND_IN_PLAYING: "A computer is playing for you. Press **I'm back** first.",
    Why.HOST_ONLY: "Only the host can do that.",
    Why.HOST_OR_MODERATOR: "Only the host or a moderator can do that.",
    Why.TOO_FEW_PLAYERS: "It takes two. Wait for a friend, or press **Add computer**.",
    Why.NO_COMPUTER: "That computer has already gone.",
    Why.NOT_AT_TABLE: "They're not in this game.",
    Why.NOT_AWAY: "Once cards are dealt, the host can only kick a player who is away.",
    Why.NO_VOTE: "Nobody is asking to stop now.",
    Why.OUTDATED: "The game had already moved on, so that press did nothing.",
    Why.HINTS_OFF: "Hints are off at this table.",
    Fault.HAND_OVER: "That hand is over.",
    Fault.OUT_OF_TURN: "It's not your turn.",
    Fault.NOT_HELD: "You don't hold that card.",
    Fault.DOES_NOT_FIT: "That card can't be played now.",
    Fault.SUIT_NEEDED: "An eight needs a suit.",
    Fault.SUIT_NOT_WANTED: "Only an eight names a suit.",
    Fault.MUST_PLAY: "You can't draw now. Play a card.",
    Fault.NOTHING_TO_CALL: "There's nothing to call now.",
    Fault.NOBODY_TO_CATCH: "There's nobody for you to catch.",
    Clash.TARGET_OUT_OF_RANGE: f"The target must be from 0 to {MAX_TARGET:,}.",
    Clash.HOLLYWOOD_NEEDS_TARGET: "Hollywood scoring needs a target above 0.",
    Clash.NOTHING_TO_STACK: "**Stacking twos** needs **Twos** on as well.",
    Clash.TOO_MANY_PLAYERS: "Those rules seat at most {most} players, not {players}.",
    Clash.TOO_FEW_CARDS: "One deck is too few to deal {cards} cards each to {players} players.",
}


def explain(refused: Refused) -> str:
    return WORDS[refused.why].format_map(refused.details)
