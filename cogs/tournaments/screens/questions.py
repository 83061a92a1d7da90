"""What is asked in private: an edit, whether to cancel, and whom to remove."""

from bot.languages import _
from bot.screens.layout import (
    MENU_SIZE,
    Form,
    Layout,
    Style,
    form_of,
    menu,
    option,
    panel,
    radio_buttons,
    row,
    text,
    text_field,
)
from bot.screens.names import plain, visible
from bot.screens.words import at
from cogs.tournaments.rules.tournament import LONGEST_NAME, Tournament
from cogs.tournaments.rules.zones import city_of
from cogs.tournaments.screens import TournamentAction
from cogs.tournaments.screens.words import tournament_button

_LONGEST_DAY_OR_TIME = 40


def edit_form(tournament: Tournament, day: str, clock: str, zone: str) -> Form:
    fields = [
        text_field("name", _("Name"), LONGEST_NAME, tournament.name or _("Tournament")),
        text_field("day", _("Day"), _LONGEST_DAY_OR_TIME, day),
        text_field("time", _("Time ({city})", city=city_of(zone)), _LONGEST_DAY_OR_TIME, clock),
    ]
    if tournament.weekly:
        weeks = option(_("This week only"), "this", chosen=True), option(_("Every week"), "every")
        fields.append(radio_buttons("weeks", _("Change it for"), weeks))
    custom_id = TournamentAction.TOURNAMENT.id(tournament.id, 0, "edited")
    return form_of(custom_id, _("Edit the tournament"), fields)


def cancel_question(tournament: Tournament) -> Layout:
    lines = ["### " + _("Cancel the tournament?")]
    if tournament.bracket:
        lines.append(_("Its tables stop at once, and nobody wins it."))
    else:
        lines.append(_("The sign-up closes, and its list of players is lost."))
    skip = None
    if tournament.weekly:
        lines.append(_("That stops the weekly night too, unless you only skip this week."))
        skip = tournament_button(tournament.id, _("Skip this week"), "skip")
    confirm = tournament_button(tournament.id, _("Cancel tournament"), "call-off", Style.DANGER)
    keep = tournament_button(tournament.id, _("Keep it"), "keep")
    return panel(text(*lines), row(confirm, keep), row(skip))


def kept() -> str:
    return _("The tournament goes ahead.")


def removal_screen(tournament: Tournament) -> Layout:
    """List the entrants, in as many menus as they need.

    Discord's own menu of people would not offer an entrant who has left the server.
    """
    choices = [
        option(f"{number}. {visible(entrant.name)}", entrant.user_id)
        for number, entrant in enumerate(tournament.entrants, 1)
    ]
    menus = []
    for first in range(0, len(choices), MENU_SIZE):
        some = choices[first:][:MENU_SIZE]
        custom_id = TournamentAction.TOURNAMENT.id(tournament.id, first, "remove")
        placeholder = _("Players {first} to {last}", first=first + 1, last=first + len(some))
        menus.append(menu(custom_id, placeholder, some))
    about = _("Whoever you pick is taken off the sign-up, and can't join it again.")
    return panel(text("### " + _("Remove someone"), about), *menus)


def removed(before: Tournament, user_id: int) -> str:
    """Say who has been removed. Someone who had already left is no longer known by name."""
    name, seed = at(user_id), before.seed_of(user_id)
    if seed is not None:
        name = plain(before.entrants[seed].name)
    return _("{name} is off the sign-up.", name=name)
