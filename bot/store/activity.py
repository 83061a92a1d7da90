"""How much each server plays, for the operator."""

from dataclasses import dataclass
from pathlib import Path

from bot.store.database import Database
from bot.store.files import connect, explaining, require_database, stored_servers, tables_by_server
from bot.store.server_erasure import MISSING


@dataclass(slots=True)
class ServerActivity:
    open_tables: int = 0
    matches: int = 0
    erase_at: float | None = None
    missing: bool = False  # it is to be erased only because Discord no longer lists it


def read_activity(path: Path, since: float) -> dict[int, ServerActivity]:
    """Every stored server and chat, with its matches since a time. Safe while a bot runs."""
    require_database(path)
    with explaining(path), connect(path) as connection:
        connection.execute("BEGIN")  # so that all the queries see the same servers
        servers = {guild_id: ServerActivity() for guild_id in stored_servers(connection)}
        open_tables = "SELECT guild_id, count(*) FROM tables WHERE open GROUP BY guild_id"
        for guild_id, count in connection.execute(open_tables):
            servers[guild_id].open_tables = count
        matches = "SELECT guild_id, count(*) FROM matches WHERE ended_at >= ? GROUP BY guild_id"
        for guild_id, count in connection.execute(matches, (since,)):
            servers[guild_id].matches = count
        if "server_erasures" in tables_by_server(connection):  # the file may be from 1.1.0
            erasures = "SELECT guild_id, due_at, unless_used FROM server_erasures"
            for guild_id, due_at, unless_used in connection.execute(erasures):
                servers[guild_id].erase_at = due_at
                servers[guild_id].missing = unless_used == MISSING
    return servers


async def matches_since(db: Database, since: float) -> tuple[int, int]:
    """How many matches have ended since a time, and in how many servers, leaving out chats."""
    [(matches, servers)] = await db.read(
        "SELECT count(*), count(DISTINCT guild_id) FILTER (WHERE guild_id > 0)"
        " FROM matches WHERE ended_at >= ?",
        (since,),
    )
    return matches, servers
