"""`Edit` on a sign-up: its form, and what the answers mean."""

from dataclasses import replace
from typing import Literal

from babel.dates import format_date

from bot.languages import _, current_language
from bot.routing.presses import Press
from bot.store import servers
from bot.transport.request import Request
from bot.transport.tokens import now
from cogs.tournaments.handlers.organising import checked_name
from cogs.tournaments.handlers.presses import find, official, pressed
from cogs.tournaments.handlers.services import TournamentServices
from cogs.tournaments.rules import entries, timing
from cogs.tournaments.rules.schedule import WEEK, Schedule, local_time
from cogs.tournaments.rules.tournament import Tournament
from cogs.tournaments.rules.typed_start import TIMESTAMP, read_dates, read_start, spelled
from cogs.tournaments.screens.questions import edit_form

# The name, day and time, and for a weekly night which weeks they are for.
Answers = tuple[str, str, str] | tuple[str, str, str, Literal["this", "every"]]


async def ask(services: TournamentServices, request: Request, press: Press) -> None:
    tournament = find(services, request, press)
    entries.require_control_of_sign_up(tournament, official(request))
    start = await _present_start(services, tournament)
    day, clock = _in_words(start, request.interaction.locale.value)
    await request.ask(edit_form(tournament, day, clock, start.zone))


async def edit(
    services: TournamentServices, request: Request, press: Press, answers: Answers
) -> None:
    name, day, clock = checked_name(answers[0]), answers[1], answers[2]
    if name == _("Tournament"):
        name = ""  # the form shows that word when there is no name
    async with pressed(services, request, press) as tournament:
        present = await _present_start(services, tournament)

        def change(current: Tournament) -> Tournament:
            entries.require_control_of_sign_up(current, official(request))
            start = _new_start(present, day, clock, request.interaction.locale.value)
            return timing.edited(current, name, start, now(), every_week="every" in answers[3:])

        await services.tournaments.change(tournament.id, change)


async def _present_start(services: TournamentServices, tournament: Tournament) -> Schedule:
    """Return the start in the tournament's time zone, or else in the server's, or else in UTC."""
    server = await servers.load(services.db, tournament.guild_id)
    zone = tournament.schedule.zone if tournament.schedule else server.time_zone or "UTC"
    return Schedule(local_time(tournament.due_at or 0, zone), zone)


def _in_words(start: Schedule, locale: str) -> tuple[str, str]:
    weekday = format_date(start.local, "cccc", current_language())
    return weekday.capitalize(), spelled(start.local.time(), locale)


def _new_start(present: Schedule, day: str, clock: str, locale: str) -> Schedule | None:
    """Read the form's day and time, or return None if they were left as they were.

    A weekday means the one nearest to the present start. So when next Friday's sheet has just
    opened, "Saturday" puts it off by a day, and does not bring it forward to tomorrow.
    """
    if (day, clock) == _in_words(present, locale):
        return None
    start = read_start(day, clock, present.zone, locale, now())
    today = local_time(now(), present.zone).date()
    if TIMESTAMP.search(day + clock) or len(read_dates(day, today, locale)) == 1:
        return start
    weeks = max(round((present.local - start.local) / WEEK), 0)
    return replace(start, local=start.local + weeks * WEEK)
