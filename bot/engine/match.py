"""Hand after hand, until someone has won."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self

from bot.engine.hand import Hand, deal
from bot.engine.moves import Move
from bot.engine.rules import Rules
from bot.engine.scoring import Sheet
from bot.engine.turns import apply, time_out


@dataclass(frozen=True, slots=True)
class Match:
    hand: Hand
    sheet: Sheet
    lead: int = 0

    @classmethod
    def start(cls, rules: Rules, target: int, players: int, rng: Random, hands: int = 0) -> Self:
        return cls(deal(rules, players, 0, rng), Sheet.blank(rules, target, players, hands))

    @property
    def hand_number(self) -> int:
        return len(self.sheet.hands) + (self.hand.outcome is None)

    def after(self, seat: int, move: Move) -> "Match":
        hand = apply(self.hand, seat, move)
        sheet = self.sheet.after(hand.outcome) if hand.outcome else self.sheet
        return Match(hand, sheet, self.lead)

    def timed_out(self) -> "Match":
        """Note in the log that the clock ran out on the seat on turn. This is not a move."""
        return Match(time_out(self.hand), self.sheet, self.lead)

    def next_hand(self, players: int, rng: Random) -> "Match":
        rules = self.hand.rules
        lead = 0 if rules.same_lead else (self.lead + 1) % players
        sheet = self.sheet.widened(players)
        hand = replace(
            deal(rules, players, lead, rng, sheet.numbers),
            move_number=self.hand.move_number + 1,
            turn_number=self.hand.turn_number + 1,
        )
        return Match(hand, sheet, lead)
