"""Attendance, endings and places, as plain tables of cases.

A story is a line of events, such as "Ann moves, Bob leaves". Nobody's cards change in one, so the
score stays as it was set: Ann leads Bob, who leads Cy, who leads Di.
"""

from dataclasses import replace
from itertools import product

import pytest

from bot.engine.match import Match
from bot.engine.scoring import Outcome
from bot.store.ratings import count_match
from bot.store.records import Placing
from bot.tables import attendance, endings, powers, seating
from bot.tables.policy import FRIENDLY, Ending
from bot.tables.refusals import Refused
from bot.tables.seats import LATECOMER, Person, Seat
from bot.tables.settling import settle
from bot.tables.table import Table
from bot.tables.terms import Terms
from cogs.tournaments.rules import heats
from cogs.tournaments.rules.bracket import Bracket, Heat
from cogs.tournaments.rules.tournament import Entrant, Tournament
from tests.rigging import rig

NAMES = "Ann", "Bob", "Cy", "Di"
MODERATOR = Person(99, "Mod", moderator=True)


def person(table, number):
    return Person(number + 1, table.seats[number].name)


def is_late(table, number):
    return table.with_seat(number, replace(table.seats[number], attendance=LATECOMER))


def is_casual(table, number):
    return table.with_seat(number, replace(table.seats[number], casual_until=9e9))


def misses(table, number):
    return attendance.after_time_out(table, number, now=1)


def goes_away(table, number):
    return misses(misses(table, number), number)


def wins_on_points(table, number):
    sheet = table.match.sheet.after(Outcome(number, 500))
    return replace(table, match=replace(table.match, sheet=sheet))


EVENTS = {
    "moves": attendance.after_move,
    "misses": misses,
    "is stood in for": attendance.after_computer_move,
    "goes away": goes_away,
    "leaves": lambda table, n: seating.leave(table, person(table, n)),
    "returns": lambda table, n: seating.join(table, person(table, n)),
    "claims": lambda table, n: powers.claim(table, person(table, n)),
    "is kicked": lambda table, n: seating.kick(table, MODERATOR, n + 1),
    "is forgotten": lambda table, n: seating.forget(table, n + 1, -n - 1),
    "is late": is_late,
    "is casual": is_casual,
    "wins on points": wins_on_points,
    "waits a day": lambda table, n: endings.abandon(table),
    "deletes the channel": lambda table, n: seating.lose_channel(table),
    "is stopped": lambda table, n: powers.stop(table, MODERATOR),
}


def after(story, players=2, policy=FRIENDLY, **terms):
    """The table after a story. "all" stands for each player in turn."""
    terms = Terms(**terms)
    sheet = terms.blank_sheet(players)
    for number in range(players):
        sheet = sheet.after(Outcome(number, 40 - 10 * number))
    seats = tuple(Seat(name, n + 1) for n, name in enumerate(NAMES[:players]))
    hand = rig(*["2♥ 3♥"] * players, top="9♥", stock="K♠")
    table = Table(1, 2, 3, 1, terms, seats, Match(hand, sheet), policy=policy)
    for event in story.split(", "):
        who, what = event.split(" ", 1)
        for number in range(players) if who == "all" else [NAMES.index(who)]:
            assert not table.ending, f"it ended before: {event}"
            table = settle(table, EVENTS[what](table, number), 1)
    return table


def finish(table):
    """The names by place, with = between equals, * after a winner and ? after someone unrated."""
    result = endings.result_of(table)
    if not result:
        return None
    places = {}
    for placing in sorted(result.placings, key=lambda placing: placing.place):
        signs = "*" if placing.won else "" if placing.rated else "?"
        places.setdefault(placing.place, []).append(placing.name + signs)
    return " ".join("=".join(names) for names in places.values())


