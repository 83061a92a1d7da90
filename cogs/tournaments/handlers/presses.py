"""The buttons on a tournament's message, and on the questions that they lead to."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from bot.languages import _
from bot.routing.opening import new_lobby, open_in_thread
from bot.routing.places import is_manager
from bot.routing.presses import Number, Press
from bot.routing.start_options import default_terms
from bot.screens import confirmations
from bot.screens.layout import notice
from bot.store import servers
from bot.tables.refusals import Refused, Why
from bot.tables.seats import Person
from bot.transport.request import Request
from cogs.tournaments.handlers.services import TournamentServices
from cogs.tournaments.refusals import TournamentWhy
from cogs.tournaments.rules import entries
from cogs.tournaments.rules.tournament import Finish, Tournament
from cogs.tournaments.screens import TournamentAction, questions
from cogs.tournaments.screens.endings import FINISHES
from cogs.tournaments.screens.verdicts import side_table_link


async def join(services: TournamentServices, request: Request, press: Press) -> None:
    async with pressed(services, request, press) as tournament:
        enter = partial(entries.join, person=request.person)
        await services.tournaments.change(tournament.id, enter)


async def join_every_week(services: TournamentServices, request: Request, press: Press) -> None:
    async with pressed(services, request, press) as tournament:
        enter = partial(entries.join_every_week, person=request.person)
        await services.tournaments.change(tournament.id, enter)


async def leave(services: TournamentServices, request: Request, press: Press) -> None:
    """Leave the sign-up. Once the tournament has started there is no way back, so ask first."""
    user_id, tournament = request.person.id, find(services, request, press)
    if tournament.bracket:
        tournament.require_entered(user_id)
        confirm = TournamentAction.TOURNAMENT.id(tournament.id, detail="withdraw")
        await request.reply(confirmations.leaving_question(confirm))
        return
    async with pressed(services, request, press):
        await services.tournaments.change(tournament.id, partial(entries.leave, user_id=user_id))


async def withdraw(services: TournamentServices, request: Request, press: Press) -> None:
    """Leave a tournament that has started, after being asked."""
    user_id, tournament = request.person.id, find(services, request, press)
    await services.tournaments.change(tournament.id, partial(entries.leave, user_id=user_id))
    await request.show(notice(confirmations.left()))


async def start(services: TournamentServices, request: Request, press: Press) -> None:
    async with pressed(services, request, press) as tournament:
        await services.tournaments.start(tournament, official(request))


async def cancel(services: TournamentServices, request: Request, press: Press) -> None:
    """Ask whether the tournament should really be cancelled."""
    tournament = find(services, request, press)
    entries.require_cancel(tournament, official(request))
    await request.reply(questions.cancel_question(tournament))


async def confirm_cancel(services: TournamentServices, request: Request, press: Press) -> None:
    await _cancel(services, request, press, Finish.CANCELLED)


async def skip_week(services: TournamentServices, request: Request, press: Press) -> None:
    await _cancel(services, request, press, Finish.SKIPPED)


async def keep(services: TournamentServices, request: Request, press: Press) -> None:
    find(services, request, press)
    await request.show(notice(questions.kept()))


async def ask_whom_to_remove(services: TournamentServices, request: Request, press: Press) -> None:
    tournament = find(services, request, press)
    entries.require_control_of_sign_up(tournament, official(request))
    await request.reply(questions.removal_screen(tournament))


async def remove(
    services: TournamentServices, request: Request, press: Press, user_id: Number
) -> None:
    tournament = find(services, request, press)
    take_off = partial(entries.remove, person=official(request), user_id=user_id)
    await services.tournaments.change(tournament.id, take_off)
    await request.show(notice(questions.removed(tournament, user_id)))


async def kick(services: TournamentServices, request: Request, user_id: int) -> bool:
    """Answer `/eights kick`, unless the channel has no tournament or its table is meant."""
    tournament = services.tournaments.in_channel(request.guild_id, request.channel_id)
    if not tournament:
        return False
    if tournament.seed_of(user_id) is None:
        if services.tables.in_channel(request.channel_id):
            return False
        raise Refused(TournamentWhy.NOT_ON_THE_SHEET)
    take_off = partial(entries.remove, person=official(request), user_id=user_id)
    await services.tournaments.change(tournament.id, take_off)
    await request.tell(questions.removed(tournament, user_id))
    return True


async def side_table(services: TournamentServices, request: Request, press: Press) -> None:
    """Send someone who is out to the side table that is waiting for players, or open one."""
    tournament = services.tournaments.get(press.subject_id)
    if not tournament or tournament.guild_id != request.guild_id:
        raise Refused(Why.GAME_OVER)
    publisher = services.brackets.of(tournament)
    waiting = services.tables.get(publisher.side_table_id)
    if waiting and not waiting.table.match and not waiting.table.ending:
        await request.tell(side_table_link(waiting.table.channel_id))
        return
    server = await servers.load(services.db, request.guild_id)
    table = new_lobby(request, server, default_terms(server), [])
    await open_in_thread(services, request, table)
    publisher.side_table_id = table.id


async def _cancel(
    services: TournamentServices, request: Request, press: Press, finish: Finish
) -> None:
    end = partial(entries.cancel, person=official(request), finish=finish)
    await services.tournaments.change(find(services, request, press).id, end)
    await request.show(notice(_(FINISHES[finish])))


def official(request: Request) -> Person:
    """Return whoever pressed. In running a tournament, a manager counts as a moderator."""
    person = request.person
    return Person(person.id, person.name, person.moderator or is_manager(request))


@asynccontextmanager
async def pressed(
    services: TournamentServices, request: Request, press: Press
) -> AsyncIterator[Tournament]:
    """Yield the pressed tournament, and afterwards answer the press by updating its message."""
    tournament = find(services, request, press)
    publisher = services.brackets.serving(request, tournament)
    yield tournament
    await publisher.message.answer_press(request)


def find(services: TournamentServices, request: Request, press: Press) -> Tournament:
    tournament = services.tournaments.get(press.subject_id)
    if not tournament or tournament.channel_id != request.channel_id:
        raise Refused(TournamentWhy.TOURNAMENT_OVER)
    return tournament
