"""What Discord's errors mean, and how to log one without its token."""

from enum import IntEnum

import aiohttp
import discord

DROPPED = (aiohttp.ClientError, OSError)  # the connection failed. OSError includes TimeoutError.
FAILED = (discord.HTTPException, *DROPPED)  # all that a call to Discord is expected to raise


class Code(IntEnum):
    UNKNOWN_CHANNEL = 10003
    UNKNOWN_MESSAGE = 10008
    UNKNOWN_ROLE = 10011
    UNKNOWN_EMOJI = 10014
    UNKNOWN_WEBHOOK = 10015
    UNKNOWN_INTERACTION = 10062
    TOO_MANY_ROLES = 30005
    TOO_MANY_OLD_EDITS = 30046
    ALREADY_ANSWERED = 40060
    NO_ACCESS = 50001
    NO_PERMISSION = 50013
    BAD_TOKEN = 50027
    BAD_FORM = 50035
    THREAD_ARCHIVED = 50083
    NEEDS_TWO_FACTOR = 60003
    THREAD_LOCKED = 160005
    TOO_MANY_ACTIVE_THREADS = 160006
    TITLE_BLOCKED = 200001


class NotAllowedHere(discord.Forbidden):
    """A call was not made, because its place does not allow it.

    It looks like the refusal that Discord would have sent, so callers treat both alike.
    """

    def __init__(self, what: str) -> None:
        self.status = 403
        self.code = Code.NO_ACCESS
        self.text = f"This place allows no {what}"


class ForcedPrivate(NotAllowedHere):
    """A message was meant for everyone, but the server let only one person see it."""

    def __init__(self) -> None:
        super().__init__("public messages from a person's own apps")


class StillBanned(discord.HTTPException):
    """A call was not made, because the bot is banned for now and trying would prolong that."""

    def __init__(self) -> None:
        self.status = 429
        self.code = 0
        self.text = "Not tried, as Discord has banned this address for a while"


def code_of(error: Exception) -> int | None:
    """Return Discord's code for an error, or None if the error did not come from Discord."""
    if isinstance(error, discord.HTTPException):
        return error.code
    return None


def is_ban(error: Exception) -> bool:
    """Whether Cloudflare, which stands in front of Discord, is turning away all the bot's calls.

    That looks like a rate limit, but lacks the `Via` header that Discord's own answers have.
    """
    if isinstance(error, StillBanned):
        return True
    if not isinstance(error, discord.HTTPException) or error.status != 429:
        return False
    return not error.response.headers.get("Via")


def is_outage(error: Exception) -> bool:
    """Whether Discord failed or could not be reached, as opposed to refusing the call."""
    return not isinstance(error, discord.HTTPException) or error.status >= 500 or is_ban(error)


def is_temporary(error: Exception) -> bool:
    """Whether the same call could succeed a little later."""
    rate_limited = isinstance(error, discord.HTTPException) and error.status == 429
    return rate_limited or is_outage(error)


def means_dead_token(error: discord.HTTPException) -> bool:
    """Whether the token that the call used will never work again."""
    dead = (Code.UNKNOWN_WEBHOOK, Code.UNKNOWN_INTERACTION, Code.BAD_TOKEN)
    return error.status == 401 or error.code in dead


def blocks_editing(error: discord.HTTPException) -> bool:
    """Whether a message is deleted, archived, too old or forbidden. A new one may still work."""
    stuck = (Code.UNKNOWN_MESSAGE, Code.THREAD_ARCHIVED, Code.TOO_MANY_OLD_EDITS)
    return error.status == 403 or error.code in stuck


def blocks_posting(error: discord.HTTPException) -> bool:
    """Whether a post was refused because of where it was, so that any other would be too."""
    return error.code in (Code.NO_ACCESS, Code.NO_PERMISSION, Code.THREAD_LOCKED)


def blames_emoji(error: Exception) -> bool:
    """Whether Discord refused a message because of an emoji in it."""
    code = code_of(error)
    return code == Code.UNKNOWN_EMOJI or (code == Code.BAD_FORM and "emoji" in str(error).lower())


def describe(error: Exception) -> str:
    """Put an error into one line for the log, with no token in it."""
    if isinstance(error, discord.HTTPException):
        text = " ".join(error.text.split())
        return f"{error.status} (code {error.code}) {text[:200]}"
    # aiohttp's messages can quote the address, and an interaction's address holds its token.
    return type(error).__name__
