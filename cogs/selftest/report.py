"""A self-test's results, as the manager is shown them and as the log keeps them."""

import logging
import platform
from collections.abc import Mapping
from importlib.metadata import version

from bot.languages import _
from bot.screens.refusals import explain
from bot.tables.refusals import Refused
from bot.transport.errors import FAILED, is_temporary
from bot.transport.places import Place
from cogs.selftest.screens import Failure, Report
from cogs.selftest.step_kinds import Outcome, Result, SelfTestStep

log = logging.getLogger(__name__)


def report_of(results: Mapping[SelfTestStep, Result], thread_remains: bool) -> Report:
    failures, not_tried = [], []
    for step, result in results.items():
        if result.outcome is Outcome.FAILED:
            failures.append(Failure(_(step.name), _(step.effect), _advice(step, result.error)))
        elif result.outcome is Outcome.NOT_TRIED:
            not_tried.append(_(step.name))
    return Report(len(results), failures, not_tried, thread_remains)


def log_report(results: Mapping[SelfTestStep, Result], place: Place) -> None:
    """Log every step in English, with no token, name or id, for pasting into a bug report."""
    lines = [
        f"Self-test of crazy-eights {version('crazy-eights-bot')}, with discord.py "
        f"{version('discord.py')} and Python {platform.python_version()}, in {place}"
    ]
    for step, result in results.items():
        line = f"  {result.outcome:<10}{step.name}"
        if result.detail:
            line += f": {result.detail}"
        lines.append(line)
    log.info("%s", "\n".join(lines))


def _advice(step: SelfTestStep, error: Exception | None) -> str:
    """What to do about a failure. An error that shows its cause gives better advice."""
    if isinstance(error, Refused):
        return explain(error)
    if isinstance(error, FAILED) and is_temporary(error):
        return _("Discord had trouble just now. Run the test again in a few minutes.")
    return _(step.advice)
