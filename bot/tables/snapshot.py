"""The saved form of a table, of terms and of a hand to review: JSON with a format number.

Fields at their defaults are left out, so a default is part of the format too. Any change to a
stored class needs the next number and a step in `upgrades`; the tests of formats insist on it.
"""

from dataclasses import dataclass
from typing import Annotated, Generic, TypeVar

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError, with_config
from pydantic_core import from_json

from bot.engine.hand import Hand
from bot.engine.match import Match
from bot.engine.moves import Event
from bot.tables import upgrades
from bot.tables.table import Table
from bot.tables.terms import Terms
from bot.tables.upgrades import FORMAT

T = TypeVar("T")


class Unreadable(Exception):
    """A saved form is damaged, or was written by a newer release."""


@dataclass(frozen=True, slots=True)
class Played:
    """A finished hand. With the hand as it was dealt, it is all that a review needs."""

    hand: Hand
    stood_in: tuple[int, ...] = ()  # as in `Table`


# The classes that it holds take on its config, so an unknown key is refused at any depth.
@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True)
class Saved(Generic[T]):
    format: Annotated[int, Field(ge=FORMAT, le=FORMAT)]
    state: T


class Codec(Generic[T]):
    """Saves one kind of state as JSON, and loads it from any format that was released."""

    def __init__(self, adapter: TypeAdapter[Saved[T]], steps: upgrades.Upgrades) -> None:
        self._adapter = adapter
        self._steps = steps

    def dump(self, state: T) -> str:
        return self._adapter.dump_json(Saved(FORMAT, state), exclude_defaults=True).decode()

    def load(self, text: str | bytes) -> T:
        try:
            saved = upgrades.upgraded(from_json(text), self._steps)
            return self._adapter.validate_python(saved).state
        except ValidationError as error:
            # Pydantic's own message is not used, because it quotes names and held cards.
            first = error.errors()[0]
            raise Unreadable(f"{first['type']} at /{'/'.join(map(str, first['loc']))}") from None
        except (ValueError, LookupError, TypeError, AttributeError):
            raise Unreadable("it is not a saved form that any release wrote") from None


_TABLE = Codec(TypeAdapter(Saved[Table]), upgrades.TABLE)
_TERMS = Codec(TypeAdapter(Saved[Terms]), upgrades.TERMS)
_DEAL = Codec(TypeAdapter(Saved[Hand]), upgrades.DEAL)
_PLAYED = Codec(TypeAdapter(Saved[Played]), upgrades.PLAYED)
_EVENTS = TypeAdapter(tuple[Event, ...])

dump_table = _TABLE.dump
dump_terms, load_terms = _TERMS.dump, _TERMS.load
dump_deal, load_deal = _DEAL.dump, _DEAL.load
dump_played, load_played = _PLAYED.dump, _PLAYED.load


def load_table(text: str | bytes) -> Table:
    table = _TABLE.load(text)
    if table.match and not _adds_up(table.match, len(table.seats)):
        raise Unreadable("its seats and cards do not add up")
    return table


def _adds_up(match: Match, players: int) -> bool:
    """Whether every part of a match agrees on the number of seats, and there is a top card."""
    hand, sheet = match.hand, match.sheet
    sizes = {len(hand.held), len(hand.fresh), *(len(game.totals) for game in sheet.games)}
    seats = {hand.turn, hand.exposed, hand.outcome and hand.outcome.winner}
    seats |= {seat for event in hand.log for seat in (event.seat, event.by)}
    return sizes == {players} and seats <= {None, *range(players)} and bool(hand.discards)


def dump_events(events: tuple[Event, ...]) -> str:
    return _EVENTS.dump_json(events, exclude_defaults=True).decode()
