"""Knockout and Swiss, over every field at every table size."""

import json
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, count, pairwise, permutations, product
from math import ceil
from random import Random

import pytest

from bot.languages import speaking
from bot.screens.pictures import Pictures
from bot.tables.terms import Terms
from cogs.tournaments.rules import rounds as steps
from cogs.tournaments.rules.bracket import (
    Bracket,
    Heat,
    HeatResult,
    before_first_round,
    with_latecomer,
    with_next_round,
    without,
)
from cogs.tournaments.rules.knockout import Knockout
from cogs.tournaments.rules.swiss import ROUNDS, Swiss, rounds_for
from cogs.tournaments.rules.tournament import (
    FIELD,
    TABLE_SIZES,
    Entrant,
    Finish,
    SystemName,
    Tournament,
)
from cogs.tournaments.screens.mentions import reminder
from cogs.tournaments.screens.post import LiveHeat, ThreadDelay, TournamentView, tournament_screen
from cogs.tournaments.screens.questions import removal_screen
from cogs.tournaments.screens.standings import standings_screen
from cogs.tournaments.snapshot import dump_tournament, load_tournament
from tests import reading

EVERY = [(players, size) for players in FIELD for size in TABLE_SIZES]
THREAD = 2**62


def result(places, points=None):
    """Whoever has no place never came."""
    return HeatResult(places, points or {}, places, THREAD, card_played=True)


def to_form(heat):
    return {player: place for place, player in enumerate(sorted(heat.players), 1)}


def at_random(rng):
    return lambda heat: {player: rng.randint(1, len(heat.players)) for player in heat.players}


def rounds(system, players, size, places_at):
    """Each round as it is seated, and last the finished bracket."""
    ids, bracket = count(1), before_first_round(players, size)
    while not system.is_over(bracket):
        assert bracket.round < players + 7, "it never ended"
        bracket = with_next_round(bracket, system.seat(bracket), ids)
        yield bracket
        for heat in bracket.heats:
            if not heat.is_bye:
                bracket = system.with_result(bracket, heat.table_id, result(places_at(heat)))
    yield bracket


def meetings(bracket):
    heats = (heat for heats in bracket.rounds.values() for heat in heats)
    return Counter(pair for heat in heats for pair in combinations(sorted(heat.players), 2))


@pytest.mark.parametrize("system", [Knockout(), Swiss(2)], ids=["knockout", "swiss"])
def test_it_ends_and_nobody_sits_twice_or_waits_for_a_no_show(system):
    rng = Random(1)
    for players, size in EVERY:
        absent, no_shows = set(), rng.choice([0.1, 0.5, 0.9])

        def places_at(heat, absent=absent, no_shows=no_shows):
            absent.update(player for player in heat.players if rng.random() < no_shows)
            return {player: rng.randint(1, 4) for player in heat.players if player not in absent}

        for bracket in rounds(system, players, size, places_at):
            sizes = [len(heat.players) for heat in bracket.heats]
            assert sum(sizes) == len({p for heat in bracket.heats for p in heat.players})
            assert max(sizes) <= min(size, min(sizes) + 1)
            assert absent.isdisjoint(bracket.still_in)
        order = [line.player for line in system.rank(bracket)]
        assert sorted(order) == list(range(players))
        assert system.champion(bracket) in (order[0], None)
        assert system.champion(bracket) is not None or absent


def test_a_knockout_has_byes_only_in_round_one_and_the_two_strongest_meet_last():
    for players, size in EVERY:
        *seated, end = rounds(Knockout(), players, size, to_form)
        for bracket, following in pairwise(seated):
            halves = (sorted(heat.players)[: ceil(len(heat.players) / 2)] for heat in bracket.heats)
            assert following.still_in == sorted(player for half in halves for player in half)
            assert not any({0, 1} <= set(heat.players) for heat in bracket.heats)
            assert not any(heat.is_bye for heat in following.heats)
        byes = [heat.players[0] for heat in seated[0].heats if heat.is_bye]
        assert byes == list(range(len(byes)))
        assert not byes or size == 2
        assert Knockout().champion(end) == 0
        ranked = Knockout().rank(end)
        assert [line.player for line in ranked[:2]] == [0, 1]
        assert all(one.last_round >= other.last_round for one, other in pairwise(ranked))


