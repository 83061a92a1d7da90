"""Opening a table: from `/eights start`, a rematch, or the offer of one in a thread."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import NamedTuple, Self

import discord

from bot.engine.rules import MAX_PLAYERS, PRESETS, Clash, Preset
from bot.handlers import places
from bot.handlers.presses import Press, understood
from bot.handlers.services import Services
from bot.languages import speaking
from bot.players.levels import Level
from bot.screens import confirmations, mentions
from bot.screens.ids import Action
from bot.screens.layout import notice
from bot.screens.names import visible
from bot.screens.refusals import explain
from bot.store import boards, servers
from bot.store.servers import Server
from bot.tables import lobby, seating
from bot.tables.refusals import Refused, Why
from bot.tables.snapshot import load_terms
from bot.tables.table import Table
from bot.tables.terms import Terms
from bot.transport.channels import Channel
from bot.transport.request import Request

_REMATCH = "rematch"


class Asked(NamedTuple):
    """The options of a command. Those left out come from the server's defaults."""

    rules: str | None = None
    level: str | None = None
    target: int | None = None
    hands: int | None = None
    turn_seconds: int | None = None
    computers: int | None = None
    rated: int | None = None

    @classmethod
    def read(cls, detail: str) -> Self:
        rules, level, *numbers = detail.split("|")
        if len(numbers) != len(cls._fields) - 2:
            raise ValueError(detail)
        return cls(rules or None, level or None, *(int(n) if n else None for n in numbers))

    @property
    def detail(self) -> str:
        return "|".join("" if option is None else str(option) for option in self)

    def terms(self, usual: Terms) -> Terms:
        if self.target is not None and self.hands is not None:
            raise Refused(Why.TARGET_AND_HANDS)
        if self.hands == 0:
            raise Refused(Clash.HANDS_OUT_OF_RANGE)
        with understood():
            terms = usual.with_rules(PRESETS[Preset(self.rules)]) if self.rules else usual
        return replace(
            terms,
            target=terms.target if self.target is None else self.target,
            hands=self.hands or (terms.hands if self.target is None else 0),
            turn_seconds=terms.turn_seconds if self.turn_seconds is None else self.turn_seconds,
            rated=terms.rated if self.rated is None else bool(self.rated),
        )

    def levels(self) -> list[Level]:
        computers = int(bool(self.level)) if self.computers is None else self.computers
        if not 0 <= computers < MAX_PLAYERS:
            raise Refused(Why.COMPUTERS_OUT_OF_RANGE)
        with understood():
            return [Level(self.level or Level.NORMAL)] * computers


def usual_terms(server: Server) -> Terms:
    return load_terms(server.terms) if server.terms else Terms()


async def start(services: Services, request: Request, asked: Asked) -> None:
    server = await servers.load(services.db, request.guild_id)
    table = _lobby(request, server, asked.terms(usual_terms(server)), asked.levels())
    if not await _open(services, request, server, table):
        await _offer(request, _link_to_table(services, request), 0, asked.detail)


async def rematch(services: Services, request: Request, press: Press) -> None:
    """Also from the offer of a new table. A second person who asks joins the first."""
    server = await servers.load(services.db, request.guild_id)
    table = await _rematch_table(services, request, server, press.table_id)
    if await _join_rematch(services, request, press.table_id):
        return
    if press.action is Action.NEW_TABLE:
        await _open_in_thread(services, request, table)
    elif not (
        await _open(services, request, server, table)
        or await _join_rematch(services, request, press.table_id)
    ):
        await _offer(request, _link_to_table(services, request), press.table_id, _REMATCH)


async def _join_rematch(services: Services, request: Request, match_id: int) -> bool:
    rematches = (live for live in services.tables if live.table.rematch_of == match_id)
    if not (live := next((each for each in rematches if not each.table.ending), None)):
        return False
    if not live.table.find(request.person.id):
        await live.change(lambda table: seating.join(table, request.person))
    if live.table.channel_id == request.channel_id:
        await services.publishers.serving(request, live).hand(request.person.id).open(request)
    else:
        await request.tell(confirmations.your_thread(live.table.channel_id))
    return True


