"""The one place where what an older release saved is brought up to date, a format at a time.

These work on plain JSON, so that they need no change when the classes do.
"""

from collections.abc import Callable
from typing import Any

from bot.tables.role_upgrade import with_roles_as_specials

FORMAT = 3

State = dict[str, Any]
Upgrades = dict[int, Callable[[State], State]]  # by the format that each starts from


def _table_1_to_2(table: State) -> State:
    # Schema 2 has copied the first two to `posts`. The third never said what had changed.
    table = {k: v for k, v in table.items() if k not in ("message_id", "nudge", "terms_changed")}
    table["stop_asked_at"] = table.get("moved_at", 0) if table.get("stop_votes") else 0
    table["channel_lost"] = table.get("ending") == "channel gone"
    if match := table.get("match"):
        # Format 1 did not say whose moves were their own, and rated everyone who was dealt in.
        log = match["hand"].get("log", ())
        movers = {event["seat"] for event in log if event["act"] in ("played", "drew")}
        for number, seat in enumerate(table["seats"]):
            played = number in movers or bool(match["sheet"].get("hands"))
            seat["moved"] = played and "user_id" in seat
            seat["excused"] = "paused_at" in table and seat.get("presence") == "away"
    for seat in table.get("queue", ()):
        seat["late"] = True
    return table


# Steps for a class that every kind holds somewhere. They run before a kind's own step.
EVERY_KIND: Upgrades = {2: with_roles_as_specials}
TABLE: Upgrades = {1: _table_1_to_2}
TERMS: Upgrades = {}
DEAL: Upgrades = {}
PLAYED: Upgrades = {}
TOURNAMENT: Upgrades = {}


def upgraded(saved: State, steps: Upgrades) -> State:
    """Bring a saved form up to today's format. A format that did not change it needs no step."""
    while 1 <= saved["format"] < FORMAT:
        state = saved["state"]
        for upgrades in (EVERY_KIND, steps):
            if step := upgrades.get(saved["format"]):
                state = step(state)
        saved = {**saved, "format": saved["format"] + 1, "state": state}
    return saved
