"""The arena command, as it is typed."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from bot.engine.rules import Preset
from bot.engine.scoring import Outcome
from bot.players import arena as measuring
from bot.players.arena import Pairing, arena, interval, play_deal
from bot.players.levels import Level
from tests.rigging import CLASSIC


@pytest.fixture
def in_process(monkeypatch):
    """Starting workers would take longer than the hands do."""
    monkeypatch.setattr(measuring, "start_pool", lambda _: ThreadPoolExecutor(1))


def run(line):
    return CliRunner().invoke(arena, line)


def summary(line):
    result = run(f"{line} --json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def outcome(line):
    result = summary(line)
    return result["win_rate"], result["first"]["decisions"], result["second"]["decisions"]


def test_json_gives_the_first_levels_share_with_its_interval_and_times():
    result = summary("Normal Easy --hands 200 --seed 1")
    low, high = result["interval"]
    assert 0.5 < low < result["win_rate"] < high < 0.8
    assert (result["hands"], result["seed"], result["rules"]) == (200, 1, "Classic")
    assert (result["first"]["level"], result["second"]["level"]) == ("Normal", "Easy")
    assert result["first"].keys() == {"level", "decisions", "ms_per_decision", "longest_ms"}


def test_text_says_the_same_in_words(in_process):
    line = "Easy Normal --hands 20 --seed 3"
    title, share, *times = run(line).stdout.splitlines()
    assert title == "Easy against 1 Normal: Classic, 20 hands, seed 3"
    assert share.startswith(f"Easy won {summary(line)['win_rate']:.1%} (95% interval ")
    assert [re.match(r"(\w+) took [\d.]+ ms", each)[1] for each in times] == ["Easy", "Normal"]


def test_levels_and_rules_are_read_in_any_letter_case(in_process):
    result = summary("nORMAL EASY --hands 2 --rules 'draw one'")
    assert (result["first"]["level"], result["second"]["level"]) == ("Normal", "Easy")
    assert result["rules"] == "Draw One"


def test_the_same_seed_gives_the_same_result_on_any_number_of_workers(request):
    line = "easy easy --hands 10 --seed"
    on_all_cores = outcome(f"{line} 4")
    request.getfixturevalue("in_process")
    assert outcome(f"{line} 4") == on_all_cores != outcome(f"{line} 5")


def test_each_deal_is_played_from_every_seat(in_process):
    # Normal makes no random choice, so against itself exactly one seat wins each deal.
    result = summary("normal normal --players 4 --rules action --hands 10")
    assert (result["hands"], result["win_rate"]) == (12, 0.25)


@pytest.mark.parametrize(("flags", "target"), [("--target 60", 60), ("--rules countdown", 0)])
def test_each_match_is_played_from_every_seat_on_the_same_deals(in_process, flags, target):
    result = summary(f"normal normal --matches 1 {flags}")
    assert (result["matches"], result["target"], result["win_rate"]) == (2, target, 0.5)
    assert result["hands"] > 2


def test_text_counts_the_matches(in_process):
    title = run("easy easy --matches 2 --target 1").stdout.splitlines()[0]
    assert title == "Easy against 1 Easy: Classic, 2 matches to 1 in 2 hands, seed 0"


@pytest.mark.parametrize("preset", Preset)
def test_normal_beats_easy(in_process, preset):
    assert summary(f"normal easy --hands 60 --rules '{preset}'")["win_rate"] > 0.5


def test_a_drawn_hand_counts_half(monkeypatch):
    class Drawn:
        outcome = Outcome(None, 0, blocked=True)

    monkeypatch.setattr(measuring, "deal", lambda *_: Drawn)
    assert play_deal(Pairing(Level.EASY, Level.EASY, CLASSIC, 2, 0), 0).shares == [0.5, 0.5]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("normal", "Missing argument"),
        ("normal genius", "'genius' is not one of"),
        ("normal easy --hands 0", "'--hands'"),
        ("normal easy --hands many", "'--hands'"),
        ("normal easy --matches 0", "'--matches'"),
        ("normal easy --matches 2 --hands 2", "not both"),
        ("normal easy --target 50", "needs '--matches'"),
        ("normal easy --matches 2 --target 0 --rules hollywood", "cannot be played to 0"),
        ("normal easy --matches 2 --target 50 --rules countdown", "cannot be played to 50"),
        ("normal easy --seed x", "'--seed'"),
        ("normal easy --players 8", "'--players'"),
        ("normal easy --rules uno", "'uno' is not one of"),
        ("normal easy --rules 'draw one' --players 5", "Draw One seats at most 4"),
    ],
)
def test_bad_input_is_refused_with_the_reason(line, complaint):
    result = run(line)
    assert (result.exit_code, result.stdout) == (2, "")
    assert complaint in result.stderr


def test_hands_that_share_their_deals_luck_widen_the_interval():
    independent = [[1, 1], [1, 0], [0, 1], [0, 0]] * 125
    alike = [[1, 1], [0, 0]] * 250
    assert interval(independent) == pytest.approx((0.469, 0.531), abs=0.001)
    assert interval(alike) == pytest.approx((0.456, 0.544), abs=0.001)


def test_a_clean_sweep_of_few_hands_still_leaves_doubt():
    assert interval([[1, 1]] * 10) == pytest.approx((0.722, 1), abs=0.001)
