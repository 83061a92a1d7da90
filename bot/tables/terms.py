"""What players agree on before the deal."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import count

from bot.engine.rules import DEFAULT_TARGET, MIN_PLAYERS, Rules
from bot.engine.scoring import Sheet
from bot.tables.refusals import Refused, Why

MIN_TURN_SECONDS = 30
MAX_TURN_SECONDS = 24 * 3600
SLOW_TURN_SECONDS = 10 * 60

# By the number of players, from simulated Classic and Countdown matches.
_HANDS_TO_100 = {2: 8, 3: 4.5, 4: 3, 5: 2, 6: 1.5, 7: 1.2}
_HANDS_A_NUMBER = {2: 1.5, 3: 1.8, 4: 2.1, 5: 2.3, 6: 2.4, 7: 2.5}


@dataclass(frozen=True, slots=True)
class Terms:
    rules: Rules = field(default_factory=Rules)
    target: int = DEFAULT_TARGET
    turn_seconds: int = 90
    hints: bool = True
    hands: int = 0  # a set number, played instead of the target
    rated: bool = True
    title: str = ""  # a server's own name for these rules

    @property
    def slow(self) -> bool:
        """Nobody watches the channel between turns."""
        return self.turn_seconds >= SLOW_TURN_SECONDS

    @property
    def most_players(self) -> int:
        return _most_players(self.rules, self.target)

    @property
    def lobby_seconds(self) -> int:
        return max(15 * 60, 2 * self.turn_seconds)

    @property
    def result_seconds(self) -> int:
        return max(20, self.turn_seconds // 6)

    def likely_seconds(self, players: int) -> float:
        """Very roughly how long a match takes, guessing 6 s a move or a third of a slow turn."""
        players, rules = max(players, MIN_PLAYERS), self.rules
        to_target = max(1, self.target / 100 * _HANDS_TO_100[players]) * (1 + rules.hollywood)
        hands = rules.countdown * _HANDS_A_NUMBER[players] or self.hands or to_target
        return hands * (22 + 6 * players) * (self.turn_seconds / 3 if self.slow else 6)

    def blank_sheet(self, players: int) -> Sheet:
        return Sheet.blank(self.rules, self.target, players, self.hands)

    def with_rules(self, rules: Rules, title: str = "") -> "Terms":
        """A length that the new rules cannot be played to gives way to one that they can."""
        terms = replace(self, rules=rules, title=title)
        if rules.countdown:
            return replace(terms, target=0, hands=0)
        if rules.hollywood or self.rules.countdown:
            return replace(terms, target=self.target or DEFAULT_TARGET, hands=0)
        return terms

    def check(self, players: int = MIN_PLAYERS) -> None:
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
    """As many as the rules seat and the cards can be dealt to."""
    return next(players for players in count(MIN_PLAYERS) if rules.clash(target, players)) - 1
