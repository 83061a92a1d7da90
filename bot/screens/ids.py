"""The ids that our messages carry.

A button or menu has a custom id, `c8:<subject>:<number>:<action>:<detail>`. The subject is the id
of whatever was pressed, such as a table, a match or a day, or else 0. The number is a move number,
unless the handler says otherwise. Each cog's `ROUTES` lists its details. A menu's id may end with
`~` and a number that means nothing: see `layout.renumbered`.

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


class Word(StrEnum):
    """The action of a custom id. A cog has a subclass for the buttons that it alone posts."""

    def id(self, subject: int = 0, number: int = 0, detail: object = "") -> str:
        """The custom id of a button or menu with this action."""
        return f"c8:{subject}:{number}:{self}:{detail}"


class Action(Word):
    """The actions on the screens that several cogs show."""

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
    # On pages that belong to no table. Their number is a page.
    DEFAULTS = "defaults"
    SERVER = "server"
    FORGET = "forget"
    WORDS = "words"


# The buttons by which one cog's screen leads to another's page.
OPEN_LEADERBOARD = "c8:0:0:board:open"
TURN_TO_LEADERBOARD = "c8:0:0:board:rating season 0"
OPEN_DAILY_DEAL = "c8:0:0:daily:open"
START_SELF_TEST = "c8:0:0:self-test:"
