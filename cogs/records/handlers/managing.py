"""What a manager decides about the leaderboard: who is on it, and when a season ends."""

from bot.routing.feature import Services
from bot.routing.places import require_manager
from bot.routing.presses import Number, Press
from bot.routing.server_settings import show_more
from bot.screens.layout import Component, notice
from bot.store import servers, unlisted
from bot.store.servers import Server
from bot.transport.request import Request
from bot.transport.tokens import now
from cogs.records import seasons, store
from cogs.records.handlers.leaderboard import announce_end_of_season
from cogs.records.handlers.services import RecordsServices
from cogs.records.screens import managing as screens
from cogs.records.seasons import Length


async def put_on_boards(
    services: Services, request: Request, press: Press, user_ids: list[Number]
) -> None:
    await _set_listed(services, request, press, user_ids, listed=True)


async def take_off_boards(
    services: Services, request: Request, press: Press, user_ids: list[Number]
) -> None:
    await _set_listed(services, request, press, user_ids, listed=False)


async def _set_listed(
    services: Services, request: Request, press: Press, user_ids: list[int], *, listed: bool
) -> None:
    """Show or hide people on all of this season's boards."""
    guild_id = require_manager(request)
    season = await servers.current_season(services.db, guild_id)
    note = ""
    for user_id in user_ids:
        if listed:
            await unlisted.remove(services.db, guild_id, season, user_id)
        else:
            await unlisted.add(services.db, guild_id, season, user_id)
        note = screens.listing_changed(user_id, listed=listed)
    await show_more(services, request, press, note)


async def ask_about_new_season(services: Services, request: Request, press: Press) -> None:
    current = await servers.current_season(services.db, require_manager(request))
    await request.show(screens.new_season_question(current))


async def start_new_season(services: Services, request: Request, press: Press) -> None:
    """End the season that the press names, unless it has ended since the question was asked."""
    guild_id = require_manager(request)
    async with services.db.transaction() as sql:
        begun = await servers.end_season(sql, guild_id, press.number)
    current = await servers.current_season(services.db, guild_id)
    await request.show(notice(screens.season_answer(current, begun=begun)))
    if begun:
        await announce_end_of_season(services, request, press.number)


async def choose_season_length(
    services: RecordsServices, request: Request, press: Press, length: Length
) -> None:
    guild_id = require_manager(request)
    await seasons.choose(services.db, guild_id, length, request.channel_id, request.language, now())
    services.tasks.start(services.season_clock.ring())
    await show_more(services, request, press)


async def listing_menus(
    services: Services, request: Request, server: Server, page: int
) -> list[Component | None]:
    """The menus that take people off the boards, and put them back."""
    db, guild_id = services.db, request.guild_id
    others: dict[int, str] = {}
    for feature in services.features:
        others |= await feature.people_on_boards(guild_id)
    ranked = await store.everyone_listed(db, guild_id, now())
    taken_off = await unlisted.names(db, guild_id, server.season)
    return screens.listing_menus(screens.People(ranked, others, taken_off), page)
