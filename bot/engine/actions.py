"""The older way to give cards their roles: the `actions` and `stacking` of `Rules`.

They were released, so they go on working as arguments and as attributes. This module turns the
arguments into `specials`, and works the attributes out from `specials`. Nothing else reads them.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from bot.engine.cards import Card, Rank, Suit
from bot.engine.roles import Role, Special, roles_of, specials_of


@dataclass(frozen=True, slots=True)
class ActionCard:
    """Cards and a role for them, which `actions` switches on by name."""

    name: str
    rank: Rank
    suit: Suit | None = None
    draws: int = 0
    skips: bool = False
    reverses: bool = False
    stacks: bool = False

    def matches(self, card: Card) -> bool:
        return card.rank is self.rank and self.suit in (None, card.suit)

    def role(self, *, stacking: bool, wild: bool = False) -> Role:
        return Role(
            wild=wild,
            draws=self.draws,
            stacks=self.stacks and stacking,
            skips=self.skips and not self.draws,
            reverses=self.reverses,
        )


ACTION_CARDS = (
    ActionCard("twos", Rank.TWO, draws=2, skips=True, stacks=True),
    ActionCard("queen of spades", Rank.QUEEN, Suit.SPADES, draws=5, skips=True),
    ActionCard("jacks", Rank.JACK, skips=True),
    ActionCard("aces", Rank.ACE, reverses=True),
)


class _Converted(tuple[Special, ...]):
    """Specials that `converted` has returned, and which so include the roles of `actions`.

    `dataclasses.replace` hands these back to the constructor. Their type tells `converted` to take
    the old actions out before it puts the new ones in, which lets a caller switch one off.
    """

    # Whether `stacking` was asked for without the twos. No role can say that, and it is a clash.
    stacks_nothing = False


def converted(
    specials: tuple[Special, ...], actions: Collection[str] | None, stacking: bool | None
) -> tuple[Special, ...]:
    """The specials with the named actions laid over them. A card that was wild stays wild."""
    roles = roles_of(specials)
    if isinstance(specials, _Converted):
        if actions is None:
            actions = actions_in(specials)
        if stacking is None:
            stacking = stacking_in(specials)
        for action in action_cards_in(specials):
            for card in filter(action.matches, roles):
                roles[card] = Role(wild=roles[card].wild)
    named = [action for action in ACTION_CARDS if action.name in (actions or ())]
    for action in named:
        for card in filter(action.matches, roles):
            roles[card] = action.role(stacking=bool(stacking), wild=roles[card].wild)
    result = _Converted(specials_of(roles))
    result.stacks_nothing = bool(stacking) and not any(action.stacks for action in named)
    return result


def action_cards_in(specials: tuple[Special, ...]) -> tuple[ActionCard, ...]:
    """The actions whose cards all have that action's role."""
    roles = roles_of(specials)
    return tuple(
        action
        for action in ACTION_CARDS
        if _is_on(action, roles, stacking=False) or _is_on(action, roles, stacking=True)
    )


def actions_in(specials: tuple[Special, ...]) -> frozenset[str]:
    """The value of `Rules.actions`."""
    return frozenset(action.name for action in action_cards_in(specials))


def stacking_in(specials: tuple[Special, ...]) -> bool:
    """The value of `Rules.stacking`."""
    twos = ACTION_CARDS[0]
    return stacks_nothing(specials) or _is_on(twos, roles_of(specials), stacking=True)


def stacks_nothing(specials: tuple[Special, ...]) -> bool:
    """Whether the rules were made with `stacking`, but without the twos that it applies to."""
    return isinstance(specials, _Converted) and specials.stacks_nothing


def _is_on(action: ActionCard, roles: Mapping[Card, Role], *, stacking: bool) -> bool:
    return all(
        roles[card] == action.role(stacking=stacking, wild=roles[card].wild)
        for card in filter(action.matches, roles)
    )
