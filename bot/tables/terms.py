"""What players agree on before the deal."""

from dataclasses import dataclass, field

from bot.engine.rules import DEFAULT_TARGET, MIN_PLAYERS, Rules
from bot.tables.refusals import Refused, Why

MIN_TURN_SECONDS = 30
MAX_TURN_SECONDS = 24 * 3600


@dataclass(frozen=True, slots=True)
class Terms:
    rules: Rules = field(default_factory=Rules)
    target: int = DEFAULT_TARGET
    turn_seconds: int = 90
    hints: bool = True

    def check(self, players: int = MIN_PLAYERS) -> None:
        players = max(players, MIN_PLAYERS)
        if not MIN_TURN_SECONDS <= self.turn_seconds <= MAX_TURN_SECONDS:
            raise Refused(Why.TURN_TIME_OUT_OF_RANGE)
        if clash := self.rules.clash(self.target, players):
            raise Refused(
                clash,
                players=players,
                most=self.rules.max_players,
                cards=self.rules.cards_dealt(players),
            )
