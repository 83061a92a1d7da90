"""`/eights tournament`, which opens a sign-up."""

from asyncio import to_thread

import discord

from bot.languages import listed
from bot.routing import places
from bot.routing.start_options import default_terms
from bot.screens.layout import notice
from bot.screens.names import visible
from bot.screens.words import at_role, message_link
from bot.store import servers
from bot.store.servers import Server
from bot.tables.refusals import Refused, Why
from bot.transport.request import Request
from bot.transport.tokens import now
from cogs.tournaments.handlers.options import TournamentOptions
from cogs.tournaments.handlers.services import TournamentServices
from cogs.tournaments.refusals import TournamentWhy
from cogs.tournaments.registry import MOST_IN_A_SERVER, NoRoom
from cogs.tournaments.rules import timing
from cogs.tournaments.rules.tournament import Tournament
from cogs.tournaments.screens.settings import zone_saved
from cogs.tournaments.screens.words import name_of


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
    zone = await to_thread(options.zone, now())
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