@pytest.mark.parametrize(
    ("players", "story", "ending", "places"),
    [
        (2, "all moves, Bob wins on points", Ending.WON, "Bob* Ann"),
        (2, "all moves, Ann leaves, Bob claims", Ending.CLAIMED, "Bob* Ann"),
        (2, "all moves, Ann goes away, Bob claims", Ending.CLAIMED, "Bob* Ann"),
        (2, "all moves, Ann leaves, Ann wins on points", Ending.WON, "Bob* Ann"),
        (2, "all moves, Ann leaves, Ann returns, Ann wins on points", Ending.WON, "Ann* Bob"),
        # Whoever leaves while they could have claimed the win has claimed it.
        (2, "all moves, Ann goes away, Bob leaves", Ending.CLAIMED, "Bob* Ann"),
        (2, "all moves, Ann leaves, Bob leaves", Ending.CLAIMED, "Bob* Ann"),
        (2, "all moves, Ann goes away, Bob is forgotten", Ending.CLAIMED, "Former player* Ann"),
        (2, "all moves, Ann leaves, Bob goes away", Ending.CLAIMED, "Bob* Ann"),
        (2, "all moves, Ann leaves, Bob is kicked", Ending.ALL_LEFT, "Bob Ann"),
        (2, "all moves, Ann leaves, Ann deletes the channel", Ending.CLAIMED, "Bob* Ann"),
        (2, "all moves, Bob deletes the channel", Ending.CHANNEL_GONE, "Ann Bob"),
        # When all are away, the score decides, whoever is back first.
        (2, "all moves, all goes away, Ann waits a day", Ending.ABANDONED, "Ann Bob"),
        (2, "all moves, all goes away, Bob returns, Ann waits a day", Ending.ABANDONED, "Ann Bob"),
        # Those present, those away, those who left, and last those who never moved.
        (3, "all moves, Ann leaves, Bob goes away, Cy claims", Ending.CLAIMED, "Cy* Bob Ann"),
        (3, "all moves, Ann leaves, Bob leaves, Cy claims", Ending.CLAIMED, "Cy* Bob Ann"),
        (
            3,
            "Ann moves, Bob moves, Bob leaves, Cy leaves, Ann claims",
            Ending.CLAIMED,
            "Ann* Bob Cy?",
        ),
        (
            4,
            "Ann moves, Bob moves, Cy leaves, Di leaves, Ann wins on points",
            Ending.WON,
            "Ann* Bob Cy?=Di?",
        ),
        # A casual match has a result only if it is played to the end.
        (2, "Ann moves, Bob leaves, Ann leaves", Ending.ALL_LEFT, None),
        (2, "Ann moves, Bob leaves, Ann wins on points", Ending.WON, "Ann? Bob?"),
        (2, "Bob is casual, all moves, Ann wins on points", Ending.WON, "Ann? Bob?"),
        (3, "Cy is casual, all moves, Ann wins on points", Ending.WON, "Ann* Bob Cy?"),
        (2, "Bob misses, all moves, Ann wins on points", Ending.WON, "Ann* Bob"),
        (2, "all moves, Ann is stopped", Ending.STOPPED, None),
    ],
)
def test_how_a_table_ends(players, story, ending, places):
    table = after(story, players)
    assert (table.ending, finish(table)) == (ending, places)


@pytest.mark.parametrize(
    ("players", "story", "claimant"),
    [
        (2, "all moves", None),
        (2, "all moves, Bob leaves", "Ann"),
        (2, "all moves, Bob goes away", "Ann"),
        (2, "all moves, Bob leaves, Bob returns", None),
        (2, "Ann moves, Bob leaves", None),
        (2, "all moves, all goes away, Bob returns", None),
        (2, "all moves, Bob leaves, Bob returns, Ann goes away", None),
        (2, "all moves, Bob leaves, Bob returns, Ann moves, Ann goes away", "Bob"),
        (3, "Cy is late, all moves, Bob leaves", "Ann"),
        (3, "Cy is casual, all moves, Bob leaves", None),
        (3, "Ann moves, Bob moves, Bob leaves", None),
        (3, "Ann leaves, Ann is stood in for, Ann returns, all moves, Cy leaves", None),
    ],
)
def test_who_may_claim_the_win(players, story, claimant):
    number = attendance.claimant(after(story, players))
    assert (None if number is None else NAMES[number]) == claimant


