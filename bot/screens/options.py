"""Each option's name and meaning, shared by the menus, the lobby and the rules page."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any, NamedTuple

from bot.engine.actions import ACTION_CARDS, ActionCard
from bot.engine.rules import CATCH_PENALTY, MAX_RESHUFFLES, PRESETS, Preset, Rules
from bot.screens.words import count, listed

PRESET_BLURBS = {
    Preset.CLASSIC: "Draw until you can play.",
    Preset.DRAW_ONE: "Stuck? Draw just one card.",
    Preset.ACTION: "Twos, jacks, aces and the Q♠ bite.",
    Preset.HOLLYWOOD: "Three games scored at once.",
}


class Switch(NamedTuple):
    label: str
    about: str


def _effect(action: ActionCard) -> str:
    suffers = [f"draws {action.draws}"] * bool(action.draws) + ["loses the turn"] * action.skips
    effects = [f"The next player {listed(suffers)}."] * bool(suffers)
    return " ".join(effects + ["Play changes direction."] * action.reverses)


ACTION_SWITCHES = {a.name: Switch(a.name.capitalize(), _effect(a)) for a in ACTION_CARDS}

# By the name of the field in Rules.
RULE_SWITCHES = {
    "stacking": Switch("Stacking twos", "Answer a two with a two, or take the whole total."),
    "last_card_call": Switch(
        "Last-card call", f"Call your last card, or be caught and draw {CATCH_PENALTY}."
    ),
    "no_eight_out": Switch("No going out on an eight", "Your last card can't be an eight."),
    "reshuffle": Switch(
        "Reshuffle", f"Discards refill an empty stock, up to {MAX_RESHUFFLES} times a hand."
    ),
    "draw_one": Switch("Draw only one", "When stuck, draw one. Play it, or your turn ends."),
    "draw_by_choice": Switch("Drawing by choice", "You may draw even when you could play."),
    "same_lead": Switch("Same player leads", "The first seat starts every hand."),
    "hollywood": Switch("Hollywood scoring", PRESET_BLURBS[Preset.HOLLYWOOD]),
}

SWITCHES = ACTION_SWITCHES | RULE_SWITCHES


def switched_on(rules: Rules) -> set[str]:
    return {*rules.actions, *(name for name in RULE_SWITCHES if getattr(rules, name))}


def with_switches(rules: Rules, on: Collection[str]) -> Rules:
    flags: dict[str, Any] = {name: name in on for name in RULE_SWITCHES}
    return replace(rules, actions=frozenset(ACTION_SWITCHES).intersection(on), **flags)


def deal_label(deal: int | None) -> str:
    return f"Deal {deal} cards" if deal else "Deal 5 (7 if two play)"


def decks_label(decks: int | None) -> str:
    return count(decks, "deck") if decks else "1 deck (2 from six players)"


def differences(rules: Rules) -> list[str]:
    """How these rules differ from their preset."""
    preset = PRESETS[rules.preset]
    on, usual = switched_on(rules), switched_on(preset)
    changed = [
        f"{switch.label}: {'on' if name in on else 'off'}"
        for name, switch in SWITCHES.items()
        if name in on ^ usual
    ]
    changed += [deal_label(rules.deal)] * (rules.deal != preset.deal)
    return changed + [decks_label(rules.decks)] * (rules.decks != preset.decks)


def rules_name(rules: Rules) -> str:
    return rules.preset if rules == PRESETS[rules.preset] else f"{rules.preset}, house rules"
