"""The ids that our messages carry.

A button or menu has a custom id, `c8:<table>:<number>:<action>:<detail>`. The table is the id of
a table, match or tournament, or 0. The number is a move number, unless the action's handler says
otherwise. `handlers/routes.py` lists the details of each action. A menu's id may end with `~` and a
number that means nothing: see `layout.renumbered`.

Custom ids hold no secret. Posted buttons outlive releases, so an action's word and meaning never
change.
"""

from enum import StrEnum

from bot.screens.layout import Layout

# The component id of a hand's first part. Discord numbers other parts from 1, and there are at most
# 40 of them. `layout.renumbered` numbers menus from 1,000.
HAND_ID = 888


def as_hand(layout: Layout) -> Layout:
    """Tag a layout as someone's hand, so that tests can find it whatever it looks like."""
    first, *rest = layout
    return [{**first, "id": HAND_ID}, *rest]


class Action(StrEnum):
    # On the table
    JOIN = "join"
    LEAVE = "leave"
    START = "start"
    ADD_COMPUTER = "add-computer"
    OPTIONS = "options"
    MY_HAND = "my-hand"
    RULES = "rules"
    CATCH = "catch"
    NEXT_HAND = "next-hand"
    VOTE = "vote"
    REMATCH = "rematch"
    DETAILS = "details"
    NEW_TABLE = "new-table"
    # On a mention
    MENTIONED = "nudged"
    # On a hand
    PLAY = "play"
    PICK_SUIT = "pick-suit"
    DRAW = "draw"
    CALL = "call"
    HINT = "hint"
    REFRESH = "refresh"
    SIT = "sit"
    PASS = "pass"
    SEVERAL = "several"
    CLAIM = "claim"
    AUTO_PLAY = "auto-play"
    REVIEW = "review"
    # On the host's options
    AMEND = "amend"
    COMPUTERS = "computers"
    INVITE = "invite"
    LOCK = "lock"
    # On a tournament
    TOURNAMENT = "tournament"
    TIME_ZONE = "time-zone"  # The table is the id of a command that waits for the answer, or 0.
    # On anything about the daily deal. The table is the number of its day.
    DAILY = "daily"

    # On pages that belong to no table. Their number is a page or a season.
    DEFAULTS = "defaults"
    SEASON = "season"
    SERVER = "server"
    NIGHTS = "nights"
    PAST_TOURNAMENTS = "past-tournaments"
    CHAMPIONS = "champions"
    RULE_SETS = "rule-sets"
    SELF_TEST = "self-test"
    SHARE = "share"
    BOARD = "board"
    STATS = "stats"
    HISTORY = "history"
    SHEET = "sheet"
    VOID = "void"
    FORGET = "forget"
    WORDS = "words"

    def id(self, table: int = 0, number: int = 0, detail: object = "") -> str:
        """The custom id of a button or menu with this action."""
        return f"c8:{table}:{number}:{self}:{detail}"
