"""`crazy-eights arena`: measure one level of computer player against another."""

import json
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from math import ceil, sqrt
from random import Random
from statistics import NormalDist, fmean, pvariance
from time import process_time
from typing import Any

import click

from bot.engine.clashes import first_clash
from bot.engine.hand import Hand, deal
from bot.engine.limits import DEFAULT_TARGET, MAX_PLAYERS, MAX_TARGET, MIN_PLAYERS, Clash
from bot.engine.match import Match
from bot.engine.rules import PRESETS, Preset, Rules
from bot.engine.scoring import Outcome, Sheet
from bot.engine.turns import apply
from bot.engine.views import seat_view
from bot.players.choice import choose
from bot.players.levels import Level
from bot.players.odds import share_of_win
from bot.players.worker import start_pool

Z_95 = NormalDist().inv_cdf(0.975)
MOST_GAMES = 1_000_000
DEFAULT_HANDS = 200
# Deals are split into this many batches, which keeps every core busy and the progress bar moving.
BATCHES = 200


@dataclass(frozen=True, slots=True)
class Pairing:
    """What is measured: one player of the first level against the rest, of the second."""

    first: Level
    second: Level
    rules: Rules
    players: int
    seed: int
    target: int | None = None  # With None, single hands are played instead of matches.


@dataclass(slots=True)
class CpuTime:
    """The CPU seconds that one side spent on its decisions."""

    decisions: int = 0
    total: float = 0.0
    longest: float = 0.0

    def add(self, seconds: float) -> None:
        self.decisions += 1
        self.total += seconds
        self.longest = max(self.longest, seconds)


@dataclass(slots=True)
class DealResult:
    """One deal, or one match's run of deals, played once with the first level in each seat."""

    shares: list[float] = field(default_factory=list)
    first: CpuTime = field(default_factory=CpuTime)
    second: CpuTime = field(default_factory=CpuTime)
    hands: int = 0


def play_deal(pairing: Pairing, number: int) -> DealResult:
    """Play the deal with this number once for each seat that the first level can take."""
    rng, result = Random(f"{pairing.seed}/{number}"), DealResult()
    dealt = deal(pairing.rules, pairing.players, 0, rng)
    for seat in range(pairing.players):
        if pairing.target is None:
            winner = _play_hand(pairing, dealt, None, seat, rng, result).winner
        else:
            dealer = Random(f"{pairing.seed}/{number}/deals")
            winner = _play_match(pairing, dealer, seat, rng, result).winner
        result.shares.append(share_of_win(winner, seat, pairing.players))
    return result


def _play_match(
    pairing: Pairing, dealer: Random, seat: int, rng: Random, result: DealResult
) -> Sheet:
    match = Match.start(pairing.rules, pairing.target or 0, pairing.players, dealer)
    while True:
        sheet = match.sheet.after(_play_hand(pairing, match.hand, match.sheet, seat, rng, result))
        if sheet.finished:
            return sheet
        match = replace(match, sheet=sheet).next_hand(pairing.players, dealer)


def _play_hand(
    pairing: Pairing, hand: Hand, sheet: Sheet | None, seat: int, rng: Random, result: DealResult
) -> Outcome:
    result.hands += 1
    # Nobody calls or catches, which comes to the same as everybody calling.
    while not hand.outcome:
        if hand.turn == seat:
            level, cpu_time = pairing.first, result.first
        else:
            level, cpu_time = pairing.second, result.second
        view = seat_view(hand, hand.turn, sheet)
        started = process_time()
        move = choose(level, view, rng.getrandbits(63))
        cpu_time.add(process_time() - started)
        hand = apply(hand, hand.turn, move)
    return hand.outcome


def interval(deals: Sequence[Sequence[float]]) -> tuple[float, float]:
    """Wilson's 95% interval for the win rate, from the first level's shares of each deal.

    The games of one deal share its luck, so they are worth fewer independent games than their
    number. How many is estimated from the variance between deals.
    """
    means = [fmean(shares) for shares in deals]
    rate, variance = fmean(means), pvariance(means)
    independent: float = len(means)
    if variance:
        independent = (len(means) - 1) * rate * (1 - rate) / variance
    pull = Z_95**2 / independent
    centre = (rate + pull / 2) / (1 + pull)
    reach = sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    return max(0.0, centre - reach), min(1.0, centre + reach)


def summarise(pairing: Pairing, results: Sequence[DealResult]) -> dict[str, Any]:
    """The results as the object that `--json` prints."""
    deals = [result.shares for result in results]
    matches = {}
    if pairing.target is not None:
        matches = {"matches": len(deals) * pairing.players, "target": pairing.target}
    return {
        "rules": pairing.rules.preset,
        "players": pairing.players,
        "seed": pairing.seed,
        **matches,
        "hands": sum(result.hands for result in results),
        "win_rate": round(fmean(map(fmean, deals)), 5),
        "interval": [round(end, 5) for end in interval(deals)],
        "first": _times(pairing.first, [result.first for result in results]),
        "second": _times(pairing.second, [result.second for result in results]),
    }


