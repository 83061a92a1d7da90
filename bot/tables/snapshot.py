"""The saved form of a table, and of terms: JSON with a format number.

Fields at their defaults are left out, so a default is part of the format too. A new field with a
default needs no new format. Anything else needs the next number and an upgrade from this one.
"""

from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from pydantic import TypeAdapter, ValidationError

from bot.engine.match import Match
from bot.engine.moves import Event
from bot.tables.table import Table
from bot.tables.terms import Terms

T = TypeVar("T")


class Unreadable(Exception):
    pass


@dataclass(frozen=True)
class _Saved(Generic[T]):
    format: Literal[1]
    state: T


_TABLE = TypeAdapter(_Saved[Table])
_TERMS = TypeAdapter(_Saved[Terms])
_EVENTS = TypeAdapter(tuple[Event, ...])


def dump_table(table: Table) -> str:
    return _TABLE.dump_json(_Saved(1, table), exclude_defaults=True).decode()


def load_table(text: str | bytes) -> Table:
    try:
        table = _TABLE.validate_json(text).state
    except ValidationError as error:
        # Not pydantic's own message, which quotes the input: names and held cards.
        first = error.errors()[0]
        raise Unreadable(f"{first['type']} at /{'/'.join(map(str, first['loc']))}") from None
    if table.match and not _adds_up(table.match, len(table.seats)):
        raise Unreadable("its seats and cards do not add up")
    return table


def _adds_up(match: Match, players: int) -> bool:
    hand, sheet = match.hand, match.sheet
    sizes = {len(hand.held), len(hand.fresh), *(len(game.totals) for game in sheet.games)}
    seats = {hand.turn, hand.exposed, hand.outcome and hand.outcome.winner}
    seats |= {seat for event in hand.log for seat in (event.seat, event.by)}
    return sizes == {players} and seats <= {None, *range(players)} and bool(hand.discards)


def dump_terms(terms: Terms) -> str:
    return _TERMS.dump_json(_Saved(1, terms)).decode()


def load_terms(text: str) -> Terms:
    return _TERMS.validate_json(text).state


def dump_events(events: tuple[Event, ...]) -> str:
    return _EVENTS.dump_json(events, exclude_defaults=True).decode()
