"""The options of a game, and the presets that name sets of them."""

from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from functools import lru_cache, partial

from bot.engine.actions import ACTION_CARDS, ActionCard
from bot.engine.cards import DECK, WILD_POINTS, Card, Rank
from bot.engine.chart import Chart, answers_among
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

MIN_PLAYERS = 2
MAX_PLAYERS = 7
DEFAULT_TARGET = 100
MAX_TARGET = 5000
MAX_HANDS = 20
MAX_PLAYABLE = 20  # different cards at once, so that a hand needs no pages
# Without a cap, some hands never end.
MAX_RESHUFFLES = 2
CATCH_PENALTY = 2
HOLLYWOOD_GAMES = 3
COUNTDOWN_STARTS = range(3, 9)
JOKERS_A_DECK = 2
SHORT_DECK = tuple(card for card in DECK if card.rank and not 2 <= card.rank.number <= 6)
MAU_MAU_POINTS = {Rank.JACK: 20, Rank.QUEEN: 3, Rank.KING: 4, Rank.ACE: 11}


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


class Clash(Enum):
    """Why a combination of options cannot be played."""

    TARGET_OUT_OF_RANGE = auto()
    HOLLYWOOD_NEEDS_TARGET = auto()
    NOTHING_TO_STACK = auto()
    TOO_MANY_PLAYERS = auto()
    TOO_FEW_CARDS = auto()
    HANDS_OUT_OF_RANGE = auto()
    COUNTDOWN_OUT_OF_RANGE = auto()
    COUNTDOWN_HAS_NO_SCORE = auto()  # so no target, set number of hands or Hollywood
    TWO_WILD_RANKS = auto()  # Countdown's own counts as one
    NO_STARTER = auto()
    TOO_MANY_PLAYABLE = auto()
    COUNTDOWN_NEEDS_EVERY_RANK = auto()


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
            self._charts[number] = _compile(self, number)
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

    def cards_dealt(self, players: int) -> int:
        return self.countdown or self.deal or (7 if players == 2 else 5)

    def decks_used(self, players: int) -> int:
        return self.decks or (2 if players >= self.two_decks_from else 1)

    def clash(self, target: int, players: int, hands: int = 0) -> Clash | None:
        """With `hands`, the match lasts that many and the target plays no part."""
        return self._scoring_clash(target, hands) or self._role_clash() or self._deal_clash(players)

    def _scoring_clash(self, target: int, hands: int) -> Clash | None:
        if not 0 <= target <= MAX_TARGET:
            return Clash.TARGET_OUT_OF_RANGE
        if not 0 <= hands <= MAX_HANDS:
            return Clash.HANDS_OUT_OF_RANGE
        if self.countdown and self.countdown not in COUNTDOWN_STARTS:
            return Clash.COUNTDOWN_OUT_OF_RANGE
        if self.countdown and (target or hands or self.hollywood):
            return Clash.COUNTDOWN_HAS_NO_SCORE
        if self.hollywood and (hands or not target):
            return Clash.HOLLYWOOD_NEEDS_TARGET
        return None

    def _role_clash(self) -> Clash | None:
        chart = self.chart()
        if self.stacking and not any(action.stacks for action in self.action_cards):
            return Clash.NOTHING_TO_STACK
        if len({card.rank for card in chart.wild if card.rank}) + bool(self.countdown) > 1:
            return Clash.TWO_WILD_RANKS
        if self.countdown and self.short_deck:
            return Clash.COUNTDOWN_NEEDS_EVERY_RANK
        if not chart.starters:
            return Clash.NO_STARTER
        # A suit, a rank, one wild rank and a joker come to 20 at most, so only answers can be more.
        if any(len(answers) > MAX_PLAYABLE for answers in chart.answers.values()):
            return Clash.TOO_MANY_PLAYABLE
        return None

    def _deal_clash(self, players: int) -> Clash | None:
        if players > self.max_players:
            return Clash.TOO_MANY_PLAYERS
        chart, decks = self.chart(), self.decks_used(players)
        left = decks * len(chart.deck) - players * self.cards_dealt(players)
        wild = decks * sum(card in chart.wild for card in chart.deck)
        # There must be a starter that is not wild, and a stock under it.
        return Clash.TOO_FEW_CARDS if left <= max(wild, 1) else None


@lru_cache(maxsize=256)
def _shared_charts(rules: Rules) -> dict[int, Chart]:
    """Equal rules fill the same dictionary, so a thousand games of Classic compile it once."""
    return {}


def _compile(rules: Rules, number: int) -> Chart:
    deck = (SHORT_DECK if rules.short_deck else DECK) + (Card.JOKER,) * JOKERS_A_DECK * rules.jokers
    roles = rules.roles()
    for card, role in roles.items():
        if not card.rank or card.rank.number == number:
            roles[card] = replace(role, wild=True)
    used = {card: roles[card] for card in deck}
    wild = frozenset(card for card in used if roles[card].wild)
    special = frozenset(card for card in used if roles[card] != PLAIN)
    return Chart(
        deck=deck,
        roles=roles,
        points={card: _points(rules, card, role) for card, role in roles.items()},
        wild=wild,
        barred=frozenset(card for card in special if _is_barred(rules, roles[card])),
        starters=frozenset(used) - (special if rules.plain_starter else wild),
        answers=answers_among(used, mixed=rules.mixed_stacking),
        wild_on_wild=not rules.no_wild_on_wild,
    )


def _points(rules: Rules, card: Card, role: Role) -> int:
    if card.rank and rules.mau_mau_points:
        return MAU_MAU_POINTS.get(card.rank, card.rank.plain_points)
    return card.rank.plain_points if card.rank and not role.wild else WILD_POINTS


def _is_barred(rules: Rules, special: Role) -> bool:
    return (
        rules.no_special_out
        or (rules.no_eight_out and special.wild)
        or (rules.no_again_out and special.again)
    )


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
