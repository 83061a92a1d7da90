"""What Discord's errors mean, and how to log one without its token."""

from enum import IntEnum

import aiohttp
import discord

DROPPED = (aiohttp.ClientError, OSError)  # OSError includes TimeoutError
FAILED = (discord.HTTPException, *DROPPED)


class Code(IntEnum):
    UNKNOWN_CHANNEL = 10003
    UNKNOWN_MESSAGE = 10008
    UNKNOWN_EMOJI = 10014
    UNKNOWN_WEBHOOK = 10015
    UNKNOWN_INTERACTION = 10062
    TOO_MANY_OLD_EDITS = 30046
    ALREADY_ANSWERED = 40060
    BAD_TOKEN = 50027
    BAD_FORM = 50035
    THREAD_ARCHIVED = 50083


def code_of(error: Exception) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def is_outage(error: Exception) -> bool:
    """Whether Discord failed, as against refusing."""
    return not isinstance(error, discord.HTTPException) or error.status >= 500


def may_pass(error: Exception) -> bool:
    """Whether the same call could succeed a little later."""
    return is_outage(error) or (isinstance(error, discord.HTTPException) and error.status == 429)


def kills_token(error: discord.HTTPException) -> bool:
    dead = (Code.UNKNOWN_WEBHOOK, Code.UNKNOWN_INTERACTION, Code.BAD_TOKEN)
    return error.status == 401 or error.code in dead


def blames_emoji(error: Exception) -> bool:
    code = code_of(error)
    return code == Code.UNKNOWN_EMOJI or (code == Code.BAD_FORM and "emoji" in str(error).lower())


def describe(error: Exception) -> str:
    if isinstance(error, discord.HTTPException):
        return f"{error.status} (code {error.code}) {' '.join(error.text.split())[:200]}"
    # aiohttp's messages can quote the address, and an interaction's address holds its token.
    return type(error).__name__
