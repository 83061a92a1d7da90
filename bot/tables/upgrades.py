"""Bringing what an older release saved up to date, one format at a time.

The steps work on plain JSON, so that they need no change when the classes do.
"""

from collections.abc import Callable
from typing import Any

from bot.tables.role_upgrade import with_roles_as_specials

FORMAT = 4

State = dict[str, Any]
Upgrades = dict[int, Callable[[State], State]]  # by the format that each starts from


def _table_1_to_2(table: State) -> State:
    # Schema 2 has copied the first two to `posts`. The third never said what had changed.
    table = {k: v for k, v in table.items() if k not in ("message_id", "nudge", "terms_changed")}
    if table.get("stop_votes"):
        table["stop_asked_at"] = table.get("moved_at", 0)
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


def _table_2_to_3(table: State) -> State:
    table["kicked"] = table.pop("barred", [])
    table["forgotten"] = table.pop("marks", [])
    if "earlier_terms" in table:
        table["earlier_terms"] = [table["earlier_terms"]]
    if table.pop("refereed", False):
        table["policy"] = {
            "newcomers": False,
            "hosted": False,
            "leavers_return": False,
            "needs_result": True,
            "first_turn_grace": 120,
            "pause_turns": 2,
        }
    dealt_in = len(table["seats"])
    if "match" in table and table["match"]["sheet"].get("hands"):
        # Format 1 kept no `left`, and its late seats can only be those of latecomers.
        dealt_in = len(table["match"]["sheet"]["hands"][0].get("left", ()))
    if "match" in table:
        # Format 2 kept only each seat's latest draw.
        hand = table["match"]["hand"]
        hand["drawn"] = [[seat, card] for seat, cards in enumerate(hand["fresh"]) for card in cards]
    for number, seat in enumerate([*table["seats"], *table.get("queue", ())]):
        kicked = seat.get("user_id") in table["kicked"]
        seat["attendance"] = _take_attendance(seat, dealt_in=number < dealt_in, kicked=kicked)
    return table


def _take_attendance(seat: State, *, dealt_in: bool, kicked: bool) -> State:
    """Move format 2's six fields out of a seat. Nothing done under its rules is a walk-out."""
    kept = ("moved", "missed", "excused")
    attendance: State = {key: seat.pop(key) for key in kept if key in seat}
    if seat.pop("late", False):
        attendance["start"] = "stood in" if dealt_in else "latecomer"
    presence, order = seat.pop("presence", "here"), seat.pop("departure", 0)
    if presence == "kicked" and not kicked:
        presence = "withdrawn"  # format 2 had one word for both
    if presence != "here":
        attendance["absence"] = {"why": presence, "order": order}
    return attendance


# Steps for a class that every kind holds somewhere. They run before a kind's own step.
EVERY_KIND: Upgrades = {2: with_roles_as_specials}
TABLE: Upgrades = {1: _table_1_to_2, 2: _table_2_to_3}
TERMS: Upgrades = {}
DEAL: Upgrades = {}
PLAYED: Upgrades = {}


def upgraded(saved: State, steps: Upgrades) -> State:
    """Bring a saved form up to today's format. A format that did not change it needs no step."""
    while 1 <= saved["format"] < FORMAT:
        state = saved["state"]
        for upgrades in (EVERY_KIND, steps):
            if step := upgrades.get(saved["format"]):
                state = step(state)
        saved = {**saved, "format": saved["format"] + 1, "state": state}
    return saved
