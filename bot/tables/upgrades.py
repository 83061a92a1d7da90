"""The one place where what an older release saved is brought up to date, a format at a time.

These work on plain JSON, so that they need no change when the classes do.
"""

from collections.abc import Callable
from typing import Any

FORMAT = 2

State = dict[str, Any]
Upgrades = dict[int, Callable[[State], State]]  # by the format that each starts from


def _table_1_to_2(table: State) -> State:
    # Schema 2 has copied these to the `posts` table.
    return {key: value for key, value in table.items() if key not in ("message_id", "nudge")}


def _unchanged(state: State) -> State:
    return state


TABLE: Upgrades = {1: _table_1_to_2}
TERMS: Upgrades = {1: _unchanged}


def upgraded(saved: State, steps: Upgrades) -> State:
    while (step := steps.get(saved["format"])) is not None:
        saved = {**saved, "format": saved["format"] + 1, "state": step(saved["state"])}
    return saved
