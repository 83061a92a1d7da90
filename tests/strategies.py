"""Hypothesis strategies for rule sets and played hands, and the settings to run them with."""

from hypothesis import HealthCheck, assume, example, settings
from hypothesis import strategies as st

from bot.engine.clashes import first_clash
from bot.engine.limits import MIN_PLAYERS
from bot.engine.rules import PRESETS
from tests.rigging import picked_rules, random_hand, usual_target

seeds = st.integers(0, 2**32)


def examples(count):
    """A decorator: the same `count` examples on every run, however slow the machine."""
    return settings(
        max_examples=count,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
    )


@st.composite
def house_tables(draw):
    """(rules, players) that can be dealt, with every option varied. Shrinks towards few options."""
    rules, players = picked_rules(lambda options: draw(st.sampled_from(options)))
    assume(not first_clash(rules, usual_target(rules), players))
    return rules, players


@st.composite
def preset_tables(draw):
    rules = draw(st.sampled_from(list(PRESETS.values())))
    return rules, draw(st.integers(MIN_PLAYERS, rules.max_players))


tables = st.one_of(house_tables(), preset_tables())


class Positions(list):
    """Prints as the call that makes it, since a whole hand would fill the screen."""

    def __init__(self, seed, rules, players):
        super().__init__(random_hand(seed, rules, players))
        self._call = f"random_hand({seed}, {rules}, {players})"

    def _repr_pretty_(self, printer, _cycle):
        printer.text(self._call)


def with_each_preset(*rest):
    """A decorator: also test fixed hands of every preset, where rare moves are sure to come up."""

    def decorate(test):
        for rules in PRESETS.values():
            for players in (2, rules.max_players):
                test = example(Positions(players, rules, players), *rest)(test)
        return test

    return decorate


@st.composite
def played_hands(draw, tables=tables):
    """Every position of a hand of random moves, from the deal to its end."""
    return Positions(draw(seeds), *draw(tables))


@st.composite
def positions(draw, tables=tables):
    """A hand still in play. Random moves reach bluffs, catches and huge hands."""
    *playing, _ = draw(played_hands(tables))
    return playing[draw(seeds) % len(playing)]
