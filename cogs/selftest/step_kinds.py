"""The two kinds of step in a self-test, and what can come of one."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.screens.pictures import Pictures
from bot.transport.places import TOKENS_ONLY, Place
from cogs.selftest.bench import Bench
from cogs.selftest.screens import Asking


@dataclass(frozen=True, kw_only=True)
class SelfTestStep:
    """One thing that play depends on. Its words are translated when the report is shown."""

    name: str
    effect: str  # what players will notice if it fails
    advice: str  # what the manager can do about that
    needs: Place = TOKENS_ONLY  # in a place that allows less, the step is left out
    after: "SelfTestStep | None" = None  # this is tried only if that passed or was left out


@dataclass(frozen=True, kw_only=True)
class Check(SelfTestStep):
    """A step that the bot settles by itself. It passes unless `attempt` raises."""

    attempt: Callable[[Bench], Awaitable[object]]


@dataclass(frozen=True, kw_only=True)
class Question(SelfTestStep):
    """A step that only a person can settle. It passes if they answer Yes."""

    asking: Callable[[Pictures], Asking]
    prepare: Callable[[Bench], None] | None = None  # called as the question is first shown


class Unexpected(Exception):
    """Discord took a check's calls, but did not do as expected. The message is for the log."""


class Outcome(StrEnum):
    PASSED = "ok"
    FAILED = "FAILED"
    NOT_TRIED = "not tried"


class Result(NamedTuple):
    outcome: Outcome
    detail: str = ""  # for the log, so it has no token or name in it
    error: Exception | None = None
