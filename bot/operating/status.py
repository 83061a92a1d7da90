"""What `crazy-eights status` finds out, from the bot's report, its lock and its database."""

import time
from collections.abc import Iterator
from datetime import datetime
from enum import StrEnum
from pathlib import Path

from pydantic import BaseModel

from bot.operating.report import Fault, Report, read_report, to_datetime
from bot.store.activity import ServerActivity, read_activity
from bot.store.backups import daily_copies, made_at, rescued_copies
from bot.store.chats import is_chat
from bot.store.files import explaining, is_in_use
from bot.store.records import Period
from bot.store.schema import StoreError

STALE_SECONDS = 35  # the bot has then missed three reports
WEEK = 7 * 24 * 3600


class Membership(StrEnum):
    """How the bot stands with a server."""

    PRESENT = "present"
    UNAVAILABLE = "unavailable"  # Discord says that the server is in an outage
    ABSENT = "absent"  # the gateway does not list it, but never said that it removed the bot
    REMOVED = "removed"  # it removed the bot or never had it, and will be erased
    UNKNOWN = "unknown"  # the bot is not connected, so it cannot tell


class ServerStatus(BaseModel):
    id: str  # as text, because many JSON readers would round a number this large
    name: str | None = None
    membership: Membership = Membership.UNKNOWN
    open_tables: int
    matches_this_week: int
    erase_at: datetime | None = None


class ChatsStatus(BaseModel):
    """All DMs and group DMs together. They have no names, and there may be very many."""

    count: int = 0
    open_tables: int = 0
    matches_this_week: int = 0


class BackupStatus(BaseModel):
    on: bool = False
    latest: str | None = None  # the newest daily copy
    made_at: datetime | None = None
    failure: str | None = None  # why the latest try failed


class Status(BaseModel):
    """The fields are those of `status --json`, so none may be renamed."""

    can_play: bool = False
    problems: list[str] = []
    running: bool = False
    connected: bool = False
    version: str | None = None
    started_at: datetime | None = None
    connected_since: datetime | None = None
    last_heard_at: datetime | None = None
    commands_up: bool | None = None
    pictures_up: bool | None = None
    last_fault: Fault | None = None
    backup: BackupStatus = BackupStatus()
    rescued_files: list[str] = []
    servers: list[ServerStatus] = []
    chats: ChatsStatus = ChatsStatus()


def find_status(database: Path, backup_folder: Path | None = None) -> Status:
    """Work out how the bot is. This changes nothing, and calls nobody."""
    with explaining(database):
        report = read_report(database)
        status = Status(running=_is_running(database, report))
        status.rescued_files = [str(copy) for copy in rescued_copies(database)]
        if backup_folder:
            status.backup = _backup(database, backup_folder, report)
    if report:
        status.version = report.version
        status.started_at = report.started_at
        status.last_heard_at = report.written_at
        status.last_fault = report.last_fault

    if not report or not status.running:
        status.problems.append(_why_not_running(report))
    elif not _is_fresh(report):
        status.problems.append(
            "The bot has stopped reporting, so it is hung or its disk is full. See its log."
        )
    else:
        status.connected = report.connected_since is not None
        status.connected_since = report.connected_since
        status.commands_up = report.commands_up
        status.pictures_up = report.pictures_up
        status.problems += report.problems
        if database.exists() and database.stat().st_ino != report.database_inode:
            status.problems.append(f"{database} is not the file that the bot opened. See its log.")

    try:
        activity = read_activity(database, since=_start_of_this_week())
    except StoreError as error:
        status.problems.append(str(error))
        activity = {}
    status.servers = list(_servers(activity, report if status.connected else None))
    status.chats = _chats(activity)
    status.can_play = not status.problems
    return status


def _backup(database: Path, folder: Path, report: Report | None) -> BackupStatus:
    backup = BackupStatus(on=True, failure=report.backup_failure if report else None)
    if copies := daily_copies(database, folder):
        backup.latest, backup.made_at = str(copies[-1]), to_datetime(made_at(copies[-1]))
    return backup


def _is_running(database: Path, report: Report | None) -> bool:
    """Whether the process that wrote the report is alive. A killed one lets go of its lock."""
    return report is not None and not report.stopped and is_in_use(database)


def _is_fresh(report: Report) -> bool:
    return abs(time.time() - report.written_at.timestamp()) <= STALE_SECONDS


def _why_not_running(report: Report | None) -> str:
    if not report:
        return "No bot is running on this database. If one should be, check DATABASE_PATH."
    if report.stopped:
        return "The bot is not running."
    return "The bot is not running, and did not shut down cleanly."


def _start_of_this_week() -> float:
    """Monday at midnight UTC, as on the leaderboard."""
    next_monday = Period.WEEK.end(time.time())
    assert next_monday is not None
    return next_monday - WEEK


def _chats(activity: dict[int, ServerActivity]) -> ChatsStatus:
    chats = [stored for guild_id, stored in activity.items() if is_chat(guild_id)]
    return ChatsStatus(
        count=len(chats),
        open_tables=sum(chat.open_tables for chat in chats),
        matches_this_week=sum(chat.matches for chat in chats),
    )


def _servers(activity: dict[int, ServerActivity], report: Report | None) -> Iterator[ServerStatus]:
    """Every server in the database or in the report. Pass a report only if the bot is connected."""
    guild_ids = {guild_id for guild_id in activity if not is_chat(guild_id)}
    if report:
        guild_ids.update(report.server_names)
    for guild_id in sorted(guild_ids):
        stored = activity.get(guild_id, ServerActivity())
        server = ServerStatus(
            id=str(guild_id), open_tables=stored.open_tables, matches_this_week=stored.matches
        )
        if stored.erase_at is not None:
            server.erase_at = to_datetime(stored.erase_at)
        if report and guild_id in report.server_names:
            server.name = report.server_names[guild_id] or None
            server.membership = Membership.PRESENT
            if guild_id in report.unavailable_servers:
                server.membership = Membership.UNAVAILABLE
        elif server.erase_at and not stored.missing:
            server.membership = Membership.REMOVED
        elif report:
            server.membership = Membership.ABSENT
        yield server
