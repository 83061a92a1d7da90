"""`/eights tournament`, and the presses on its message."""

from dataclasses import replace

import discord

from bot.handlers import places
from bot.handlers.opening import Asked, usual_terms
from bot.handlers.presses import Press
from bot.handlers.services import Services
from bot.screens.refusals import explain
from bot.store import servers
from bot.store.servers import Server
from bot.tables.refusals import Refused, Why
from bot.tournaments import tournament as steps
from bot.tournaments.tournament import START_MINUTES, TABLE_SIZES, Tournament
from bot.transport.request import Request
from bot.transport.tokens import now

HANDS = 3
TABLE_SIZE = 4
MINUTES = 60  # so that a sign-up whose organiser has gone still starts, or makes way


async def organise(
    services: Services, request: Request, asked: Asked, table_size: int, minutes: int
) -> None:
    """In the channel of an open tournament, it brings that one's message back instead."""
    current = services.tournaments.in_server(request.guild_id)
    if current and current.channel_id == request.channel_id:
        await services.brackets.message(current).reply_with(request)
        await request.tell(explain(Refused(Why.TOURNAMENT_EXISTS)))
        return
    server = await servers.load(services.db, request.guild_id)
    _require_organiser(request, server)
    if table_size not in TABLE_SIZES:
        raise Refused(Why.TABLE_SIZE_OUT_OF_RANGE)
    if minutes not in START_MINUTES:
        raise Refused(Why.START_OUT_OF_RANGE)
    terms = asked.terms(usual_terms(server))
    if asked.hands is None:
        # Rules that cannot be played to a number of hands keep their own length.
        terms = replace(terms, hands=HANDS).with_rules(terms.rules, terms.title)
    for players in range(TABLE_SIZES[0], table_size + 1):
        terms.check(players)
    if places.thread_parent(services, request, "send_messages").id != request.channel_id:
        raise Refused(Why.NO_THREADS_HERE)
    tournament = Tournament(
        *(request.interaction.id, request.guild_id, request.channel_id, request.person.id),
        terms=terms,
        table_size=table_size,
        language=server.language or request.language,
        due_at=now() + 60 * minutes,
    )
    with services.brackets.answering(tournament.id):
        await services.tournaments.open(tournament)
        await services.brackets.message(tournament).reply_with(request)


async def press(services: Services, request: Request, press: Press) -> None:
    registry, person = services.tournaments, request.person
    tournament = registry.get(press.table_id)
    if not tournament or tournament.channel_id != request.channel_id:
        raise Refused(Why.TOURNAMENT_OVER)
    with services.brackets.answering(tournament.id):
        match press.detail:
            case "join":
                await registry.change(tournament.id, lambda t: steps.join(t, person))
            case "leave":
                await registry.change(tournament.id, lambda t: steps.leave(t, person.id))
            case "cancel":
                await registry.change(tournament.id, lambda t: steps.cancel(t, person))
            case "start":
                await registry.start(tournament, person)
            case _:
                raise Refused(Why.UNKNOWN_BUTTON)
        await services.brackets.message(tournament).answer_press(request)


def _require_organiser(request: Request, server: Server) -> None:
    role, member = server.organiser_role, request.interaction.user
    if not role or role == request.guild_id or request.interaction.permissions.manage_guild:
        return
    if not (isinstance(member, discord.Member) and member.get_role(role)):
        raise Refused(Why.NOT_AN_ORGANISER, role=f"<@&{role}>")
