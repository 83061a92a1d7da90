"""The self-tests that are under way, of which a channel has at most one."""

from functools import partial

from bot.screens import self_test as screens
from bot.selftest.bench import Bench, Tools
from bot.selftest.run import SelfTest
from bot.tables.refusals import Refused, Why
from bot.tasks import BackgroundTasks
from bot.transport.request import Request


class SelfTests:
    def __init__(self, tasks: BackgroundTasks) -> None:
        self._tasks = tasks
        # By channel. A channel is claimed with None, while its test's first answer is on its way.
        self._running: dict[int, SelfTest | None] = {}

    async def open(self, request: Request, tools: Tools) -> SelfTest:
        """Answer a request with a new test's panel, or refuse if the channel has a test."""
        channel_id = request.channel_id
        if channel_id in self._running:
            raise Refused(Why.SELF_TEST_UNDER_WAY)
        self._running[channel_id] = None
        release_channel = partial(self._running.pop, channel_id)
        try:
            panel = await request.reply(screens.running())
        except BaseException:
            release_channel()
            raise
        test = SelfTest(Bench(request, panel, tools), release_channel)
        self._running[channel_id] = test
        return test

    def of(self, request: Request) -> SelfTest:
        """Return the test that this person is running in this channel, or refuse."""
        test = self._running.get(request.channel_id)
        if not test or test.bench.request.person.id != request.person.id:
            raise Refused(Why.SELF_TEST_OVER)
        return test

    def note_last_message(self, channel_id: int, message_id: int) -> None:
        if test := self._running.get(channel_id):
            test.bench.last_message_id = message_id

    def end_all(self) -> None:
        """Start to end every test, so that a shutdown leaves nothing of one in its channel."""
        for test in self._running.values():
            if test:
                self._tasks.start(test.give_up())
