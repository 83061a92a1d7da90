"""What players agree on before the deal."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import count

from bot.engine.rules import DEFAULT_TARGET, MIN_PLAYERS, Rules
from bot.engine.scoring import Sheet
from bot.engine.scorings import Scoring
from bot.tables.refusals import Refused, Why

MIN_TURN_SECONDS = 30
MAX_TURN_SECONDS = 24 * 3600
SLOW_TURN_SECONDS = 10 * 60


@dataclass(frozen=True, slots=True)
class Terms:
    """The rules and the length of a match, its clock, and what is at stake."""

    rules: Rules = field(default_factory=Rules)
    target: int = DEFAULT_TARGET
    turn_seconds: int = 90
    hints: bool = True
    hands: int = 0  # A set number of hands to play instead of the target, or 0.
    rated: bool = True
    title: str = ""  # The name under which a server saved these rules.

    @property
    def scoring(self) -> Scoring:
        return self.rules.scoring(self.target, self.hands)

    @property
    def slow(self) -> bool:
        """Whether turns are so long that nobody watches the channel between them."""
        return self.turn_seconds >= SLOW_TURN_SECONDS

    @property
    def most_players(self) -> int:
        """How many players the rules seat and the cards can be dealt to."""
        return _most_players(self.rules, self.target)

    @property
    def lobby_seconds(self) -> int:
        """How long an idle lobby stays open."""
        return max(15 * 60, 2 * self.turn_seconds)

    @property
    def result_seconds(self) -> int:
        """How long a hand's result is shown before the next deal."""
        return max(20, self.turn_seconds // 6)

    def likely_seconds(self, players: int) -> float:
        """Very roughly how long a match takes, guessing 6 s a move or a third of a slow turn."""
        players = max(players, MIN_PLAYERS)
        moves = self.scoring.likely_hands(players) * (22 + 6 * players)
        if self.slow:
            return moves * self.turn_seconds / 3
        return moves * 6

    def blank_sheet(self, players: int) -> Sheet:
        return Sheet.blank(self.rules, self.target, players, self.hands)

    def with_rules(self, rules: Rules, title: str = "") -> "Terms":
        """These terms with other rules, and with a length to which those can be played."""
        target, hands = self.target, self.hands
        if not self.scoring.uses_points:
            # The old rules needed no length, so the new ones start from the usual one.
            target, hands = target or DEFAULT_TARGET, 0
        target, hands = rules.scoring(target, hands).fitted_length(target, hands)
        return replace(self, rules=rules, title=title, target=target, hands=hands)

    def check(self, players: int = MIN_PLAYERS) -> None:
        """Raise `Refused` unless so many players can play on these terms."""
        players = max(players, MIN_PLAYERS)
        if not MIN_TURN_SECONDS <= self.turn_seconds <= MAX_TURN_SECONDS:
            raise Refused(Why.TURN_TIME_OUT_OF_RANGE)
        if clash := self.rules.clash(self.target, players, self.hands):
            raise Refused(
                clash,
                players=players,
                most=self.rules.max_players,
                cards=self.rules.cards_dealt(players),
            )


@lru_cache(maxsize=256)
def _most_players(rules: Rules, target: int) -> int:
    first_refused = next(players for players in count(MIN_PLAYERS) if rules.clash(target, players))
    return first_refused - 1
