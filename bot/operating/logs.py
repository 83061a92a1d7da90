"""The bot's log, which never holds a token, and which remembers its last fault for `status`."""

import logging
import re

import discord

from bot.operating.report import Fault, to_datetime
from bot.transport.errors import FAILED

_TOKEN_IN_ADDRESS = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s'\"?]+")


class RedactingFormatter(logging.Formatter):
    """Takes tokens out of every line, because a bug's traceback can quote anything."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        # discord.py logs a lost gateway connection with a traceback, though it is no bug.
        if record.name.startswith("discord") and record.exc_info:
            error = record.exc_info[1]
            if isinstance(error, FAILED):
                record.msg = f"{record.msg}: {type(error).__name__}"
                record.exc_info = None
        return self.redact(super().format(record))

    def redact(self, text: str) -> str:
        """Replace the bot's token, and any interaction's token, with `[token]`."""
        return _TOKEN_IN_ADDRESS.sub(r"\1[token]", text.replace(self._token, "[token]"))


class LastFault(logging.Handler):
    """A log handler that keeps only the latest warning or error, as one line without tokens."""

    def __init__(self, formatter: RedactingFormatter) -> None:
        super().__init__(logging.WARNING)
        self.fault: Fault | None = None
        self._redact = formatter.redact

    def emit(self, record: logging.LogRecord) -> None:
        try:
            self.note(record.created, record.getMessage())
        except Exception:
            self.handleError(record)  # as the standard handlers do, so that logging never raises

    def note(self, at: float, message: str) -> None:
        first_line = self._redact(message).partition("\n")[0]
        self.fault = Fault(at=to_datetime(at), message=first_line)


def start_logging(token: str) -> LastFault:
    """Send the log to standard error. Returns the handler that remembers the last fault."""
    formatter = RedactingFormatter(token)
    to_stderr = logging.StreamHandler()
    to_stderr.setFormatter(formatter)
    last_fault = LastFault(formatter)
    logging.basicConfig(level=logging.INFO, handlers=[to_stderr, last_fault])
    # These warn that voice is not installed, which a card game does not need.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    logging.getLogger("discord.client").setLevel(logging.WARNING)
    return last_fault
