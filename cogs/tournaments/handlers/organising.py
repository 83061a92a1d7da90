"""`/eights tournament`: what its options ask for, and opening the sign-up."""

import asyncio
from dataclasses import dataclass, replace

import discord

from bot.languages import listed
from bot.routing import places
from bot.routing.start_options import StartOptions, default_terms
from bot.screens.layout import notice
from bot.screens.names import visible
from bot.screens.words import at_role, message_link
from bot.store import servers
from bot.store.servers import Server
from bot.tables.refusals import Refused, Why
from bot.tables.terms import Terms
from bot.transport.request import Request
from bot.transport.tokens import now
from cogs.tournaments.handlers.services import TournamentServices
from cogs.tournaments.refusals import TournamentWhy
from cogs.tournaments.registry import MOST_IN_A_SERVER, NoRoom
from cogs.tournaments.rules import timing, zones
from cogs.tournaments.rules.schedule import Schedule, local_time
from cogs.tournaments.rules.swiss import ROUNDS
from cogs.tournaments.rules.tournament import (
    LONGEST_NAME,
    START_MINUTES,
    TABLE_SIZES,
    SystemName,
    Tournament,
)
from cogs.tournaments.rules.typed_start import TIMESTAMP, read_start
from cogs.tournaments.screens.settings import zone_saved
from cogs.tournaments.screens.words import name_of

DEFAULT_HANDS = 3
DEFAULT_TABLE_SIZE = 4
# Every sign-up has a deadline, so that one whose organiser has gone still starts or is cancelled.
DEFAULT_MINUTES = 60


@dataclass(frozen=True, slots=True)
class TournamentOptions:
    """What an organiser typed. An option that was left out is None."""

    table: StartOptions
    table_size: int
    minutes: int | None
    system_name: SystemName
    rounds: int | None
    name: str | None
    day: str | None
    time: str | None
    weekly: bool
    time_zone: str | None
    locale: str  # Discord's, which says how the organiser writes dates and times

    @property
    def by_the_clock(self) -> bool:
        return self.day is not None or self.time is not None

    def check(self) -> None:
        """Refuse whatever is wrong in any server and time zone."""
        if self.table_size not in TABLE_SIZES:
            raise Refused(TournamentWhy.TABLE_SIZE_OUT_OF_RANGE)
        if self.rounds is not None and self.system_name is not SystemName.SWISS:
            raise Refused(TournamentWhy.ROUNDS_NEED_SWISS)
        if self.rounds is not None and self.rounds not in ROUNDS:
            raise Refused(TournamentWhy.ROUNDS_OUT_OF_RANGE)
        if self.name is not None:
            checked_name(self.name)
        if self.minutes is not None and self.minutes not in START_MINUTES:
            raise Refused(TournamentWhy.START_OUT_OF_RANGE)
        if self.by_the_clock and self.minutes is not None:
            raise Refused(TournamentWhy.TWO_STARTS)

    def terms(self, defaults: Terms) -> Terms:
        """Return the terms of its tables, or refuse if they do not suit every size of table."""
        terms = self.table.terms(defaults)
        if self.table.hands is None:
            # Rules that cannot be played to a number of hands keep their own length.
            terms = replace(terms, hands=DEFAULT_HANDS).with_rules(terms.rules, terms.title)
        largest = self.table_size
        if self.system_name is SystemName.SWISS:
            largest = max(largest, 3)  # a table of three is what saves someone a second bye
        terms.check(largest)
        return terms

    def zone(self, now: float) -> str | None:
        """Return the time zone that was given, if one was, or refuse if it is not clear which."""
        if self.time_zone is None:
            return None
        if zone := zones.certain(self.time_zone, now):
            return zone
        if cities := [zones.city_of(zone) for zone in zones.search(self.time_zone, now)[:3]]:
            raise Refused(TournamentWhy.UNCERTAIN_ZONE, cities=listed(cities, "or"))
        raise Refused(TournamentWhy.UNKNOWN_ZONE)

    def start(
        self, given: str | None, server_zone: str | None, now: float
    ) -> tuple[float, Schedule | None]:
        """Return when it starts, and its schedule if that depends on a zone, such as `given`."""
        due_at, zone = now + 60 * (self.minutes or DEFAULT_MINUTES), given or server_zone
        if not self.by_the_clock and not self.weekly:
            return due_at, None
        is_a_moment = bool(TIMESTAMP.search(f"{self.day} {self.time}"))
        if not zone and (self.weekly or not is_a_moment):
            self._refuse_for_want_of_zone(now)
        zone = zone or "UTC"
        schedule = Schedule(local_time(due_at, zone), zone)
        if self.by_the_clock:
            schedule = read_start(self.day, self.time, zone, self.locale, now)
            due_at = schedule.starts_at
        own_zone = is_a_moment or bool(given and server_zone)
        return due_at, replace(schedule, weekly=self.weekly, own_zone=own_zone)

    def _refuse_for_want_of_zone(self, now: float) -> None:
        """Ask for a zone, unless the day or time would be wrong in any."""
        try:
            if self.by_the_clock:
                read_start(self.day, self.time, "UTC", self.locale, now)
        except Refused as refused:
            if refused.why is not TournamentWhy.TIME_HAS_PASSED:
                raise
        raise Refused(TournamentWhy.ZONE_NEEDED)