def test_a_bye_that_drop_outs_cause_goes_to_someone_who_did_not_just_have_one():
    _, second, *_ = rounds(Knockout(), 7, 2, lambda h: {} if 3 in h.players else to_form(h))
    assert [heat.players for heat in second.heats] == [(0, 2), (1,)]


def test_a_tie_goes_to_the_higher_seed_and_a_result_counts_once_and_not_for_a_leaver():
    system = Knockout()
    bracket = without(next(rounds(system, 4, 2, to_form)), [0])
    decided = system.with_result(bracket, 1, result({0: 1, 3: 2}))
    assert system.with_result(decided, 1, result({})) == decided
    decided = system.with_result(decided, 2, result({2: 1, 1: 1}))
    assert decided.still_in == [1, 3]


def test_equal_ratings_are_seeded_by_lot():
    entrants = tuple(Entrant(n, "P") for n in range(1, 5))
    tournament = Tournament(1, 2, 3, 4, Terms(), 2, "en", None, entrants)
    started = [steps.start(tournament, {4: 2000}, Random(seed)) for seed in range(30)]
    assert {each.entrants[0].user_id for each in started} == {4}
    assert {each.entrants[1].user_id for each in started} == {1, 2, 3}


@pytest.mark.parametrize("size", TABLE_SIZES)
def test_in_a_swiss_everyone_plays_every_round_and_seldom_meets_again(size):
    for players in FIELD:
        system = Swiss(rounds_for(players, size))
        assert system.rounds in ROUNDS
        *seated, end = rounds(system, players, size, at_random(Random(players)))
        assert len(seated) == system.rounds
        for bracket in seated:
            assert sorted(p for heat in bracket.heats for p in heat.players) == list(range(players))
            assert len(bracket.heats) == ceil(players / size)
        byes = [heat.players for bracket in seated for heat in bracket.heats if heat.is_bye]
        assert len(byes) == len(set(byes))
        assert not byes or size == 2
        if size == 2 or players >= 2 * size**2:
            assert max(meetings(end).values()) == 1, players
        ranked = system.rank(end)
        # Every table hands out half a point a player, whatever its size.
        assert sum(line.score for line in ranked) == Fraction(players * len(seated) + len(byes), 2)
        assert all(one.score >= other.score for one, other in pairwise(ranked))


def every_ending(system, bracket):
    """Each way that a Swiss at tables of two can be seated to its end."""
    bracket = with_next_round(bracket, system.seat(bracket), count(1))
    if system.is_last_round(bracket):
        yield bracket
        return
    heats = [heat for heat in bracket.heats if not heat.is_bye]
    for orders in product(*(permutations(heat.players) for heat in heats)):
        decided = bracket
        for heat, (winner, loser) in zip(heats, orders, strict=True):
            decided = system.with_result(decided, heat.table_id, result({winner: 1, loser: 2}))
        yield from every_ending(system, decided)


