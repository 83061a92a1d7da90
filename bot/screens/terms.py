"""Terms in words, shared by the menus, the lobby and the rules page."""

from dataclasses import replace
from functools import lru_cache
from itertools import count, groupby
from typing import NamedTuple

from bot.engine.cards import Rank
from bot.engine.limits import MIN_PLAYERS
from bot.engine.roles import Special, special_for
from bot.engine.rules import PRESETS, Preset, Rules
from bot.languages import N_, _, duration, ngettext
from bot.screens.names import plain
from bot.screens.roles import effect, effects
from bot.screens.scorings import words_for
from bot.screens.words import dotted
from bot.tables import switches
from bot.tables.terms import Terms

TITLE_WIDTH = 32

# NOTE: A game's name, and a line that says what it is.
PRESET_WORDS = {
    Preset.CLASSIC: (N_("Classic"), N_("Eights are wild. Draw until you can play.")),
    Preset.DRAW_ONE: (N_("Draw One"), N_("Stuck? Draw just one card.")),
    Preset.ACTION: (N_("Action"), N_("Twos, jacks, aces and the Q♠ bite.")),
    Preset.HOLLYWOOD: (N_("Hollywood"), N_("Three games scored at once.")),
    Preset.MAU_MAU: (N_("Mau-Mau"), N_("German: 32 cards, wild jacks, and sevens that stack.")),
    Preset.PESTEN: (N_("Pesten"), N_("Dutch: jokers and twos pile up.")),
    Preset.SWITCH: (N_("Switch"), N_("British: play several of a rank, and fear the black jacks.")),
    Preset.HUIT_AMERICAIN: (N_("Huit américain"), N_("French: aces stack, and tens go again.")),
    Preset.COUNTDOWN: (N_("Countdown"), N_("Your number is wild. Count it down to win.")),
}


class Switch(NamedTuple):
    """The words for an option: when it is on, when it is off, and what it means."""

    on: str
    off: str
    about: str


# NOTE: An option when it is on, when it is off, and what it means.
SWITCHES = {
    "mixed_stacking": Switch(
        N_("Penalties mix"),
        N_("Penalties stack only by rank"),
        N_("Any card that stacks answers any other."),
    ),
    "last_card_call": Switch(
        N_("Call your last card"),
        N_("No last-card call"),
        N_("Call your last card, or be caught and draw two."),
    ),
    "no_eight_out": Switch(
        N_("No going out on a wild card"),
        N_("A wild card can go out"),
        N_("Your last card can't be a wild one."),
    ),
    "no_again_out": Switch(
        N_("No going out on a go-again card"),
        N_("A go-again card can go out"),
        N_("Your last card can't be one that gives another turn."),
    ),
    "no_special_out": Switch(
        N_("No going out on a special card"),
        N_("A special card can go out"),
        N_("Your last card must be an ordinary one."),
    ),
    "no_wild_on_wild": Switch(
        N_("No wild on wild"),
        N_("A wild card can follow another"),
        N_("A wild card can't follow a named suit."),
    ),
    "several": Switch(
        N_("Play several of a rank"),
        N_("One card at a time"),
        N_("Cards of one rank can go together, if one of them fits."),
    ),
    "reshuffle": Switch(
        N_("Discards are reshuffled"),
        N_("No reshuffle"),
        N_("Discards refill an empty stock, at most twice a hand."),
    ),
    "jokers": Switch(N_("With jokers"), N_("No jokers"), N_("Each deck has two jokers.")),
    "short_deck": Switch(N_("32 cards"), N_("52 cards"), N_("A deck runs from seven to ace.")),
    "same_lead": Switch(
        N_("The same player leads"),
        N_("The lead moves round"),
        N_("The first seat starts every hand."),
    ),
    "plain_starter": Switch(
        N_("An ordinary card starts"),
        N_("A special card can start"),
        N_("A special card is never the first one turned up."),
    ),
    "mau_mau_points": Switch(
        N_("Mau-Mau card values"),
        N_("Classic card values"),
        N_("A jack scores 20, an ace 11, a king 4 and a queen 3."),
    ),
    "hollywood": Switch(
        N_("Hollywood scoring"), N_("One game is scored"), N_("Three games scored at once.")
    ),
    "hints": Switch(N_("Hints"), N_("No hints"), N_("A button that suggests a move.")),
    "rated": Switch(
        N_("Rated"), N_("Casual"), N_("It counts for the leaderboard, if two or more people play.")
    ),
}


