"""One run of the self-test: its checks, then its questions, then its report."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from bot.languages import speaking
from bot.plumbing.tasks import Timer
from bot.screens.layout import Layout
from bot.tables.refusals import Refused
from bot.transport.errors import FAILED, describe
from bot.transport.request import Request
from cogs.selftest import screens
from cogs.selftest.bench import Bench
from cogs.selftest.report import log_report, report_of
from cogs.selftest.screens import Answer
from cogs.selftest.step_kinds import Check, Outcome, Question, Result, SelfTestStep, Unexpected
from cogs.selftest.steps import STEPS

PATIENCE_SECONDS = 180  # for an answer, after which the test ends without the rest


_RESULT_OF_ANSWER = {
    Answer.YES: Result(Outcome.PASSED),
    Answer.NO: Result(Outcome.FAILED, "the answer was No"),
    Answer.SKIP: Result(Outcome.NOT_TRIED, "the question was skipped"),
}


class SelfTest:
    """Goes through the steps in order. Nothing of it is saved, so a restart ends it."""

    def __init__(self, bench: Bench, on_finish: Callable[[], object]) -> None:
        self.bench = bench
        self._on_finish = on_finish
        self._steps = [step for step in STEPS if bench.channel.place.allows(step.needs)]
        self._results: dict[SelfTestStep, Result] = {}
        self._asking: Question | None = None
        self._working = asyncio.Lock()
        self._patience_timer: Timer | None = None

    async def begin(self) -> None:
        """Make the checks, and show the first question."""
        async with self._working:
            await self._go_on()
            await self._show_unasked()

    async def answer(self, request: Request, question_id: int, answer: Answer) -> None:
        """Take an answer and show what comes next. A second tap on one question is ignored."""
        async with self._working:
            if self._asking and question_id == self._question_id():
                self._results[self._asking] = _RESULT_OF_ANSWER[answer]
                await self._go_on()
            self.bench.panel = await request.show_menus(self._screen())

    async def show_again(self, request: Request) -> None:
        """Answer a press with the present screen, which clears its menus."""
        if self._working.locked():
            await request.defer()
        else:
            self.bench.panel = await request.show_menus(self._screen())

    async def give_up(self) -> None:
        """End the test without the answers that are missing."""
        async with self._working:
            if not self.bench.finished:
                with speaking(self.bench.request.language):
                    await self._finish()
                    await self._show_unasked()

    async def _go_on(self) -> None:
        """Work as far as the next question, or to the end. Even a bug leaves nothing behind."""
        self._asking = None
        try:
            self._asking = await self._check_up_to_a_question()
        finally:
            if self._asking:
                await self._wait_for_answer(self._asking)
            else:
                await self._finish()

    async def _check_up_to_a_question(self) -> Question | None:
        for step in self._steps[len(self._results) :]:
            if not self._can_try(step):
                self._results[step] = Result(Outcome.NOT_TRIED, "it needs an earlier step")
            elif isinstance(step, Check):
                self._results[step] = await self._attempt(step)
            elif isinstance(step, Question):
                return step
        return None

    def _can_try(self, step: SelfTestStep) -> bool:
        if step.after is None or step.after not in self._steps:
            return True
        return self._results[step.after].outcome is Outcome.PASSED

    async def _attempt(self, check: Check) -> Result:
        try:
            await check.attempt(self.bench)
        except FAILED as error:
            return Result(Outcome.FAILED, describe(error), error)
        except (Refused, Unexpected) as error:
            return Result(Outcome.FAILED, str(error), error)
        return Result(Outcome.PASSED)

    async def _wait_for_answer(self, question: Question) -> None:
        """Clean up now, as the manager may never come back, and end the test if they do not."""
        self._stop_waiting()
        self._patience_timer = self.bench.tools.tasks.later(PATIENCE_SECONDS, self.give_up)
        await self.bench.clean_up()
        if question.prepare:
            question.prepare(self.bench)

    def _stop_waiting(self) -> None:
        if self._patience_timer:
            self._patience_timer.cancel()

    async def _finish(self) -> None:
        self._asking = None
        self._stop_waiting()
        self.bench.finished = True
        for step in self._steps:
            self._results.setdefault(step, Result(Outcome.NOT_TRIED, "the test ended early"))
        try:
            await self.bench.clean_up()
        finally:
            self._on_finish()
            log_report(self._results, self.bench.channel.place)

    def _question_id(self) -> int:
        """A number for the present question that no other question of any run has."""
        return self.bench.request.interaction.id + len(self._results)

    def _screen(self) -> Layout:
        if not self._asking:
            return screens.report(report_of(self._results, self.bench.thread_remains))
        to_ask = [step for step in self._steps if isinstance(step, Question)]
        asking = self._asking.asking(self.bench.tools.emoji.pictures)
        number = to_ask.index(self._asking) + 1
        return screens.question(self._question_id(), asking, number, len(to_ask))

    async def _show_unasked(self) -> None:
        """Show the present screen with no press to answer, by whichever call works here.

        If neither does, the panel's own buttons still bring it up.
        """
        panel, screen = self.bench.panel, self._screen()
        with suppress(*FAILED):
            try:
                await panel.edit(screen)
            except FAILED:
                self.bench.panel = await panel.token.post(screen, private=True)
                await panel.delete()