@pytest.mark.parametrize(
    ("players", "length"), [(4, 3), (5, 4), (5, 5), (6, 3), (6, 4), (7, 4), (8, 4)]
)
def test_whoever_wins_in_a_small_swiss_nobody_meets_twice_or_has_two_byes(players, length):
    endings = list(every_ending(Swiss(length), before_first_round(players, 2)))
    assert len(endings) == 2 ** (players // 2 * (length - 1))
    for end in endings:
        assert max(meetings(end).values()) == 1
        byes = [heat.players for heats in end.rounds.values() for heat in heats if heat.is_bye]
        assert len(set(byes)) == length * (players % 2)


@pytest.mark.parametrize(
    ("players", "size", "length"),
    [(6, 2, 5), (7, 2, 7), (8, 2, 7), (9, 2, 7), (10, 2, 7), (12, 2, 7), (7, 3, 3), (8, 3, 4)],
)
def test_the_longest_swiss_that_a_field_allows_has_no_rematch(players, size, length):
    for seed in range(5):
        *_, end = rounds(Swiss(length), players, size, at_random(Random(seed)))
        assert max(meetings(end).values()) == 1


@pytest.mark.parametrize(("players", "size", "fewest"), [(12, 4, 3), (8, 4, 4), (16, 4, 0)])
def test_where_some_must_meet_again_no_more_do(players, size, fewest):
    for seed in range(10):
        *_, end = rounds(Swiss(2), players, size, at_random(Random(seed)))
        assert list(meetings(end).values()).count(2) == fewest


@pytest.mark.parametrize(("players", "size"), [(16, 2), (64, 2), (27, 3), (64, 4)])
def test_a_swiss_seats_like_scores_together(players, size):
    system = Swiss(2)
    first, second, _ = rounds(system, players, size, to_form)
    scores = {p: heat.score_of(p) for heat in second.earlier[0] for p in heat.players}
    assert all(len({scores[p] for p in heat.players}) == 1 for heat in second.heats)
    assert {heat.players for heat in first.heats}.isdisjoint(h.players for h in second.heats)


def test_when_everyone_has_had_a_bye_a_table_seats_three():
    *seated, _ = rounds(Swiss(7), 5, 2, to_form)
    sizes = [sorted(len(heat.players) for heat in bracket.heats) for bracket in seated]
    assert sizes == [[1, 2, 2]] * 5 + [[2, 3]] * 2


def test_someone_who_joins_late_plays_at_once_instead_of_scoring_a_bye():
    system = Swiss(3)
    *_, after_round_one = rounds(Swiss(1), 4, 2, to_form)
    assert system.seat(with_latecomer(after_round_one, 4))[-1] == [3]


def test_a_round_scores_the_share_of_the_table_beaten():
    heat = Heat((0, 1, 2, 3, 4), 1, (), places=(1, 2, 2, 4, None))
    assert [heat.score_of(player) * 8 for player in heat.players] == [8, 5, 5, 2, 0]


def test_swiss_ties_break_by_opponents_scores_and_then_by_points():
    first = won(5, 4, 10), won(3, 2, 10), won(1, 0, 10)
    second = won(5, 3, 10), won(1, 2, 90), won(4, 0, 50)
    bracket = Bracket(2, 6, second, round=2, earlier=(first,))
    # 5 and 1 won twice, but 5 beat stronger players. 3 and 4 met equals, and 4 scored more.
    assert [line.player for line in Swiss(2).rank(bracket)[:4]] == [5, 1, 4, 3]


def won(winner, loser, points=10):
    return Heat((winner, loser), 1, (winner, loser), 9, True, (1, 2), (points, 0))


def swiss(*heats_by_round, **fields):
    *earlier, heats = heats_by_round
    field = len({player for heat in heats for player in heat.players})
    bracket = Bracket(2, field, heats, round=len(heats_by_round), earlier=tuple(earlier))
    entrants = tuple(Entrant(n + 1, name) for n, name in enumerate("ABCDEF"[:field]))
    fields = {"system_name": SystemName.SWISS, "rounds": 3, **fields}
    return Tournament(1, 2, 3, 4, Terms(), 2, "en", None, entrants, bracket, **fields)


def post(tournament):
    view = TournamentView(tournament, (None,) * len(tournament.bracket.heats))
    return reading.words(tournament_screen(view, Pictures()))


def test_a_bye_counts_as_an_average_opponent_but_moves_no_title_that_was_given():
    first = won(0, 3), won(1, 2), Heat((4,), 1, (4,))
    second = won(4, 1), won(0, 2), Heat((3,), 1, (3,))
    ended = swiss(first, second, finish=Finish.PLAYED_OUT)
    # E and A won twice. A's opponents scored 1 and 0, E's scored 1, and the others average 1.
    leaders = ended.system.rank(ended.bracket)[:2]
    assert [(line.player, line.opponents_score) for line in leaders] == [(4, 2), (0, 1)]
    saved = json.loads(dump_tournament(ended))
    assert load_tournament(json.dumps(saved)).champion.name == "E"
    from_1_2_0 = load_tournament(json.dumps({**saved, "format": 3}))
    assert load_tournament(dump_tournament(from_1_2_0)).champion.name == "A"


def test_a_title_won_on_a_tie_break_says_which():
    def ending(*heats_by_round, **fields):
        return post(swiss(*heats_by_round, finish=Finish.PLAYED_OUT, **fields))

    first = won(5, 4), won(3, 2), won(1, 0)
    assert "by opponents' scores, 2 to 0" in ending(first, (won(5, 3), won(1, 2), won(4, 0)))
    assert "by points, 30 to 10" in ending((won(0, 3), won(1, 2, 30)))
    assert "higher seed" in ending((won(0, 3), won(1, 2)))
    assert "tie" not in ending((won(0, 3), won(1, 2)), (won(0, 1), won(2, 3)))
    knockout = {"system_name": SystemName.KNOCKOUT}
    assert "higher seed" in ending((replace(won(0, 1), places=(1, 1), through=(0,)),), **knockout)
    assert "tie" not in ending((replace(won(0, 1), through=(0,)),), **knockout)


def test_a_round_of_a_swiss_leads_with_the_standings_before_it():
    first, second = (won(0, 3), won(1, 2)), (won(0, 1), won(2, 3))
    third = swiss(first, second, (won(3, 1), Heat((0, 2), 7)))
    live = LiveHeat(THREAD, (1, 3), Terms(hands=3).blank_sheet(2))
    words = reading.words(tournament_screen(TournamentView(third, (None, live)), Pictures()))
    assert "Standings after round 2\nA · 2\nB, C · 1\n\n<#9>" in words
    assert "A · C" in words
    assert "Standings after round 1\nA, B · 1" in post(swiss(first))
    assert "Standings after" not in post(swiss((Heat((0, 3), 7), won(1, 2))))


def test_a_swiss_title_needs_a_card_played():
    *_, end = rounds(Swiss(2), 4, 4, to_form)
    assert Swiss(2).champion(end) == 0
    idle = tuple(replace(heat, card_played=False) for heat in end.heats)
    assert Swiss(2).champion(replace(end, heats=idle)) == 0
    assert Swiss(2).champion(replace(end, heats=idle, earlier=(idle,))) is None


LONG_NAMES = ["*" * 32, "Annabelle Featherstonehaugh", "花" * 32, "👨\u200d👩\u200d👧" * 6]


@pytest.mark.parametrize(
    ("name", "language"), list(zip(LONG_NAMES, ("de", "fr", "pl", "en"), strict=True))
)
@pytest.mark.parametrize("system_name", SystemName)
@pytest.mark.parametrize("size", [2, 3, 6])
def test_64_long_names_fit_every_page(name, language, size, system_name):
    entrants = tuple(Entrant(THREAD + n, name) for n in range(64))
    sign_up = Tournament(THREAD, 2, 3, 4, Terms(), size, language, 2e9, entrants)
    sign_up = replace(sign_up, name="*" * 40, system_name=system_name, rounds=2)
    sheet = Terms(hands=3).blank_sheet(size)
    with speaking(language):
        reading.check_limits(tournament_screen(TournamentView(sign_up, ()), Pictures()))
        reading.check_limits(removal_screen(sign_up))
        assert len(reminder(sign_up).words) <= 2000
        for bracket in rounds(sign_up.system, 64, size, to_form):
            tournament = replace(sign_up, bracket=bracket)
            heats = bracket.heats
            tables = (LiveHeat(THREAD, tuple(THREAD + p for p in h.players), sheet) for h in heats)
            view = TournamentView(tournament, tuple(tables), ThreadDelay.REFUSED)
            screen = tournament_screen(view, Pictures())
            reading.check_limits(screen)
            if not bracket.decided:
                assert reading.words(screen).count(f"<#{THREAD}>") == len(heats)
        for shown_round in (0, 1):
            pages = [
                standings_screen(tournament, bracket, THREAD, shown_round, n) for n in range(3)
            ]
            for page in pages:
                reading.check_limits(page)
            listed = {line for page in pages for line in reading.words(page).splitlines()}
            assert len(listed) > 64


def test_a_knockout_from_release_2_has_standings_for_the_rounds_that_it_knows():
    entrants = [{"user_id": n + 1, "name": name} for n, name in enumerate("ABCDEF")]
    heats = [
        {"players": [0], "table_id": 1, "through": [0]},
        {"players": [1, 2], "table_id": 2, "through": [2], "thread_id": 9},
    ]
    state = {"id": 1, "guild_id": 2, "channel_id": 3, "organiser_id": 4, "terms": {}}
    state |= {"table_size": 2, "language": "en", "due_at": 5, "entrants": entrants}
    state["bracket"] = {"table_size": 2, "heats": heats, "round": 2}
    tournament = load_tournament(json.dumps({"format": 2, "state": state}))
    page = standings_screen(tournament, tournament.bracket, 0, 0, 0)
    assert "1. A · still in\n2. C · still in\n3. B · out in round 2\n4. D\n" in reading.words(page)
    assert tournament.system.seat(tournament.bracket) == [[0, 2]]