# NOTE: A way of drawing, and what it means.
DRAWING_WORDS = {
    "draw many": (N_("Draw until a card fits"), N_("You may draw even when you could play.")),
    "draw many if stuck": (
        N_("Draw only when stuck"),
        N_("Draw until a card fits, but not when you could play."),
    ),
    "draw one": (
        N_("Draw only one"),
        N_("When stuck, draw one. You may also draw when you could play."),
    ),
    "draw one if stuck": (
        N_("Draw one, only when stuck"),
        N_("When stuck, draw one. Play it, or your turn ends."),
    ),
    "draw and pass": (
        N_("Draw one, then play or pass"),
        N_("You may always draw one card. Play it if it fits, or pass."),
    ),
}


def switch_words(name: str, rules: Rules) -> tuple[str, str]:
    """A switch's label when it is on, and a line that explains it if the label is not enough."""
    if name in SWITCHES:
        return _(SWITCHES[name].on), _(SWITCHES[name].about)
    if name in DRAWING_WORDS:
        label, about = DRAWING_WORDS[name]
        return _(label), _(about)
    if name in switches.DEALS:
        return deal_label(switches.DEALS[name]["deal"]), ""
    if name in switches.DECKS:
        return decks_label(switches.DECKS[name]["decks"], rules), ""
    if name == "stacking":
        return _("Stacking twos"), _("Answer a two with a two, or take the whole total.")
    if name == "ordinary twos":
        return dotted(*effect(switches.ORDINARY_TWOS)), ""
    return dotted(*effect(switches.ROLE_SWITCHES[name])), ""


def preset_name(preset: Preset) -> str:
    return _(PRESET_WORDS[preset][0])


def rules_name(terms: Terms) -> str:
    """The name that a server saved the rules under, or else their preset's, noting any edits."""
    if terms.title:
        return plain(terms.title, TITLE_WIDTH)
    name = preset_name(terms.rules.preset)
    if is_edited(terms.rules):
        return _("{name}, house rules", name=name)
    return name


@lru_cache(maxsize=256)
def is_edited(rules: Rules) -> bool:
    """Whether there is any house rule to list. Countdown's length is not one."""
    return bool(house_rules(Terms().with_rules(rules)))


def goal(terms: Terms) -> str:
    """The length of the match in a few words, such as "to 100"."""
    return words_for(terms.scoring).goal()


def stakes(*, rated: bool) -> str:
    """The word "Rated" or "Casual"."""
    return _state_of("rated", on=rated)


def turn_time(seconds: int) -> str:
    return _("{time} a turn", time=duration(seconds))


def deal_label(deal: int | None) -> str:
    if not deal:
        return _("Deal 5 (7 if two play)")
    return ngettext("Deal {count} card", "Deal {count} cards", deal)


def decks_label(decks: int | None, rules: Rules) -> str:
    if not decks:
        unchosen = replace(rules, decks=None)
        players = next(n for n in count(MIN_PLAYERS) if unchosen.decks_used(n) == 2)
        return _("1 deck (2 from {number} players)", number=players)
    return ngettext("{count} deck", "{count} decks", decks)


def house_rules(terms: Terms) -> list[str]:
    """A line for each way in which the rules and hints differ from their preset's."""
    return differences(Terms(PRESETS[terms.rules.preset]), terms)


def differences(before: Terms, terms: Terms) -> list[str]:
    """A line for each way in which the rules and hints differ from before, saying how they are.

    A switch that the other options leave nothing to do is not mentioned, and nor are the stakes.
    """
    was, now = switches.set_in(before), switches.set_in(terms)
    flipped = ((was ^ now) & switches.available(terms)) - {"rated"}
    lines = effects(_changed_cards(before.rules, terms.rules))
    lines += [_state_of(name, on=name in now) for name in SWITCHES if name in flipped]
    for name in (*switches.DRAWINGS, *switches.DEALS, *switches.DECKS):
        if name in flipped and name in now:
            lines.append(switch_words(name, terms.rules)[0])
    return lines


def _state_of(switch: str, *, on: bool) -> str:
    if on:
        return _(SWITCHES[switch].on)
    return _(SWITCHES[switch].off)


def _changed_cards(before: Rules, rules: Rules) -> list[Special]:
    """The cards in the deck whose roles have changed, grouped by rank and by new role."""
    old_roles, roles = before.chart().roles, rules.chart().roles
    changed = [card for card in dict.fromkeys(rules.chart().deck) if roles[card] != old_roles[card]]
    ranks = [*Rank, None]
    changed.sort(key=lambda card: (ranks.index(card.rank), repr(roles[card])))
    groups = groupby(changed, lambda card: (card.rank, roles[card]))
    return [special_for(list(cards), role) for (_rank, role), cards in groups]


TURN_TIMES = (30, 45, 60, 90, 120, 300, 600, 1800, 3600, 4 * 3600, 12 * 3600, 24 * 3600)
