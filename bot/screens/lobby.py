"""The table before the deal: what is unusual about its terms, who is seated, and what to press."""

from collections.abc import Sequence

from bot.engine.rules import Preset
from bot.languages import _, duration, listed
from bot.screens.ids import Action
from bot.screens.layout import (
    BUTTONS_A_ROW,
    FELT,
    Component,
    Layout,
    Style,
    bold,
    button,
    divider,
    panel,
    rows,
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
    house_rules,
    preset_name,
    rules_name,
    stakes,
    turn_time,
)
from bot.screens.words import at, dotted, level_name
from bot.tables.seats import Seat
from bot.tables.terms import Terms
from bot.tables.views import TableView

_USUAL = Terms()


def lobby_screen(view: TableView, pictures: Pictures) -> Layout:
    """The lobby. It names each term once: as a warning if it changed after people joined."""
    terms, earlier = view.terms, view.earlier_terms
    seats = zip(view.seats, names_of(view.seats), strict=True)
    return panel(
        text(f"## {pictures.inline(BACK)} " + _("Crazy Eights"), *_description(view)),
        text(*map(warning, _changes(earlier, terms))),
        divider(),
        text(small(_occupancy(view)), *(_seat_line(view, seat, name) for seat, name in seats)),
        text(*_guests(view), _advice(view)),
        *rows(_buttons(view), BUTTONS_A_ROW),
        colour=FELT,
    )


def _description(view: TableView) -> list[str]:
    """The stakes, the likely time, and the terms that are neither usual nor in a warning."""
    terms, earlier = view.terms, view.earlier_terms
    summary = []
    is_named = bool(terms.title) or terms.rules.preset is not Preset.CLASSIC
    if is_named and not _other_games(earlier, terms):
        summary.append(bold(_game_name(terms)))
    same_length = all(goal(was) == goal(terms) for was in earlier)
    if goal(terms) != goal(_USUAL) and same_length:
        summary.append(goal(terms))
    same_speed = all(was.turn_seconds == terms.turn_seconds for was in earlier)
    if terms.turn_seconds != _USUAL.turn_seconds and same_speed:
        summary.append(turn_time(terms.turn_seconds))
    if all(was.rated == terms.rated for was in earlier):
        summary.append(stakes(rated=view.rated))
    if seconds := terms.likely_seconds(len(view.seats)):
        summary.append(_("about {time}", time=_roughly(seconds)))

    edits = house_rules(terms)
    if not edits:
        # The preset's own line is true only of the rules as they come.
        return [dotted(*summary), small(_(PRESET_WORDS[terms.rules.preset][1]))]
    warned = _changed_rules(earlier, terms)
    return [dotted(*summary), *(f"- {line}" for line in edits if line not in warned)]


def _changes(earlier: Sequence[Terms], terms: Terms) -> list[str]:
    """A line for each way in which the terms differ from those that anyone joined on."""
    lines = []
    if other_games := _other_games(earlier, terms):
        old, new = _game_name(other_games[0]), bold(_game_name(terms))
        lines.append(_("Rules: {old} → {new}", old=old, new=new))
    if changed := _changed_rules(earlier, terms):
        lines.append(_("Changed: {changes}", changes=dotted(*changed)))
    if goals := [goal(was) for was in earlier if goal(was) != goal(terms)]:
        lines.append(_("Length: {old} → {new}", old=goals[0], new=goal(terms)))
    if times := [was.turn_seconds for was in earlier if was.turn_seconds != terms.turn_seconds]:
        old, new = duration(times[0]), duration(terms.turn_seconds)
        lines.append(_("Turn time: {old} → {new}", old=old, new=new))
    if any(was.rated != terms.rated for was in earlier):
        lines.append(f"{stakes(rated=not terms.rated)} → {stakes(rated=terms.rated)}")
    return lines


def _other_games(earlier: Sequence[Terms], terms: Terms) -> list[Terms]:
    """Those of the earlier terms that were for another preset."""
    return [was for was in earlier if was.rules.preset is not terms.rules.preset]


def _changed_rules(earlier: Sequence[Terms], terms: Terms) -> list[str]:
    """The single rules that have changed. Where the whole game has, they are not listed."""
    lines = []
    for was in earlier:
        if was.rules.preset is terms.rules.preset:
            lines += differences(was, terms)
    return list(dict.fromkeys(lines))


def _game_name(terms: Terms) -> str:
    """The preset's name, after any saved one. House rules are left out, since they are listed."""
    game = preset_name(terms.rules.preset)
    if terms.title:
        return f"{rules_name(terms)} ({game})"
    return game


def _occupancy(view: TableView) -> str:
    most = view.terms.most_players
    seats = _("{taken} of {seats} seats", taken=len(view.seats), seats=most)
    if most < view.terms.rules.max_players:
        return dotted(seats, _("There are not enough cards for more."))
    return seats


def _roughly(seconds: float) -> str:
    """A length of time to the nearest five minutes or, from an hour and a half, to the hour."""
    step = 5 * 60
    if seconds >= 90 * 60:
        step = 60 * 60
    return duration(max(1, round(seconds / step)) * step)


def _seat_line(view: TableView, seat: Seat, name: str) -> str:
    parts = [bold(name)]
    if seat.level:
        parts.append(level_name(seat.level))
    if seat.user_id == view.host_id:
        parts.append(_("host"))
    if seat.casual_until and view.terms.rated:
        # NOTE: Beside the name of someone whose result will not count.
        parts.append(_("casual"))
    return dotted(*parts)


def _guests(view: TableView) -> list[str]:
    """Lines that say whether the lobby is locked, and who is invited but has not joined."""
    lines = []
    if view.locked:
        lines.append(small("🔒 " + _("Only those invited can join.")))
    if invited := [at(n) for n in view.invited if n not in view.awaited]:
        lines.append(small(_("Invited: {names}", names=listed(invited))))
    return lines


def _advice(view: TableView) -> str:
    """Whom the deal waits for, a suggestion if the length suits badly, or what to do next."""
    if view.awaited and not _is_full(view):
        awaited = listed([at(user_id) for user_id in sorted(view.awaited)])
        return "⏳ " + _("Waiting for {names} to **Join**. Then I deal.", names=awaited)
    words = words_for(view.terms.scoring)
    if view.terms.slow:
        suggestion = words.slow_advice()
    else:
        suggestion = words.advice(len(view.seats))
    if suggestion:
        return f"💡 {suggestion}"
    if len(view.seats) == 1:
        return small(_("Play the computer now, or wait for friends to press **Join**."))
    if _is_full(view):
        return ""
    return small(_("Press **Join** to play. The host presses **Start**."))


def _is_full(view: TableView) -> bool:
    return len(view.seats) >= view.terms.most_players


def _buttons(view: TableView) -> list[Component]:
    """The lobby's buttons. A host who is alone, and waits for nobody, is offered the computer."""
    # A full lobby keeps Join, which then offers a second table with the same terms.
    seating = [button(_("Join"), Action.JOIN.id(view.id), Style.PRIMARY)]
    if len(view.seats) > 1:
        seating.append(button(_("Start"), Action.START.id(view.id), Style.GO))
    elif not view.awaited:
        alone = Action.START.id(view.id, 0, "computer")
        seating.append(button(_("Play the computer"), alone, Style.GO))
    if not _is_full(view):
        seating.append(button(_("Add computer"), Action.ADD_COMPUTER.id(view.id)))
    return [
        *seating,
        button(_("Options"), Action.OPTIONS.id(view.id)),
        button(_("Rules"), Action.RULES.id(view.id)),
        button(_("Leave"), Action.LEAVE.id(view.id)),
    ]
