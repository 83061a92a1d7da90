"""The status as `crazy-eights status` prints it for a person."""

from collections.abc import Iterator
from datetime import datetime

from bot.operating.status import Membership, ServerStatus, Status

_NOTES = {
    Membership.UNAVAILABLE: "in an outage at Discord, so its clocks are held",
    Membership.ABSENT: "not in Discord's list",
    Membership.REMOVED: "does not have the bot",
}


def status_lines(status: Status) -> Iterator[str]:
    if status.can_play:
        yield "People can play."
    else:
        yield "People cannot play."
    for problem in status.problems:
        yield f"- {problem}"
    yield ""
    for label, value in _facts(status):
        yield f"{label + ':':<12}{value}"
    chats = status.chats
    if status.servers or chats.count:
        yield ""
        yield f"{'Server':<21}Open tables  Matches this week"
        for server in status.servers:
            counts = f"{server.open_tables:>11}  {server.matches_this_week:>17}"
            yield f"{server.id:<21}{counts}  {_about(server)}".rstrip()
    if chats.count:
        label = f"Chats: {chats.count}"
        yield f"{label:<21}{chats.open_tables:>11}  {chats.matches_this_week:>17}"


def _facts(status: Status) -> Iterator[tuple[str, str]]:
    """A label and a value for each thing that is known about the bot."""
    if status.running and status.started_at:
        yield "Running", f"since {when(status.started_at)}"
    else:
        yield "Running", "no"
    if status.connected_since:
        yield "Connected", f"since {when(status.connected_since)}"
    elif status.last_heard_at:
        yield "Connected", "no"
        yield "Last heard", when(status.last_heard_at)
    if status.version:
        yield "Version", status.version
    if status.commands_up is not None:
        yield "Commands", "up" if status.commands_up else "not up"
        yield "Pictures", "up" if status.pictures_up else "not up, so cards are shown as text"
    backup = status.backup
    if backup.made_at:
        yield "Backup", f"{when(backup.made_at)}, {backup.latest}"
    else:
        yield "Backup", "none yet" if backup.on else "off"
    if backup.failure:
        yield "Backup", f"FAILING. {backup.failure}"
    for copy in status.rescued_files:
        yield "Rescued", f"{copy}, which is kept until you delete it"
    if status.last_fault:
        yield "Last fault", f"{when(status.last_fault.at)}, {status.last_fault.message}"
    elif status.version:
        yield "Last fault", "none in this run"


def _about(server: ServerStatus) -> str:
    """The server's name, and anything unusual about it."""
    parts = []
    if server.name:
        # Strangers choose the name, so it must not be able to send the terminal commands.
        parts.append("".join(letter for letter in server.name if letter.isprintable()))
    if server.membership in _NOTES:
        parts.append(_NOTES[server.membership])
    if server.erase_at:
        parts.append(f"to be erased at {when(server.erase_at)}")
    return "; ".join(parts)


def when(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d %H:%M:%S} UTC"
