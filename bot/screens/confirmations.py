"""The private word that a command was carried out."""

from bot.screens.words import plain

LEFT = "You've left."
LEFT_MID_GAME = (
    "You've left, and a computer has your cards. **I'm back** on the table returns them."
)
STOPPED = "The game is stopped."
STOP_ASKED = "The game stops when the other players agree, on the table or with `/eights stop`."


def see_below() -> str:
    return "The table is below."


def kicked(name: str) -> str:
    return f"{plain(name)} is out of this game."
