"""What is pinned of the saved forms: an example of every field, every default and every word."""

import json
from dataclasses import MISSING, fields, is_dataclass, replace
from datetime import datetime
from enum import Enum
from typing import get_args, get_type_hints

from pydantic import TypeAdapter

from bot.engine.cards import Card, Rank, Suit
from bot.engine.hand import Hand
from bot.engine.match import Match
from bot.engine.moves import Act, Event
from bot.engine.roles import Role, Special
from bot.engine.rules import Preset, Rules
from bot.engine.scoring import Game, Outcome, Sheet
from bot.players.levels import Level
from bot.tables import snapshot
from bot.tables.moments import Kind, Moment
from bot.tables.policy import Ending, Policy
from bot.tables.seats import Absence, Absent, Attendance, AutoPlay, Seat, Start
from bot.tables.snapshot import Played
from bot.tables.table import Table
from bot.tables.terms import Terms
from cogs.daily.game import Deal, Tries, dump_daily_deal, dump_tries, load_daily_deal, load_tries
from cogs.tournaments.rules.bracket import Bracket, Heat
from cogs.tournaments.rules.schedule import Schedule
from cogs.tournaments.rules.tournament import (
    Entrant,
    Finish,
    Reminder,
    SystemName,
    Tournament,
    Usual,
)
from cogs.tournaments.snapshot import dump_tournament, load_tournament
from tests.rigging import cards

CODECS = {
    Table: (snapshot.dump_table, snapshot.load_table),
    Terms: (snapshot.dump_terms, snapshot.load_terms),
    Hand: (snapshot.dump_deal, snapshot.load_deal),
    Played: (snapshot.dump_played, snapshot.load_played),
    Tournament: (dump_tournament, load_tournament),
    Deal: (dump_daily_deal, load_daily_deal),
    Tries: (dump_tries, load_tries),
}


def stored_types(roots=tuple(CODECS)):
    """Every dataclass and enum that can be reached from a saved form."""
    found, waiting = {}, list(roots)
    while waiting:
        kind = waiting.pop()
        waiting += get_args(kind)
        stored = isinstance(kind, type) and (is_dataclass(kind) or issubclass(kind, Enum))
        if stored and kind.__name__ not in found:
            found[kind.__name__] = kind
            if is_dataclass(kind):
                hints = get_type_hints(kind)
                waiting += [hints[field.name] for field in fields(kind)]
    return dict(sorted(found.items()))


def default_of(field):
    return field.default if field.default_factory is MISSING else field.default_factory()


def shapes():
    """Each enum's words, and each field's default."""

    def shape(kind):
        if issubclass(kind, Enum):
            return sorted(member.value for member in kind)
        hints = get_type_hints(kind)
        return {
            field.name: "required"
            if (default := default_of(field)) is MISSING
            else TypeAdapter(hints[field.name]).dump_python(
                default, mode="json", exclude_defaults=True
            )
            for field in fields(kind)
        }

    return {name: shape(kind) for name, kind in stored_types().items()}


def flipped(value):
    """With every switch the other way."""
    switches = (field.name for field in fields(value) if type(default_of(field)) is bool)
    return replace(value, **{name: not getattr(value, name) for name in switches})


def examples():
    """Between them, every field is at a value other than its default. They need not be playable."""
    special = Special(Rank.JACK, flipped(Role(draws=3)), (Suit.CLUBS,))
    rules = Rules(Preset.SWITCH, 8, 2, specials=(Special(Rank.TWO, Role(draws=2)), special))
    rules = flipped(replace(rules, two_decks_from=4, countdown=5))
    terms = flipped(Terms(rules, 250, 45, hands=7, title="Oma's", length_set_aside=(50, 3)))
    outcome = Outcome(1, 61, blocked=True, left=(70, 9))
    event = Event(Act.PLAYED, 1, Card("8♦"), Suit.CLUBS, count=2, by=0, under=cards("8♥"))
    hand = Hand(
        *(rules, (cards("3♥ Joker"), cards("4♣")), (cards("3♥"), ()), cards("K♠"), cards("8♥ 8♦")),
        *(1, 99, 12, 9, Suit.CLUBS, -1, 4, Card("4♣"), frozenset({0}), 1, 2, (event,), outcome),
        numbers=(5, 4),
        drawn=((0, Card("3♥")),),
    )
    sheet = Sheet(250, (Game((None, 61), 1),), (outcome,), length=7, countdown=5)
    attendance = Attendance(
        Start.STOOD_IN, missed=2, silent_since=0.5, absence=flipped(Absence(Absent.AWAY, 1))
    )
    person = Seat("Ann", 11, casual_until=7.5, beginner=True, attendance=flipped(attendance))
    person = replace(person, auto_play=AutoPlay(cards("4♥"), 2))
    table = Table(
        *(1, 2, 3, 11, terms, (person, Seat("Pip", level=Level.EXPERT)), Match(hand, sheet, 1)),
        ending=Ending.CLAIMED,
        claimed_by=0,
        queue=(Seat("Cy", 13),),
        policy=flipped(Policy(first_turn_grace=120, pause_turns=2)),
        kicked=frozenset({14}),
        forgotten=frozenset({15}),
        invited=frozenset({16}),
        rematch_of=17,
        awaited=frozenset({16}),
        awards=(Moment(Kind.COMEBACK, 1, 15),),
        language="de",
        earlier_terms=(Terms(),),
        stood_in=(10,),
        stop_votes=frozenset({11}),
        stop_asked_at=4.5,
        stop_refused_at=8.5,
        terms_changed_at=9.5,
        opened_at=1.5,
        turn_began=2.5,
        moved_at=3.5,
        paused_at=5.5,
        thread_locked_at=6.25,
        told_turn=3,
    )
    heats = (Heat((0, 1), 21, (0,), 22, True, (1, None), (30, 0)),)
    bracket = Bracket(4, 2, heats, 2, frozenset({1}), (heats,), frozenset({0}), False)
    entrants = Entrant(11, "Ann", True, 1), Entrant(12, "Bob")
    tournament = Tournament(1, 2, 3, 11, Terms(), 4, "pl", 6.5, entrants, bracket, Finish.CANCELLED)
    return (
        flipped(table),
        terms,
        hand,
        Played(hand, (10,)),
        replace(
            tournament,
            forgotten=table.forgotten,
            removed=frozenset({7}),
            name="Friday ♠",
            organiser_name="Ann",
            system_name=SystemName.SWISS,
            rounds=3,
            field_at_start=2,
            schedule=Schedule(
                datetime.fromisoformat("2027-03-26T20:00"), "Europe/Berlin", True, 1, own_zone=True
            ),
            long_sign_up=True,
            reminder=Reminder.DUE,
            next_week_at=7.5,
            usual=Usual("Friday", datetime.fromisoformat("2027-03-26T19:00")),
            moved_at=5.5,
        ),
        Deal(hand, hand, solved=False),
        Tries(hand, ((event,),), given_up=True),
    )


def pinned():
    saved = {type(each).__name__: json.loads(CODECS[type(each)][0](each)) for each in examples()}
    return {"examples": saved, "shapes": shapes()}
