"""The options of a game, and the presets that name sets of them."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from bot.engine.actions import ACTION_CARDS, ActionCard
from bot.engine.cards import DECK, Card, Suit

MIN_PLAYERS = 2
MAX_PLAYERS = 7
DEFAULT_TARGET = 100
MAX_TARGET = 5000
# Without a cap, some hands never end.
MAX_RESHUFFLES = 2
CATCH_PENALTY = 2
HOLLYWOOD_GAMES = 3


class Preset(StrEnum):
    CLASSIC = "Classic"
    DRAW_ONE = "Draw One"
    ACTION = "Action"
    HOLLYWOOD = "Hollywood"


class Clash(Enum):
    """Why a combination of options cannot be played."""

    TARGET_OUT_OF_RANGE = auto()
    HOLLYWOOD_NEEDS_TARGET = auto()
    NOTHING_TO_STACK = auto()
    TOO_MANY_PLAYERS = auto()
    TOO_FEW_CARDS = auto()


@dataclass(frozen=True, slots=True)
class Rules:
    """The defaults are Classic. `deal` and `decks` follow the table's size when None."""

    preset: Preset = Preset.CLASSIC
    deal: int | None = None
    decks: int | None = None
    same_lead: bool = False
    draw_one: bool = False
    draw_by_choice: bool = True
    actions: frozenset[str] = frozenset()
    stacking: bool = False
    last_card_call: bool = False
    no_eight_out: bool = False
    reshuffle: bool = False
    hollywood: bool = False

    @property
    def max_players(self) -> int:
        return 4 if self.preset is Preset.DRAW_ONE else MAX_PLAYERS

    @property
    def action_cards(self) -> tuple[ActionCard, ...]:
        return tuple(action for action in ACTION_CARDS if action.name in self.actions)

    def action_of(self, card: Card) -> ActionCard | None:
        return next((action for action in self.action_cards if action.matches(card)), None)

    def cards_dealt(self, players: int) -> int:
        return self.deal or (7 if players == 2 else 5)

    def decks_used(self, players: int) -> int:
        return self.decks or (2 if players >= 6 else 1)

    def clash(self, target: int, players: int) -> Clash | None:
        if not 0 <= target <= MAX_TARGET:
            return Clash.TARGET_OUT_OF_RANGE
        if self.hollywood and target == 0:
            return Clash.HOLLYWOOD_NEEDS_TARGET
        if self.stacking and not any(action.stacks for action in self.action_cards):
            return Clash.NOTHING_TO_STACK
        if players > self.max_players:
            return Clash.TOO_MANY_PLAYERS
        # The starter is never an eight, so the deal must leave more cards than there are eights.
        not_eights = self.decks_used(players) * (len(DECK) - len(Suit))
        if players * self.cards_dealt(players) >= not_eights:
            return Clash.TOO_FEW_CARDS
        return None


PRESETS = {
    Preset.CLASSIC: Rules(),
    Preset.DRAW_ONE: Rules(
        Preset.DRAW_ONE, deal=7, decks=1, same_lead=True, draw_one=True, draw_by_choice=False
    ),
    Preset.ACTION: Rules(
        Preset.ACTION,
        actions=frozenset({"twos", "queen of spades", "jacks", "aces"}),
        last_card_call=True,
    ),
    Preset.HOLLYWOOD: Rules(Preset.HOLLYWOOD, hollywood=True),
}
