"""Custom ids: `c8:<table>:<move number>:<action>:<detail>`.

They hold no secret. Posted buttons outlive releases, so an action's word and meaning never change.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import NamedTuple

from bot.tables.refusals import Refused, Why

_ID = re.compile(r"c8:([0-9]{1,19}):([0-9]{1,9}):([a-z-]+):(.*)")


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
    # On a nudge
    NUDGED = "nudged"
    # On a hand
    PLAY = "play"
    PICK_SUIT = "pick-suit"
    DRAW = "draw"
    CALL = "call"
    HINT = "hint"
    REFRESH = "refresh"
    SIT = "sit"
    # On the host's options
    AMEND = "amend"
    COMPUTERS = "computers"
    # On pages that belong to no table. Their number is a page or a season.
    DEFAULTS = "defaults"
    SEASON = "season"
    BOARD = "board"
    STATS = "stats"
    HISTORY = "history"
    SHEET = "sheet"
    FORGET = "forget"

    def id(self, table: int = 0, number: int = 0, detail: object = "") -> str:
        return f"c8:{table}:{number}:{self.value}:{detail}"


class Press(NamedTuple):
    table_id: int
    number: int
    action: Action
    detail: str
    values: tuple[str, ...] = ()  # chosen in a menu


def read_press(custom_id: str, values: tuple[str, ...]) -> Press:
    found = _ID.fullmatch(custom_id)
    if not found:
        raise Refused(Why.UNKNOWN_BUTTON)
    with understood():
        return Press(number_in(found[1]), int(found[2]), Action(found[3]), found[4], values)


def number_in(text: str) -> int:
    """One that SQLite can hold."""
    if not 0 <= (number := int(text)) < 2**63:
        raise ValueError(text)
    return number


@contextmanager
def understood() -> Iterator[None]:
    """Around the reading of an id's detail or a menu's values, which may be anything."""
    try:
        yield
    except (ValueError, LookupError):
        raise Refused(Why.UNKNOWN_BUTTON) from None