def _times(level: Level, cpu_times: Sequence[CpuTime]) -> dict[str, Any]:
    decisions = sum(cpu_time.decisions for cpu_time in cpu_times)
    return {
        "level": level,
        "decisions": decisions,
        "ms_per_decision": round(
            1000 * sum(cpu_time.total for cpu_time in cpu_times) / decisions, 3
        ),
        "longest_ms": round(1000 * max(cpu_time.longest for cpu_time in cpu_times), 3),
    }


def _in_words(summary: dict[str, Any]) -> str:
    first, second = summary["first"], summary["second"]
    low, high = summary["interval"]
    played = f"{summary['hands']:,} hands"
    if "matches" in summary:
        matches = f"{summary['matches']:,} matches"
        if summary["target"]:
            matches += f" to {summary['target']:,}"
        played = f"{matches} in {played}"
    return "\n".join(
        [
            f"{first['level']} against {summary['players'] - 1} {second['level']}:"
            f" {summary['rules']}, {played}, seed {summary['seed']}",
            f"{first['level']} won {summary['win_rate']:.1%}"
            f" (95% interval {low:.1%} to {high:.1%}; chance is {1 / summary['players']:.1%})",
            *(
                f"{side['level']} took {side['ms_per_decision']:.2f} ms of CPU a decision"
                f" (longest {side['longest_ms']:.1f} ms, {side['decisions']:,} decisions)"
                for side in (first, second)
            ),
        ]
    )


_LEVEL = click.Choice([level.value for level in Level], case_sensitive=False)


@click.command()
@click.argument("first", type=_LEVEL, metavar="LEVEL")
@click.argument("second", type=_LEVEL, metavar="LEVEL")
@click.option(
    "--hands",
    type=click.IntRange(1, MOST_GAMES),
    show_default=str(DEFAULT_HANDS),
    help="One-hand games. Rounded up, so that each deal is played from every seat.",
)
@click.option(
    "--matches", type=click.IntRange(1, MOST_GAMES), help="Whole matches instead, rounded up alike."
)
@click.option(
    "--target",
    type=click.IntRange(0, MAX_TARGET),
    show_default=str(DEFAULT_TARGET),
    help="The points that win each of the matches.",
)
@click.option("--seed", default=0, show_default=True, help="The same seed plays the same hands.")
@click.option(
    "--players",
    type=click.IntRange(MIN_PLAYERS, MAX_PLAYERS),
    default=MIN_PLAYERS,
    show_default=True,
    help="One of the first level; the rest are of the second.",
)
@click.option(
    "--rules",
    "preset",
    type=click.Choice([preset.value for preset in Preset], case_sensitive=False),
    default=Preset.CLASSIC.value,
    show_default=True,
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as one JSON object.")
def arena(
    first: str,
    second: str,
    hands: int | None,
    matches: int | None,
    target: int | None,
    seed: int,
    players: int,
    preset: str,
    as_json: bool,
) -> None:
    """Measure one level of computer player against another.

    Prints the first LEVEL's share of the games. The levels are Easy, Normal and Expert.
    """
    rules = PRESETS[Preset(preset)]
    if hands and matches:
        raise click.UsageError("Give '--hands' or '--matches', not both.")
    if target is not None and not matches:
        raise click.UsageError("'--target' needs '--matches'.")
    if target is None:
        target, _ = rules.scoring().fitted_length(DEFAULT_TARGET, 0)
    if (clash := first_clash(rules, target, players)) is Clash.TOO_MANY_PLAYERS:
        message = f"{preset} seats at most {rules.max_players}."
        raise click.BadParameter(message, param_hint="'--players'")
    if clash:
        raise click.BadParameter(f"{preset} cannot be played to {target}.", param_hint="'--target'")
    pairing = Pairing(Level(first), Level(second), rules, players, seed)
    if matches:
        pairing = replace(pairing, target=target)
    games = matches or hands or DEFAULT_HANDS
    summary = summarise(pairing, _play_deals(pairing, ceil(games / players)))
    if as_json:
        click.echo(json.dumps(summary))
    else:
        click.echo(_in_words(summary))


def _play_deals(pairing: Pairing, deals: int) -> list[DealResult]:
    pool = start_pool(None)
    try:
        size = ceil(deals / BATCHES)
        if Level.EXPERT in (pairing.first, pairing.second):
            # Expert is slow, and Ctrl+C waits for the batches under way, so keep them short.
            size = 1
        played = pool.map(partial(play_deal, pairing), range(deals), chunksize=size)
        with click.progressbar(played, deals, label="Playing", file=sys.stderr) as progress:
            return list(progress)
    finally:
        pool.shutdown(cancel_futures=True)
