"""Every field at every table size, with random no-shows."""

from itertools import count, pairwise
from math import ceil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.screens.tournament import LiveHeat, TournamentView, tournament_screen
from bot.tables.terms import Terms
from bot.tournaments.bracket import HeatResult, first_round, next_round, with_result, without
from bot.tournaments.tournament import FIELD, TABLE_SIZES, Entrant, Tournament
from tests import reading
from tests.strategies import examples

EVERY = [(players, size) for players in FIELD for size in TABLE_SIZES]


def rounds(players, size, places_at):
    """Each round as it is drawn, and last the finished bracket."""
    ids = count(1)
    bracket = first_round(players, size, ids)
    for _ in range(players):
        yield bracket
        for heat in bracket.heats:
            bracket = with_result(bracket, heat.table_id, HeatResult(places_at(heat), 9, True))
        if bracket.over:
            yield bracket
            return
        bracket = next_round(bracket, ids)
    raise AssertionError("it never ended")


@examples(12)
@given(st.randoms(use_true_random=True), st.sampled_from([0, 0.1, 0.5, 0.9]))
def test_it_ends_with_one_champion_or_nobody_and_nobody_sits_twice(rng, no_shows):
    for players, size in EVERY:
        absent = set()

        def places_at(heat, absent=absent):
            absent.update(
                p for p in heat.players if len(heat.players) > 1 and rng.random() < no_shows
            )
            return {player: rng.randint(1, 4) for player in heat.players if player not in absent}

        for bracket in rounds(players, size, places_at):
            sizes = [len(heat.players) for heat in bracket.heats]
            assert sum(sizes) == len({p for heat in bracket.heats for p in heat.players})
            assert max(sizes) <= min(size, min(sizes) + 1)
            assert len(sizes) == ceil(sum(sizes) / size)
            assert absent.isdisjoint(bracket.still_in)
        if bracket.champion is None:
            byes = [heat.players[0] for heat in bracket.heats if len(heat.players) == 1]
            assert set(bracket.still_in) <= set(byes)
        else:
            assert bracket.still_in == [bracket.champion]
        assert bracket.champion is not None or absent


def test_if_all_goes_to_form_the_better_half_goes_on_and_the_two_strongest_meet_last():
    for players, size in EVERY:
        *drawn, end = rounds(players, size, lambda heat: dict.fromkeys(heat.players, 1))
        for bracket, following in pairwise(drawn):
            halves = (sorted(heat.players)[: ceil(len(heat.players) / 2)] for heat in bracket.heats)
            assert following.still_in == sorted(player for half in halves for player in half)
            assert not any({0, 1} <= set(heat.players) for heat in bracket.heats)
        assert {0, 1} <= set(end.heats[0].players)
        assert end.champion == 0


def test_nobody_has_two_byes_running():
    *drawn, _ = rounds(33, 2, lambda heat: dict.fromkeys(heat.players, 1))
    assert [h.players[0] for b in drawn for h in b.heats if len(h.players) == 1] == [0, 1, 0, 1, 0]


def test_a_result_counts_once_and_never_for_someone_who_withdrew():
    bracket = without(first_round(4, 2, count(1)), [0])
    decided = with_result(bracket, 1, HeatResult({0: 1, 3: 2}, 9, True))
    assert decided.heats[0].through == (3,)
    assert with_result(decided, 1, HeatResult({}, 9, True)) == decided


@pytest.mark.parametrize(
    "name", ["*" * 32, "Annabelle Featherstonehaugh", "花" * 32, "👨\u200d👩\u200d👧" * 6]
)
@pytest.mark.parametrize("size", TABLE_SIZES)
def test_64_long_names_fit_one_message(name, size):
    entrants = tuple(Entrant(n + 1, name) for n in range(64))
    sheet = Terms(hands=3).blank_sheet(size)
    for bracket in (None, *rounds(64, size, lambda heat: dict.fromkeys(heat.players, 1))):
        tournament = Tournament(2**62, 2, 3, 4, Terms(), size, "en", None, entrants, bracket)
        heats = bracket.heats if bracket else ()
        tables = tuple(LiveHeat(2**62, tuple(p + 1 for p in h.players), sheet) for h in heats)
        screen = tournament_screen(TournamentView(tournament, tables))
        reading.check_limits(screen)
        assert reading.words(screen).count(f"<#{2**62}>") == len(heats)
