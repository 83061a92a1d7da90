"""The report that a running bot keeps beside its database, for `crazy-eights status` to read.

A file is used because it needs no port and no token, and can still be read after a crash.
"""

from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

from pydantic import BaseModel, ValidationError

from bot.store.files import beside

VERSION = version("crazy-eights-bot")


class Fault(BaseModel):
    """A warning or an error from the log."""

    at: datetime
    message: str


class Report(BaseModel):
    version: str
    started_at: datetime
    written_at: datetime
    stopped: bool = False  # the bot wrote this as it exited
    database_inode: int  # tells the file that the bot opened from another of the same name
    connected_since: datetime | None = None
    commands_up: bool = False
    pictures_up: bool = False
    problems: list[str] = []  # each is a reason why people cannot play
    backup_failure: str | None = None  # why the latest daily backup failed
    last_fault: Fault | None = None
    server_names: dict[int, str] = {}  # of the servers that the gateway lists
    unavailable_servers: list[int] = []  # those of them that are in an outage


def to_datetime(timestamp: float) -> datetime:
    """A Unix time in UTC, to the second."""
    return datetime.fromtimestamp(int(timestamp), UTC)


def report_path(database: Path) -> Path:
    return beside(database, ".status")


def write_report(database: Path, report: Report) -> None:
    """Replace the report in one step, so that a reader never sees half of one."""
    partial = beside(database, ".status.partial")
    partial.write_text(report.model_dump_json(), encoding="utf-8")
    partial.replace(report_path(database))


def read_report(database: Path) -> Report | None:
    """The latest report. There is none before the first run, or if a power cut spoiled it."""
    try:
        return Report.model_validate_json(report_path(database).read_bytes())
    except (FileNotFoundError, ValidationError):
        return None
