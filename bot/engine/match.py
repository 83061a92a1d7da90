"""A match: the hand in play, and the score sheet of the hands before it."""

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
    lead: int = 0  # The seat that played first in this hand.

    @classmethod
    def start(cls, rules: Rules, target: int, players: int, rng: Random, hands: int = 0) -> Self:
        return cls(deal(rules, players, 0, rng), Sheet.blank(rules.scoring(target, hands), players))

    @property
    def hand_number(self) -> int:
        """Which hand this is, counting from 1."""
        if self.hand.outcome:
            return len(self.sheet.hands)
        return len(self.sheet.hands) + 1

    def after(self, seat: int, move: Move) -> "Match":
        """The match after a seat's move, with the hand scored if that move ended it."""
        hand = apply(self.hand, seat, move)
        if hand.outcome:
            return Match(hand, self.sheet.after(hand.outcome), self.lead)
        return Match(hand, self.sheet, self.lead)

    def timed_out(self) -> "Match":
        """Note in the log that the clock ran out on the seat on turn. This is not a move."""
        return Match(time_out(self.hand), self.sheet, self.lead)

    def next_hand(self, players: int, rng: Random) -> "Match":
        """The match with a new hand dealt. `players` includes any who have just joined."""
        rules = self.hand.rules
        lead = (self.lead + 1) % players
        if rules.same_lead:
            lead = 0
        sheet = self.sheet.widened(players)
        hand = replace(
            deal(rules, players, lead, rng, sheet.numbers),
            move_number=self.hand.move_number + 1,
            turn_number=self.hand.turn_number + 1,
        )
        return Match(hand, sheet, lead)
