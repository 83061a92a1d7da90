"""The options of a game, and the presets that name sets of them."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache, partial

from bot.engine.actions import ACTION_CARDS, ActionCard
from bot.engine.cards import DECK, Card, Rank
from bot.engine.chart import Chart
from bot.engine.clashes import first_clash
from bot.engine.compiling import JOKERS_A_DECK, MAU_MAU_POINTS, SHORT_DECK, compile_chart
from bot.engine.limits import (
    CATCH_PENALTY,
    DEFAULT_TARGET,
    MAX_HANDS,
    MAX_PLAYABLE,
    MAX_PLAYERS,
    MAX_RESHUFFLES,
    MAX_TARGET,
    MIN_PLAYERS,
    Clash,
)
from bot.engine.roles import (
    AGAIN,
    BLACK,
    CANCEL,
    JOKER_ROLE,
    PLAIN,
    RED,
    REVERSE,
    SKIP,
    WILD,
    Role,
    Special,
)
from bot.engine.scorings import COUNTDOWN_STARTS, HOLLYWOOD_GAMES, Scoring, scoring_of_rules

# The constants and `Clash` are defined elsewhere, but were released under this module's name.
__all__ = [
    "CATCH_PENALTY",
    "COUNTDOWN_STARTS",
    "DEFAULT_TARGET",
    "HOLLYWOOD_GAMES",
    "JOKERS_A_DECK",
    "MAU_MAU_POINTS",
    "MAX_HANDS",
    "MAX_PLAYABLE",
    "MAX_PLAYERS",
    "MAX_RESHUFFLES",
    "MAX_TARGET",
    "MIN_PLAYERS",
    "PRESETS",
    "SHORT_DECK",
    "Clash",
    "Preset",
    "Rules",
]


class Preset(StrEnum):
    CLASSIC = "Classic"
    DRAW_ONE = "Draw One"
    ACTION = "Action"
    HOLLYWOOD = "Hollywood"
    MAU_MAU = "Mau-Mau"
    PESTEN = "Pesten"
    SWITCH = "Switch"
    HUIT_AMERICAIN = "Huit américain"
    COUNTDOWN = "Countdown"


class _Compiled:
    """A slot that is no field, so that it is neither saved, compared nor copied."""

    __slots__ = ("_charts",)
    _charts: dict[int, Chart]


@dataclass(frozen=True, slots=True)
class Rules(_Compiled):
    """The defaults are Classic. `deal` and `decks` follow the table's size when None."""

    preset: Preset = Preset.CLASSIC
    deal: int | None = None
    decks: int | None = None
    same_lead: bool = False
    draw_one: bool = False
    draw_by_choice: bool = True
    actions: frozenset[str] = frozenset()  # these override `specials`, though a wild stays wild
    stacking: bool = False  # of the twos in `actions`; any other role says so itself
    last_card_call: bool = False
    no_eight_out: bool = False  # the last card may not be wild, whichever rank that is
    reshuffle: bool = False
    hollywood: bool = False
    specials: tuple[Special, ...] = (Special(Rank.EIGHT, WILD),)  # see `house_rules.with_role`
    jokers: bool = False
    short_deck: bool = False
    two_decks_from: int = 6  # players, when `decks` is None
    plain_starter: bool = False  # no special card starts; a wild one never does
    draw_and_pass: bool = False  # overrides `draw_one` and `draw_by_choice`
    mixed_stacking: bool = False
    no_wild_on_wild: bool = False
    no_again_out: bool = False
    no_special_out: bool = False
    several: bool = False
    mau_mau_points: bool = False
    countdown: int = 0  # the starting number, which overrides `deal`; 0 plays for points

    def chart(self, number: int = 0) -> Chart:
        """What each card is and does. `number` is a seat's in Countdown."""
        try:
            return self._charts[number]
        except AttributeError:
            object.__setattr__(self, "_charts", _shared_charts(self))
        except KeyError:
            self._charts[number] = compile_chart(self, number)
        return self.chart(number)

    def roles(self) -> dict[Card, Role]:
        """Every card's role, whether or not the deck has that card."""
        roles = dict.fromkeys(DECK, PLAIN) | {Card.JOKER: JOKER_ROLE}
        for special in self.specials:
            roles |= dict.fromkeys(special.cards, special.role)
        for card in DECK:
            if action := self.action_of(card):
                roles[card] = action.role(stacking=self.stacking, wild=roles[card].wild)
        return roles

    @property
    def max_players(self) -> int:
        return 4 if self.preset is Preset.DRAW_ONE else MAX_PLAYERS

    @property
    def action_cards(self) -> tuple[ActionCard, ...]:
        return tuple(action for action in ACTION_CARDS if action.name in self.actions)

    def action_of(self, card: Card) -> ActionCard | None:
        return next((action for action in self.action_cards if action.matches(card)), None)

    def scoring(self, target: int = 0, hands: int = 0) -> Scoring:
        """The way of scoring a match of this length. How one hand goes depends on no length."""
        return scoring_of_rules(self, target, hands)

    def cards_dealt(self, players: int) -> int:
        """How many cards each player gets in the first hand."""
        if starting_number := self.scoring().starting_number:
            return starting_number
        if self.deal:
            return self.deal
        if players == 2:
            return 7
        return 5

    def decks_used(self, players: int) -> int:
        if self.decks:
            return self.decks
        if players >= self.two_decks_from:
            return 2
        return 1

    def clash(self, target: int, players: int, hands: int = 0) -> Clash | None:
        """Why these rules cannot be played, or None if they can.

        With `hands`, the match lasts that many hands and the target plays no part.
        """
        return first_clash(self, target, players, hands)


