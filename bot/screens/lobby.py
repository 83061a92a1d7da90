"""The table before the deal."""

from bot.engine.rules import PRESETS
from bot.languages import _, duration, listed
from bot.screens.ids import Action
from bot.screens.layout import (
    FELT,
    Layout,
    Style,
    button,
    panel,
    row,
    small,
    text,
    warning,
)
from bot.screens.names import names_of
from bot.screens.pictures import BACK, Pictures
from bot.screens.scorings import words_for
from bot.screens.terms import (
    PRESET_WORDS,
    differences,
    goal,
    preset_name,
    rules_name,
    stakes,
    turn_time,
)
from bot.screens.words import at, dotted, level_name
from bot.tables.seats import Seat
from bot.tables.terms import Terms
from bot.tables.views import TableView


def lobby_screen(view: TableView, pictures: Pictures) -> Layout:
    terms, players, preset = view.terms, len(view.seats), view.terms.rules.preset
    house_rules = differences(Terms(PRESETS[preset]), terms)
    name = rules_name(terms) if terms.title else preset_name(preset)
    seats = zip(view.seats, names_of(view.seats), strict=True)
    return panel(
        text(
            f"## {pictures.inline(BACK)} " + _("Crazy Eights"),
            dotted(f"**{name}**", goal(terms)),
            small(dotted(turn_time(terms.turn_seconds), stakes(rated=view.rated))),
            None if house_rules else small(_(PRESET_WORDS[preset][1])),
            *(f"- {line}" for line in house_rules),
        ),
        text(*map(warning, _changes(view.earlier_terms, terms) if view.earlier_terms else ())),
        text(
            small(
                dotted(
                    _("{taken} of {seats} seats", taken=players, seats=terms.most_players),
                    _("about {time}", time=_roughly(terms.likely_seconds(players))),
                )
            ),
            *(_seat_line(view, seat, name) for seat, name in seats),
        ),
        text(*_guests(view), _advice(terms, players)),
        row(
            button(_("Join"), Action.JOIN.id(view.id), Style.PRIMARY),
            button(_("Leave"), Action.LEAVE.id(view.id)),
            button(_("Start"), Action.START.id(view.id), Style.GO),
        ),
        row(
            button(_("Add computer"), Action.ADD_COMPUTER.id(view.id)),
            button(_("Options"), Action.OPTIONS.id(view.id)),
            button(_("Rules"), Action.RULES.id(view.id)),
        ),
        colour=FELT,
    )


def _changes(was: Terms, terms: Terms) -> list[str]:
    """For those who joined before the host changed something."""
    lines = []
    if was.rules.preset is not terms.rules.preset or terms.title not in ("", was.title):
        lines.append(_("Rules: {old} → {new}", old=rules_name(was), new=rules_name(terms)))
    elif changed := differences(was, terms):
        lines.append(
            _("Changed: {changes}", changes=dotted(*changed[:4], "…" * (len(changed) > 4)))
        )
    if goal(was) != goal(terms):
        lines.append(_("Length: {old} → {new}", old=goal(was), new=goal(terms)))
    if was.turn_seconds != terms.turn_seconds:
        old, new = duration(was.turn_seconds), duration(terms.turn_seconds)
        lines.append(_("Turn time: {old} → {new}", old=old, new=new))
    if was.rated != terms.rated:
        lines.append(f"{stakes(rated=was.rated)} → {stakes(rated=terms.rated)}")
    return lines


def _roughly(seconds: float) -> str:
    step = 300 if seconds < 5400 else 3600
    return duration(max(1, round(seconds / step)) * step)


def _seat_line(view: TableView, seat: Seat, name: str) -> str:
    parts = [f"**{name}**"]
    if seat.level:
        parts.append(level_name(seat.level))
    if seat.user_id == view.host_id:
        parts.append(_("host"))
    if seat.casual_until and view.terms.rated:
        # NOTE: Beside the name of someone whose result will not count.
        parts.append(_("casual"))
    return dotted(*parts)


def _guests(view: TableView) -> list[str]:
    lines = [small("🔒 " + _("Only those invited can join."))] * view.locked
    if view.invited:
        lines.append(small(_("Invited: {names}", names=listed([at(n) for n in view.invited]))))
    return lines


def _advice(terms: Terms, players: int) -> str:
    if advice := words_for(terms.scoring).advice(players):
        return f"💡 {advice}"
    return small(_("Press **Join** to play. The host presses **Start**."))