def checked_name(typed: str) -> str:
    """Return the part of a tournament's name that can be seen. Refuse it if empty or too long."""
    name = visible(typed)
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refused(Why.NAME_NEEDED, most=LONGEST_NAME)
    return name


async def organise(
    services: TournamentServices, request: Request, options: TournamentOptions
) -> None:
    """Open a tournament for sign-up, or link to those that are in its way.

    One in this channel is also posted again, in case its message has been deleted.
    """
    try:
        await _open(services, request, options)
    except NoRoom as no_room:
        first = no_room.in_the_way[0]
        if first.channel_id != request.channel_id:
            links = listed([_link(services, each) for each in no_room.in_the_way])
            raise Refused(
                TournamentWhy.TOO_MANY_TOURNAMENTS, most=MOST_IN_A_SERVER, links=links
            ) from None
        await services.brackets.serving(request, first).message.reply_with(request)
        raise Refused(TournamentWhy.TOURNAMENT_EXISTS, link=_link(services, first)) from None


def require_organiser(request: Request, server: Server) -> None:
    """Refuse someone who lacks the server's organiser role, if it has one. Managers always may."""
    role, member = server.organiser_role, request.interaction.user
    everyone = request.guild_id  # the id of the @everyone role
    if not role or role == everyone or request.interaction.permissions.manage_guild:
        return
    if not (isinstance(member, discord.Member) and member.get_role(role)):
        raise Refused(TournamentWhy.NOT_AN_ORGANISER, role=at_role(role))


async def _open(services: TournamentServices, request: Request, options: TournamentOptions) -> None:
    places.require_server(request)
    services.tournaments.require_room(request.guild_id, request.channel_id)
    server = await servers.load(services.db, request.guild_id)
    require_organiser(request, server)
    options.check()
    terms = options.terms(default_terms(server))
    if places.thread_parent(services, request, "send_messages").id != request.channel_id:
        raise Refused(Why.NO_THREADS_HERE)
    zone = await asyncio.to_thread(options.zone, now())
    opened_at = now()
    due_at, schedule = options.start(zone, server.time_zone, opened_at)
    tournament = Tournament(
        id=request.interaction.id,
        guild_id=request.guild_id,
        channel_id=request.channel_id,
        organiser_id=request.person.id,
        organiser_name=request.person.name,
        terms=terms,
        table_size=options.table_size,
        language=server.language or request.language,
        due_at=due_at,
        name=visible(options.name or ""),
        system_name=options.system_name,
        rounds=options.rounds,
        schedule=schedule,
    )
    tournament = timing.starting_at(tournament, due_at, opened_at)
    await services.tournaments.open(tournament)
    first_zone = None if server.time_zone else zone
    if first_zone:
        await servers.choose(services.db, request.guild_id, "time_zone", first_zone)
    publisher = services.brackets.serving(request, tournament)
    publisher.announce_sign_up()
    await publisher.message.reply_with(request)
    if first_zone:
        await request.reply(notice(zone_saved(first_zone)))


def _link(services: TournamentServices, tournament: Tournament) -> str:
    message_id = services.brackets.of(tournament).message.message_id
    address = message_link(tournament.guild_id, tournament.channel_id, message_id)
    return f"**{name_of(tournament)}** ({address})"
