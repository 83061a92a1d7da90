"""The options of a game, the chart that they compile to, and the presets that name sets of them."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache, partial

from bot.engine.cards import DECK, WILD_POINTS, Card, Rank, Suit
from bot.engine.chart import Chart, answers_among
from bot.engine.limits import (
    MAX_PLAYERS,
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
    roles_of,
    specials_of,
)
from bot.engine.scoring import Countdown, Hollywood, Scoring, SetHands, ToTarget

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


class _Compiled:
    """Gives `Rules` a slot for its charts. That is not a field, so it is not saved or compared."""

    __slots__ = ("_charts",)
    _charts: dict[int, Chart]


@dataclass(frozen=True, slots=True)
class Rules(_Compiled):
    """Every option of a game. The defaults are Classic."""

    preset: Preset = Preset.CLASSIC
    deal: int | None = None  # None deals by the number of players.
    decks: int | None = None  # None leaves it to `decks_used`.
    same_lead: bool = False
    draw_one: bool = False
    draw_by_choice: bool = True
    last_card_call: bool = False
    no_eight_out: bool = False  # The last card may not be wild, whichever rank that is.
    reshuffle: bool = False
    hollywood: bool = False
    # Every card that has a role. Change it with `with_special`.
    specials: tuple[Special, ...] = (Special(Rank.EIGHT, WILD),)
    jokers: bool = False
    short_deck: bool = False
    two_decks_from: int = 6  # The number of players from which a second deck is used.
    plain_starter: bool = False  # No special card may start. A wild one never may.
    draw_and_pass: bool = False  # This overrides `draw_one` and `draw_by_choice`.
    mixed_stacking: bool = False
    no_wild_on_wild: bool = False
    no_again_out: bool = False
    no_special_out: bool = False
    several: bool = False
    mau_mau_points: bool = False
    # The starting number, which overrides `deal`. With 0, points are played for.
    countdown: int = 0

    def __post_init__(self) -> None:
        # Put the specials in one order, so that rules with the same roles are equal.
        object.__setattr__(self, "specials", specials_of(roles_of(self.specials)))

    def chart(self, number: int = 0) -> Chart:
        """What each card is and does, for a seat with this number. Most seats have none."""
        try:
            return self._charts[number]
        except AttributeError:
            object.__setattr__(self, "_charts", _shared_charts(self))
        except KeyError:
            self._charts[number] = _compile_chart(self, number)
        return self.chart(number)

    def roles(self) -> dict[Card, Role]:
        """Every card's role, whether or not the deck has that card."""
        return roles_of(self.specials)

    def with_special(self, special: Special) -> "Rules":
        """These rules with the special's role on its cards, in place of any that they had.

        Jokers stay wild whatever their role. The result may clash.
        """
        return replace(self, specials=(*self.specials, special))

    @property
    def max_players(self) -> int:
        if self.preset is Preset.DRAW_ONE:
            return 4
        return MAX_PLAYERS

    def scoring(self, target: int = 0, hands: int = 0) -> Scoring:
        """The way of scoring a match of this length. How one hand goes depends on no length."""
        if self.countdown:
            return Countdown(self.countdown)
        if self.hollywood:
            return Hollywood(target)
        if hands:
            return SetHands(hands)
        return ToTarget(target)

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
        """Unless a number was chosen: one deck, or two for a big table or if one is too small."""
        if self.decks:
            return self.decks
        if players >= self.two_decks_from or not self.can_deal(players, decks=1):
            return 2
        return 1

    def can_deal(self, players: int, decks: int) -> bool:
        """Whether a deal leaves a starter that is not wild, and a stock under it."""
        chart = self.chart()
        undealt = decks * len(chart.deck) - players * self.cards_dealt(players)
        wild = decks * len([card for card in chart.deck if card in chart.wild])
        return undealt > max(wild, 1)


@lru_cache(maxsize=256)
def _shared_charts(rules: Rules) -> dict[int, Chart]:
    """One dictionary of charts for all equal rules, so that many games compile them only once."""
    return {}


def _compile_chart(rules: Rules, number: int) -> Chart:
    """The chart for a seat whose own wild rank has this number. No rank has the number 0."""
    deck = _deck(rules)
    roles = rules.roles()
    for card, role in roles.items():
        if card.rank is None or card.rank.number == number:
            roles[card] = replace(role, wild=True)
    in_deck = {card: roles[card] for card in deck}
    wild = frozenset(card for card in in_deck if roles[card].wild)
    special = frozenset(card for card in in_deck if roles[card] != PLAIN)
    starters = frozenset(in_deck) - wild
    if rules.plain_starter:
        starters -= special
    return Chart(
        deck=deck,
        roles=roles,
        points={card: _points(rules, card, role) for card, role in roles.items()},
        wild=wild,
        barred=frozenset(card for card in special if _may_not_go_out(rules, roles[card])),
        starters=starters,
        answers=answers_among(in_deck, mixed=rules.mixed_stacking),
        wild_on_wild=not rules.no_wild_on_wild,
    )


def _deck(rules: Rules) -> tuple[Card, ...]:
    deck = DECK
    if rules.short_deck:
        deck = SHORT_DECK
    if rules.jokers:
        deck += (Card.JOKER,) * JOKERS_A_DECK
    return deck


def _points(rules: Rules, card: Card, role: Role) -> int:
    if card.rank is None:
        return WILD_POINTS
    if rules.mau_mau_points:
        return MAU_MAU_POINTS.get(card.rank, card.rank.plain_points)
    if role.wild:
        return WILD_POINTS
    return card.rank.plain_points


def _may_not_go_out(rules: Rules, special: Role) -> bool:
    """Whether the rules bar a special card with this role from being a seat's last."""
    return (
        rules.no_special_out
        or (rules.no_eight_out and special.wild)
        or (rules.no_again_out and special.again)
    )


# The options that Crazy Eights' European relatives share.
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
        specials=(
            Special(Rank.ACE, REVERSE),
            Special(Rank.TWO, Role(draws=2)),
            Special(Rank.EIGHT, WILD),
            Special(Rank.JACK, SKIP),
            Special(Rank.QUEEN, Role(draws=5), (Suit.SPADES,)),
        ),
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
        specials=(
            Special(Rank.ACE, REVERSE),
            Special(Rank.TWO, Role(draws=2, stacks=True)),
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
        specials=(
            Special(Rank.ACE, WILD),
            Special(Rank.TWO, Role(draws=2, stacks=True)),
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
        specials=(
            Special(Rank.ACE, Role(draws=2, stacks=True)),
            Special(Rank.TWO, Role(draws=2)),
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
