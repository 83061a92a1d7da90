"""A manager's page for game nights, and the choice of a time zone."""

from collections.abc import Sequence

from babel.dates import format_time

from bot.languages import _, current_language
from bot.screens.ids import Action
from bot.screens.layout import (
    FELT,
    MENU_SIZE,
    Component,
    Form,
    Layout,
    beside,
    bold,
    button,
    form,
    menu,
    option,
    panel,
    role_menu,
    row,
    small,
    text,
    warning,
)
from bot.screens.server_settings import back
from bot.screens.words import dotted
from bot.store.servers import Server
from cogs.tournaments.refusals import TournamentWhy
from cogs.tournaments.rules import zones
from cogs.tournaments.rules.schedule import local_time
from cogs.tournaments.screens import TournamentAction

_LONGEST_SEARCH = 50


def nights_screen(server: Server, now: float, warnings: Sequence[str]) -> Layout:
    zone = _("Not chosen yet")
    if server.time_zone:
        zone = zone_words(server.time_zone, now)
    ping_about = _(
        "Pinged when someone opens a sign-up or a public lobby, and three hours before a "
        "tournament. At most once in 30 minutes."
    )
    return panel(
        text("### " + _("Game nights"), small(_("Changes are saved at once."))),
        text(*map(warning, warnings)),
        beside(
            text(bold(_("Time zone")), zone), button(_("Change"), TournamentAction.TIME_ZONE.id())
        ),
        _champion_switch(on=server.gives_champion_role),
        text(bold(_("Role to tell about games")), small(ping_about)),
        role_menu(TournamentAction.NIGHTS.id(detail="ping"), _("No role"), server.ping_role),
        back(),
        colour=FELT,
    )


def _champion_switch(*, on: bool) -> Component | None:
    about = _("I make a role with no permissions, and move it to each new champion.")
    state = _("Off")
    switch = button(_("Switch on"), TournamentAction.NIGHTS.id(detail="champion 1"))
    if on:
        state = _("On")
        switch = button(_("Switch off"), TournamentAction.NIGHTS.id(detail="champion 0"))
    return beside(text(bold(_("Champion's role")), state, small(about)), switch)


def champion_role_name() -> str:
    # NOTE: The name of the role that a tournament's winner is given.
    return _("Champion")


def zone_question(found: list[str] | None, now: float) -> Layout:
    """Ask for the server's time zone. `found` has the results of a search, if there was one."""
    about = _("Sign-ups that have a time of day keep it, in the new zone.")
    not_found = warning(_(TournamentWhy.UNKNOWN_ZONE.value)) if found == [] else None
    offered = (found or zones.COMMON)[:MENU_SIZE]
    options = [option(zone_words(zone, now), zone) for zone in offered]
    placeholder = _("Pick one of the places found") if found else _("Pick a city")
    return panel(
        text("### " + _("Which time zone is this server in?"), about, not_found),
        menu(TournamentAction.TIME_ZONE.id(detail="pick"), placeholder, options),
        row(
            button(_("Another city"), TournamentAction.TIME_ZONE.id(detail="ask")),
            button(_("Back"), TournamentAction.NIGHTS.id()),
        ),
        colour=FELT,
    )


def search_form() -> Form:
    custom_id = TournamentAction.TIME_ZONE.id(detail="search")
    return form(custom_id, _("Time zone"), _("Your city or country"), _LONGEST_SEARCH)


def zone_words(zone: str, now: float) -> str:
    """Name a zone by its city and the time there, which is how people can tell that it's theirs."""
    clock = format_time(local_time(now, zone).time(), "short", locale=current_language())
    return dotted(zones.city_of(zone), clock)


def zone_saved(zone: str) -> str:
    return _(
        "This server's time zone is that of {city}. A manager can change it in `/eights settings`.",
        city=zones.city_of(zone),
    )


def role_is_silent(role: str) -> str:
    return _(
        "My pings will not notify {role} until its settings allow anyone to mention it.", role=role
    )


def no_events() -> str:
    return _("With **Create Events**, I would also list sign-ups in this server's Events.")


def nights_button() -> Component:
    return button(_("Game nights"), TournamentAction.NIGHTS.id())


def organisers_menu(server: Server) -> list[Component | None]:
    about = small(_("A role that may organise tournaments. With none, anyone may."))
    return [
        text(bold(_("Organisers")), about),
        role_menu(Action.SERVER.id(detail="organisers"), _("Anyone"), server.organiser_role),
    ]


def forgotten_but_for_role() -> str:
    return _(
        "Your id and name are erased, but I couldn't take back your champion's role. "
        "Ask a moderator to remove it."
    )
