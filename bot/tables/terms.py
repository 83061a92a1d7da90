"""What players agree on before the deal."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from bot.engine.clashes import first_clash
from bot.engine.limits import DEFAULT_TARGET, MIN_PLAYERS
from bot.engine.rules import PRESETS, Preset, Rules
from bot.engine.scoring import Scoring, Sheet
from bot.tables.refusals import Refused, Why

MIN_TURN_SECONDS = 30
MAX_TURN_SECONDS = 24 * 3600
SLOW_TURN_SECONDS = 10 * 60
SLEEP_TURN_SECONDS = 3600


class SavedRules(NamedTuple):
    """Rules that a server keeps under a name. They say nothing about length, speed or stakes."""

    id: int
    name: str
    rules: Rules


@dataclass(frozen=True, slots=True)
class Terms:
    """The rules and the length of a match, its clock, and what is at stake."""

    rules: Rules = PRESETS[Preset.CLASSIC]  # not a factory, which would run at every save
    target: int = DEFAULT_TARGET
    turn_seconds: int = 90
    hints: bool = True
    hands: int = 0  # A set number of hands to play instead of the target, or 0.
    rated: bool = True
    title: str = ""  # The name under which a server saved these rules.
    # The target and hands that were chosen, while the rules cannot be played to that length.
    length_set_aside: tuple[int, int] | None = None

    @property
    def scoring(self) -> Scoring:
        return self.rules.scoring(self.target, self.hands)

    @property
    def slow(self) -> bool:
        """Whether turns are so long that nobody watches the channel between them."""
        return self.turn_seconds >= SLOW_TURN_SECONDS

    @property
    def allows_sleep(self) -> bool:
        """Whether turns are so long that people will miss a few every night."""
        return self.turn_seconds >= SLEEP_TURN_SECONDS

    @property
    def most_players(self) -> int:
        """How many players the rules seat and the cards can be dealt to."""
        return _most_players(self.rules, self.target, self.hands)

    @property
    def lobby_seconds(self) -> int:
        """How long an idle lobby stays open."""
        return max(15 * 60, 2 * self.turn_seconds)

    @property
    def result_seconds(self) -> int:
        """How long a hand's result is shown before the next deal."""
        return max(20, self.turn_seconds // 6)

    def likely_seconds(self, players: int) -> float | None:
        """Very roughly how long a match takes, guessing 6 s a move.

        Slow play has no estimate, since it depends on how often people look at their phones.
        """
        if self.slow:
            return None
        players = max(players, MIN_PLAYERS)
        moves = self.scoring.likely_hands(players) * (22 + 6 * players)
        return moves * 6

    def blank_sheet(self, players: int) -> Sheet:
        return Sheet.blank(self.scoring, players)

    def with_rules(self, rules: Rules, title: str = "") -> "Terms":
        """These terms with other rules, and with a length to which those can be played.

        If the chosen length does not go with them, it is set aside for rules that it does go with.
        """
        if self.length_set_aside:
            chosen = self.length_set_aside
        elif self.scoring.uses_points:
            chosen = self.target, self.hands
        else:
            chosen = DEFAULT_TARGET, 0  # 1.1.0 set no length aside.
        target, hands = rules.scoring(*chosen).fitted_length(*chosen)
        terms = replace(self.with_length(target, hands), rules=rules, title=title)
        if (target, hands) == chosen and terms.scoring.uses_points:
            return terms
        return replace(terms, length_set_aside=chosen)

    def truly_named(self, saved: Sequence[SavedRules]) -> "Terms":
        """These terms, keeping a name only if one of these sets has it, and has their rules.

        If the set has been renamed, they take its new name.
        """
        if not self.title:
            return self
        names = [each.name for each in saved if same_game(each.rules, self.rules)]
        if self.title in names:
            return self
        return replace(self, title=next(iter(names), ""))

    def with_length(self, target: int, hands: int) -> "Terms":
        """These terms played to a target or, if `hands` is not 0, for that many hands."""
        return replace(self, target=target, hands=hands, length_set_aside=None)

    def check(self, players: int = MIN_PLAYERS) -> None:
        """Raise `Refused` unless so many players can play on these terms. If so, fewer can too."""
        players = max(players, MIN_PLAYERS)
        if not MIN_TURN_SECONDS <= self.turn_seconds <= MAX_TURN_SECONDS:
            raise Refused(Why.TURN_TIME_OUT_OF_RANGE)
        if clash := first_clash(self.rules, self.target, players, self.hands):
            raise Refused(
                clash,
                players=players,
                most=self.rules.max_players,
                cards=self.rules.cards_dealt(players),
            )


def same_game(one: Rules, other: Rules) -> bool:
    """Whether two sets of rules differ at most in Countdown's number, which is only its length."""
    if one.countdown and other.countdown:
        return replace(one, countdown=other.countdown) == other
    return one == other


@lru_cache(maxsize=256)
def _most_players(rules: Rules, target: int, hands: int) -> int:
    first_refused = next(n for n in count(MIN_PLAYERS) if first_clash(rules, target, n, hands))
    return first_refused - 1