@lru_cache(maxsize=256)
def _shared_charts(rules: Rules) -> dict[int, Chart]:
    """Equal rules fill the same dictionary, so a thousand games of Classic compile it once."""
    return {}


_relative = partial(
    Rules,
    two_decks_from=5,
    reshuffle=True,
    plain_starter=True,
    draw_and_pass=True,
    last_card_call=True,
)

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
    Preset.MAU_MAU: _relative(
        Preset.MAU_MAU,
        deal=5,
        specials=(
            Special(Rank.SEVEN, Role(draws=2, stacks=True)),
            Special(Rank.EIGHT, SKIP),
            Special(Rank.JACK, WILD),
        ),
        short_deck=True,
        no_wild_on_wild=True,
        mau_mau_points=True,
    ),
    Preset.PESTEN: _relative(
        Preset.PESTEN,
        deal=7,
        actions=frozenset({"twos", "aces"}),
        stacking=True,
        specials=(
            Special(Rank.SEVEN, AGAIN),
            Special(Rank.EIGHT, SKIP),
            Special(Rank.JACK, WILD),
            Special(Rank.KING, AGAIN),
            Special(None, replace(JOKER_ROLE, stacks=True)),
        ),
        jokers=True,
        mixed_stacking=True,
        no_special_out=True,
    ),
    Preset.SWITCH: _relative(
        Preset.SWITCH,
        deal=7,
        actions=frozenset({"twos"}),
        stacking=True,
        specials=(
            Special(Rank.ACE, WILD),
            Special(Rank.EIGHT, SKIP),
            Special(Rank.JACK, Role(draws=5, stacks=True), BLACK),
            Special(Rank.JACK, CANCEL, RED),
            Special(Rank.KING, REVERSE),
        ),
        no_special_out=True,
        several=True,
    ),
    Preset.HUIT_AMERICAIN: _relative(
        Preset.HUIT_AMERICAIN,
        deal=8,
        actions=frozenset({"twos"}),
        specials=(
            Special(Rank.ACE, Role(draws=2, stacks=True)),
            Special(Rank.SEVEN, SKIP),
            Special(Rank.EIGHT, WILD),
            Special(Rank.TEN, AGAIN),
            Special(Rank.JACK, REVERSE),
        ),
        no_again_out=True,
    ),
    Preset.COUNTDOWN: Rules(
        Preset.COUNTDOWN, specials=(), two_decks_from=5, reshuffle=True, countdown=8
    ),
}