@pytest.mark.parametrize(
    ("story", "walked_out"),
    [
        ("all moves, Bob leaves", ""),
        ("all moves, Bob leaves, Ann claims", "Bob"),
        ("all moves, Bob leaves, Ann leaves", "Bob"),
        ("all moves, Bob leaves, Bob returns, Ann wins on points", ""),
        ("all moves, Bob goes away, Ann wins on points", "Bob"),
        ("all moves, all goes away, Ann waits a day", "Ann Bob"),
        ("all moves, Bob misses, Ann wins on points", ""),
        ("Bob misses", ""),
        ("Bob misses, all moves, Ann wins on points", ""),
        ("Bob goes away, Bob returns, all moves, Ann wins on points", ""),
        ("Bob goes away, Bob is stood in for", "Bob"),
        ("Bob leaves, Bob is stood in for, Bob returns", "Bob"),
        ("Bob leaves, Ann is stopped", "Bob"),
        ("Bob leaves, Ann leaves", "Bob"),
        ("Bob goes away, Bob is stood in for, Ann leaves, Ann is stood in for", "Bob"),
        ("all moves, Bob is forgotten", "Bob"),
        ("all moves, Bob is kicked, Ann claims", ""),
        ("Bob is kicked, Bob is stood in for", ""),
        ("all moves, Bob leaves, Bob is kicked", "Bob"),
        ("Bob is casual, all moves, Ann leaves, Bob leaves", ""),
    ],
)
def test_who_has_walked_out(story, walked_out):
    events = story.split(", ")
    so_far = (", ".join(events[: count + 1]) for count in range(len(events)))
    seats = {number for part in so_far for number in attendance.walk_outs(after(part))}
    assert " ".join(NAMES[number] for number in sorted(seats)) == walked_out


def test_letting_the_clock_play_until_one_is_unrated_is_a_walk_out():
    twice = "Ann moves, Bob misses, Bob misses"
    assert attendance.walk_outs(after(twice, turn_seconds=3600)) == set()
    assert attendance.walk_outs(after(f"{twice}, Bob misses", turn_seconds=3600)) == {1}


def test_nobody_walks_out_of_a_casual_table():
    assert not attendance.walk_outs(after("Ann misses, Bob leaves, Ann leaves", rated=False))


@pytest.mark.parametrize(
    ("players", "story", "through"),
    [
        (2, "Bob leaves", "Ann"),
        (2, "Ann moves, Bob goes away", "Ann"),
        (2, "Bob moves, Ann misses, Bob leaves", "Ann"),
        (2, "Ann misses, Bob misses, Ann waits a day", ""),
        (4, "all moves, Ann wins on points", "Ann Bob"),
        (4, "all moves, Ann goes away, Cy goes away, Di goes away, Bob claims", "Bob"),
        (4, "all moves, Ann goes away, Cy goes away, Di goes away, Bob leaves", "Bob"),
        (4, "all moves, all goes away, Ann waits a day", ""),
        (4, "Bob moves, Ann misses, Cy moves, Di moves, Ann wins on points", "Bob Cy"),
    ],
)
def test_who_goes_through_in_a_tournament(players, story, through):
    table = after(story, players, heats.POLICY)
    bracket = Bracket(players, 6, (Heat(tuple(range(players)), table.id), Heat((4, 5), 2)))
    entrants = tuple(Entrant(n + 1, name) for n, name in enumerate((*NAMES, "Ed", "Flo")))
    tournament = Tournament(1, 2, 3, 1, table.terms, players, "en", None, entrants, bracket)
    [heat, _] = heats.record(tournament, table).bracket.heats
    assert " ".join(NAMES[seed] for seed in heat.through) == through


def test_someone_who_missed_a_finals_first_turn_and_leads_cannot_be_claimed_against():
    story = "Ann misses, Ann is stood in for, Ann returns, all moves, Cy leaves, Di leaves"
    with pytest.raises(Refused, match="NOTHING_TO_CLAIM"):
        after(f"{story}, Bob claims", 4, heats.POLICY)


@pytest.mark.parametrize(
    ("story", "rated", "has_powers"),
    [
        ("all moves", True, False),
        ("Ann leaves", True, False),
        ("all moves", False, True),
        ("Bob is casual, all moves", True, True),
    ],
)
def test_a_moderator_loses_their_powers_only_in_their_own_rated_match(story, rated, has_powers):
    table = after(story, rated=rated)
    assert powers.moderates(table, Person(1, "Ann", moderator=True)) is has_powers


@pytest.mark.parametrize("players", range(2, 8))
def test_among_equally_rated_people_a_better_place_never_earns_less(players):
    for ties in product([False, True], repeat=players - 1):
        places = [1]
        for ties_with_last in ties:
            places.append(places[-1] if ties_with_last else len(places) + 1)
        placings = [
            Placing(n + 1, "", None, place, 0, 0, 0, False, True, may_gain=place < places[-1])
            for n, place in enumerate(places)
        ]
        changes = count_match({}, placings, 0)
        by_place = {(places[seat], change) for seat, change in changes.items()}
        assert len(by_place) == len(set(places)), places
        earned = [change for _, change in sorted(by_place)]
        assert earned == sorted(earned, reverse=True), places
