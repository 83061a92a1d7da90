"""`/eights tournament`, and the presses on its message."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

import discord

from bot.handlers import places
from bot.handlers.presses import Press
from bot.handlers.services import Services
from bot.handlers.start_options import StartOptions, default_terms
from bot.screens import confirmations
from bot.screens.ids import Action
from bot.screens.layout import notice
from bot.screens.refusals import explain
from bot.store import servers
from bot.store.servers import Server
from bot.tables.refusals import Refused, Why
from bot.tournaments import tournament as steps
from bot.tournaments.tournament import START_MINUTES, TABLE_SIZES, Tournament
from bot.transport.request import Request
from bot.transport.tokens import now

DEFAULT_HANDS = 3
DEFAULT_TABLE_SIZE = 4
# Every sign-up has a deadline, so that one whose organiser has gone still starts or is cancelled.
DEFAULT_MINUTES = 60


async def organise(
    services: Services, request: Request, options: StartOptions, table_size: int, minutes: int
) -> None:
    """Open a tournament for sign-up. If this channel has one, post its message again instead."""
    current = services.tournaments.in_server(request.guild_id)
    if current and current.channel_id == request.channel_id:
        await services.brackets.serving(request, current).message.reply_with(request)
        await request.tell(explain(Refused(Why.TOURNAMENT_EXISTS)))
        return
    server = await servers.load(services.db, request.guild_id)
    _require_organiser(request, server)
    if table_size not in TABLE_SIZES:
        raise Refused(Why.TABLE_SIZE_OUT_OF_RANGE)
    if minutes not in START_MINUTES:
        raise Refused(Why.START_OUT_OF_RANGE)
    terms = options.terms(default_terms(server))
    if options.hands is None:
        # Rules that cannot be played to a number of hands keep their own length.
        terms = replace(terms, hands=DEFAULT_HANDS).with_rules(terms.rules, terms.title)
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
    await services.tournaments.open(tournament)
    await services.brackets.serving(request, tournament).message.reply_with(request)


async def join(services: Services, request: Request, press: Press) -> None:
    async with _pressed(services, request, press) as tournament:
        await services.tournaments.change(tournament.id, lambda t: steps.join(t, request.person))


async def leave(services: Services, request: Request, press: Press) -> None:
    """Leave the sign-up. Once the tournament has started there is no way back, so ask first."""
    user_id, tournament = request.person.id, _find(services, request, press)
    if tournament.bracket:
        tournament.require_entered(user_id)
        confirm = Action.TOURNAMENT.id(tournament.id, detail="withdraw")
        await request.reply(confirmations.leaving_question(confirm))
        return
    async with _pressed(services, request, press):
        await services.tournaments.change(tournament.id, lambda t: steps.leave(t, user_id))


async def withdraw(services: Services, request: Request, press: Press) -> None:
    """Leave a tournament that has started, after being asked."""
    user_id, tournament = request.person.id, _find(services, request, press)
    await services.tournaments.change(tournament.id, lambda t: steps.leave(t, user_id))
    await request.show(notice(confirmations.left()))


async def cancel(services: Services, request: Request, press: Press) -> None:
    async with _pressed(services, request, press) as tournament:
        await services.tournaments.change(tournament.id, lambda t: steps.cancel(t, request.person))


async def start(services: Services, request: Request, press: Press) -> None:
    async with _pressed(services, request, press) as tournament:
        await services.tournaments.start(tournament, request.person)


@asynccontextmanager
async def _pressed(services: Services, request: Request, press: Press) -> AsyncIterator[Tournament]:
    """Yield the pressed tournament, and afterwards answer the press by updating its message."""
    tournament = _find(services, request, press)
    publisher = services.brackets.serving(request, tournament)
    yield tournament
    await publisher.message.answer_press(request)


def _find(services: Services, request: Request, press: Press) -> Tournament:
    tournament = services.tournaments.get(press.table_id)
    if not tournament or tournament.channel_id != request.channel_id:
        raise Refused(Why.TOURNAMENT_OVER)
    return tournament


def _require_organiser(request: Request, server: Server) -> None:
    """Refuse someone who lacks the server's organiser role, if it has one. Managers always may."""
    role, member = server.organiser_role, request.interaction.user
    everyone = request.guild_id  # the id of the @everyone role
    if not role or role == everyone or request.interaction.permissions.manage_guild:
        return
    if not (isinstance(member, discord.Member) and member.get_role(role)):
        raise Refused(Why.NOT_AN_ORGANISER, role=f"<@&{role}>")
