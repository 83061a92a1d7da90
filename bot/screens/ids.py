"""Custom ids: `c8:<table>:<move number>:<action>:<detail>`.

They hold no secret. Posted buttons outlive releases, so an action's word and meaning never change.
"""

from enum import StrEnum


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
    REVIEW = "review"
    # On the host's options
    AMEND = "amend"
    COMPUTERS = "computers"
    INVITE = "invite"
    LOCK = "lock"
    # On a tournament
    TOURNAMENT = "tournament"
    # On pages that belong to no table. Their number is a page or a season.
    DEFAULTS = "defaults"
    SEASON = "season"
    SERVER = "server"
    RULE_SETS = "rule-sets"
    SHARE = "share"
    BOARD = "board"
    STATS = "stats"
    HISTORY = "history"
    SHEET = "sheet"
    FORGET = "forget"

    def id(self, table: int = 0, number: int = 0, detail: object = "") -> str:
        return f"c8:{table}:{number}:{self}:{detail}"
