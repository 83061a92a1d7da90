"""A rematch: a new table with the terms and the players of a finished match."""

from dataclasses import replace

from bot.players.levels import Level
from bot.routing.feature import Services
from bot.routing.opening import new_lobby, open_in_thread
from bot.routing.presses import Press
from bot.routing.start_options import saved_rules
from bot.screens import confirmations
from bot.store import history, servers
from bot.store.servers import Server
from bot.tables import lobby, seating
from bot.tables.refusals import Refused, Why
from bot.tables.snapshot import load_terms
from bot.tables.table import Table
from bot.transport.request import Request
from cogs.play import opening
from cogs.play.refusals import PlayWhy

DETAIL = "rematch"  # of a `New table` button that opens a rematch


async def in_this_channel(services: Services, request: Request, press: Press) -> None:
    """Open the rematch, or join it if it is open. If the channel is taken, offer a thread."""
    server = await servers.load(services.db, request.guild_id)
    table = await _new_table(services, request, server, press.subject_id)
    if await _try_to_join(services, request, press.subject_id):
        return
    if await opening.try_to_open(services, request, server, table):
        return
    # The table in the way may be this very rematch, opened by someone else a moment ago.
    if not await _try_to_join(services, request, press.subject_id):
        await opening.offer_thread(services, request, press.subject_id, DETAIL)


async def in_thread(services: Services, request: Request, press: Press) -> None:
    """Open the rematch in a thread, or join it if it is open."""
    server = await servers.load(services.db, request.guild_id)
    table = await _new_table(services, request, server, press.subject_id)
    if not await _try_to_join(services, request, press.subject_id):
        await open_in_thread(services, request, table)


async def _try_to_join(services: Services, request: Request, match_id: int) -> bool:
    """Seat the person at the match's rematch. Returns False if none is open."""
    for live in services.tables:
        if live.table.rematch_of == match_id and not live.table.ending:
            break
    else:
        return False
    if not live.table.find(request.person.id):
        await live.change(lambda table: seating.join(table, request.person))
    if live.table.channel_id == request.channel_id:
        await services.publishers.attending(request, live).hand(request.person.id).open(request)
    else:
        await request.tell(confirmations.your_thread(live.table.channel_id))
    return True


async def _new_table(services: Services, request: Request, server: Server, match_id: int) -> Table:
    """The rematch's table, not saved yet, which waits for everyone who stayed to the end.

    Someone who played only computers has nobody to wait for, so their cards are dealt at once.
    """
    match = await history.find_match(services.db, request.guild_id, match_id)
    if not match:
        raise Refused(Why.GAME_OVER)
    people = {placing.user_id for placing in match.placings if placing.user_id}
    if request.person.id not in people:
        raise Refused(PlayWhy.NOT_THEIR_MATCH)
    computers = [Level(placing.level) for placing in match.placings if placing.level]
    terms = load_terms(match.terms).truly_named(await saved_rules(services.db, request.guild_id))
    table = new_lobby(request, server, terms, computers)
    table = replace(table, rematch_of=match_id)
    if len(people) == 1:
        return lobby.first_deal(table, services.rng)
    absent = {placing.user_id for placing in match.placings if placing.absent}
    # Someone who asked to be forgotten has a negative id, and cannot be invited.
    others = frozenset(user_id for user_id in people - {request.person.id} if user_id > 0)
    if guests := others - absent:
        return lobby.wait_for(table, request.person, guests)
    # Nobody else stayed, so nobody is mentioned. It is still one tap each if they all come back.
    return replace(table, awaited=others)
