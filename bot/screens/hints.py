"""The Normal player's reasons in words: for one move as a hint, and in general as tips."""

from bot.engine.moves import Play
from bot.players.normal import Advice, Reason
from bot.screens.words import suit_name, written

# Each reason's hint, and the tip that it applies, if it is more than the rules demand.
_REASONS: dict[Reason, tuple[str, str]] = {
    Reason.GO_OUT: ("Play {card}: it's your last card.", ""),
    Reason.STUCK: ("Draw: nothing fits.", ""),
    Reason.TAKE_PENALTY: ("Take the cards: you have no answer.", ""),
    Reason.PASS_PENALTY: ("Play {card}: it passes the penalty on.", ""),
    Reason.ONLY_CARD: (
        "Play {card}: nothing else fits without spending an eight.",
        "Keep eights for when you're stuck or going out.",
    ),
    Reason.SHED_HIGH: ("Play {card}: it sheds the most points.", "Shed high cards first."),
    Reason.LONG_SUIT: (
        "Play {card}: you hold {held} more in {suit}{drew}.",
        "Match a rank to move to your long suit.",
    ),
    Reason.NAME_SUIT: (
        "Play {card} and name {suit}: you hold {held}{drew}.",
        "Name the suit you hold most of.",
    ),
    Reason.STEER: (
        "Play {card}: the next player drew on {suit}.",
        "Steer to suits that the next player drew on.",
    ),
    Reason.ATTACK: ("Play {card}: it sets the next player back.", ""),
}

TIPS = [tip for _, tip in _REASONS.values() if tip]


def hint(advice: Advice) -> str:
    words, move = _REASONS[advice.reason][0], advice.move
    if isinstance(move, Play):
        drew = ", and the next player drew on them" if advice.next_drew else ""
        suit = suit_name(move.suit or move.card.suit)
        words = words.format(
            card=written(move.card), suit=suit, held=advice.held or "none", drew=drew
        )
    return f"💡 {words}"