@asynccontextmanager
async def offering_another_table(request: Request) -> AsyncIterator[None]:
    """Around asking for a seat."""
    try:
        yield
    except Refused as refused:
        if refused.why not in (Why.TABLE_FULL, Why.LAST_HAND, Why.NOT_INVITED):
            raise
        await _offer(request, explain(refused), 0, "")


async def _offer(request: Request, why: str, table_id: int, detail: str) -> None:
    await request.reply(confirmations.new_table_offer(why, table_id, detail))


async def new_table(services: Services, request: Request, press: Press) -> None:
    if press.detail == _REMATCH:
        await rematch(services, request, press)
        return
    server = await servers.load(services.db, request.guild_id)
    usual = usual_terms(server)
    if press.detail:
        with understood():
            asked = Asked.read(press.detail)
        table = _lobby(request, server, asked.terms(usual), asked.levels())
    else:
        full = services.tables.in_channel(request.channel_id)
        table = _lobby(request, server, full.table.terms if full else usual, [])
    await _open_in_thread(services, request, table)


def _lobby(request: Request, server: Server, terms: Terms, levels: list[Level]) -> Table:
    place = request.interaction.id, request.guild_id, request.channel_id
    table = lobby.open_lobby(*place, request.person, terms, levels)
    return replace(table, language=server.language or request.language)


async def _rematch_table(
    services: Services, request: Request, server: Server, match_id: int
) -> Table:
    """Alone with computers there is nobody to wait for, so it is dealt at once."""
    match = await boards.find_match(services.db, request.guild_id, match_id)
    if not match:
        raise Refused(Why.GAME_OVER)
    people = {placing.user_id for placing in match.placings if placing.user_id}
    if request.person.id not in people:
        raise Refused(Why.NOT_THEIR_MATCH)
    levels = [Level(placing.level) for placing in match.placings if placing.level]
    table = replace(_lobby(request, server, load_terms(match.terms), levels), rematch_of=match_id)
    if len(people) == 1:
        return lobby.start(table, request.person, services.rng)
    stayed = {placing.user_id or 0 for placing in match.placings if not placing.absent}
    return lobby.invite(table, request.person, [n for n in stayed - {request.person.id} if n > 0])


async def _open(services: Services, request: Request, server: Server, table: Table) -> bool:
    """Gives False if the channel is busy."""
    if server.threads and not isinstance(request.interaction.channel, discord.Thread):
        await _open_in_thread(services, request, table)
        return True
    await places.require_playable(services, request)
    try:
        publisher = services.publishers.serving(request, await services.tables.open(table))
    except Refused as refused:
        if refused.why is Why.TABLE_EXISTS:
            return False
        raise
    publisher.announce((mentions.invited, sorted(table.invited)))
    await publisher.table.reply_with(request)
    await publisher.hand(table.host_id).open(request)
    return True


async def _open_in_thread(services: Services, request: Request, table: Table) -> None:
    host, parent = request.person, places.thread_parent(services, request)
    services.tables.require_free_host(table.guild_id, host.id)
    with services.opening_threads(host.id):
        with speaking(table.language):
            name = confirmations.thread_name(visible(host.name))
        try:
            thread_id = await parent.create_thread(name)
        except discord.Forbidden:
            raise places.missing(["create_public_threads"]) from None
        publisher = services.publishers.of(
            await services.tables.open(replace(table, channel_id=thread_id))
        )
        publisher.announce(
            (mentions.table_ready, [host.id]), (mentions.invited, sorted(table.invited))
        )
        publisher.refresh()
        with speaking(table.language):
            link = confirmations.thread_link(host.name, thread_id)
        if not request.on_private:
            await request.reply(link, private=False)
            return
        await request.update(notice(confirmations.your_thread(thread_id)))
    await Channel(services.api, request.channel_id).post(link)


def _link_to_table(services: Services, request: Request) -> str:
    live = services.tables.in_channel(request.channel_id)
    message_id = live and services.publishers.of(live).table.message_id
    path = filter(None, (request.guild_id, request.channel_id, message_id))
    return confirmations.table_link("/".join(map(str, path)))
