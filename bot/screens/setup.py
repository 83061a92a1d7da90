"""The menus that change terms: the host's, for one table, and a manager's, for the server."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.engine.rules import PRESETS, Preset
from bot.players.levels import Level
from bot.screens.ids import Action, understood
from bot.screens.layout import (
    FELT,
    Component,
    Layout,
    Style,
    button,
    menu,
    option,
    panel,
    row,
    small,
    text,
)
from bot.screens.options import (
    PRESET_BLURBS,
    SWITCHES,
    deal_label,
    decks_label,
    switched_on,
    with_switches,
)
from bot.screens.words import duration
from bot.tables.terms import MAX_TURN_SECONDS, MIN_TURN_SECONDS, Terms
from bot.tables.views import TableView

TARGETS = (0, 50, 100, 150, 200, 250, 300, 400, 500, 750, 1000, 2000, 5000)
TURN_TIMES = (30, 45, 60, 90, 120, 300, 600, 1800, 3600, 4 * 3600, 12 * 3600, 24 * 3600)
_DEALS = {"auto": None, "5": 5, "7": 7, "8": 8}
_DECKS = {"auto": None, "1": 1, "2": 2}
_UNITS = {"s": 1, "min": 60, "h": 3600}
_HINTS = "hints"


def options_screen(view: TableView, note: str = "") -> Layout:
    computers = [option(f"Add a computer: {level}", f"add {level}") for level in Level] + [
        option(f"Remove {seat.name} ({seat.level})", f"remove {seat.name}")
        for seat in view.seats
        if seat.level
    ]
    return panel(
        text("### Table options", _warning(note) or small("Changes show in the lobby at once.")),
        *_menus(view.terms, Action.AMEND, view.id),
        menu(Action.COMPUTERS.id(view.id), "Add or remove a computer", computers),
        colour=FELT,
    )


def settings_screen(terms: Terms, season: int, note: str = "") -> Layout:
    saved = small("New tables start from these. Changes are saved at once.")
    return panel(
        text("### Server settings", _warning(note) or saved),
        *_menus(terms, Action.DEFAULTS, 0),
        row(button(f"Start season {season + 1}", Action.SEASON.id(0, season, "ask"))),
        colour=FELT,
    )


def new_season_question(season: int) -> Layout:
    return panel(
        text(
            f"### Start season {season + 1}?",
            f"Ratings and totals start afresh. Season {season} stays on `/eights leaderboard`.",
        ),
        row(
            button("Start new season", Action.SEASON.id(0, season, "yes"), Style.DANGER),
            button("Cancel", Action.SEASON.id(0, season, "no")),
        ),
    )


def season_begun(season: int) -> str:
    return f"Season {season} has begun. Good luck!"


def turn_times(typed: str) -> list[tuple[str, int]]:
    """Suggestions for `turn-time`, so that nobody has to work out an hour in seconds."""
    usual = [(duration(seconds), seconds) for seconds in TURN_TIMES]
    if not typed.isdecimal() or len(typed) > 5:
        return usual
    readings = ((f"{int(typed)} {unit}", int(typed) * size) for unit, size in _UNITS.items())
    return [r for r in readings if MIN_TURN_SECONDS <= r[1] <= MAX_TURN_SECONDS] or usual


def chosen_terms(terms: Terms, which: str, values: Sequence[str]) -> Terms:
    """The terms after a choice in one of the menus."""
    rules = terms.rules
    with understood():
        if which == "switches":
            return replace(terms, rules=with_switches(rules, values), hints=_HINTS in values)
        [value] = values
        return {
            "preset": lambda: replace(terms, rules=PRESETS[Preset(value)]),
            "target": lambda: replace(terms, target=int(value)),
            "turn": lambda: replace(terms, turn_seconds=int(value)),
            "deal": lambda: replace(terms, rules=replace(rules, deal=_DEALS[value])),
            "decks": lambda: replace(terms, rules=replace(rules, decks=_DECKS[value])),
        }[which]()


def _warning(note: str) -> str:
    return note and f"⚠️ {note}"


def _menus(terms: Terms, action: Action, table_id: int) -> list[Component | None]:
    def single(which: str, choices: Iterable[tuple[str, object, bool]]) -> Component | None:
        options = (option(label, value, chosen=chosen) for label, value, chosen in choices)
        return menu(action.id(table_id, 0, which), which.capitalize(), options)

    rules, on = terms.rules, switched_on(terms.rules)
    presets = (
        option(f"Rules: {preset}", preset, chosen=preset is rules.preset, about=blurb)
        for preset, blurb in PRESET_BLURBS.items()
    )
    switches = [
        *(option(s.label, name, chosen=name in on, about=s.about) for name, s in SWITCHES.items()),
        option("Hints", _HINTS, chosen=terms.hints, about="A button that suggests a move."),
    ]
    targets = sorted({*TARGETS, terms.target})
    times = sorted({*TURN_TIMES, terms.turn_seconds})
    return [
        menu(action.id(table_id, 0, "preset"), "Rules", presets),
        menu(action.id(table_id, 0, "switches"), "House rules", switches, several=True),
        single(
            "target",
            ((f"Play to {n:,}" if n else "Play one hand", n, n == terms.target) for n in targets),
        ),
        single("turn", ((f"{duration(n)} a turn", n, n == terms.turn_seconds) for n in times)),
        single("deal", ((deal_label(n), key, n == rules.deal) for key, n in _DEALS.items())),
        single("decks", ((decks_label(n), key, n == rules.decks) for key, n in _DECKS.items())),
    ]
