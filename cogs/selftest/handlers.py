"""`Self-test` in the settings, and the presses on its panel."""

from dataclasses import dataclass
from functools import partial

from bot.plumbing.tasks import BackgroundTasks
from bot.routing import places
from bot.routing.feature import Services
from bot.routing.places import require_manager
from bot.routing.presses import Press
from bot.tables.refusals import Refused
from bot.transport.request import Request
from cogs.selftest import screens
from cogs.selftest.bench import Bench, Tools
from cogs.selftest.refusals import SelfTestWhy
from cogs.selftest.run import SelfTest
from cogs.selftest.screens import Answer


class SelfTests:
    """The self-tests that are under way, of which a channel has at most one."""

    def __init__(self, tasks: BackgroundTasks) -> None:
        self._tasks = tasks
        # By channel. A channel is claimed with None, while its test's first answer is on its way.
        self._running: dict[int, SelfTest | None] = {}

    async def open(self, request: Request, tools: Tools) -> SelfTest:
        """Answer a request with a new test's panel, or refuse if the channel has a test."""
        channel_id = request.channel_id
        if channel_id in self._running:
            raise Refused(SelfTestWhy.SELF_TEST_UNDER_WAY)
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
            raise Refused(SelfTestWhy.SELF_TEST_OVER)
        return test

    def note_last_message(self, channel_id: int, message_id: int) -> None:
        if test := self._running.get(channel_id):
            test.bench.last_message_id = message_id

    def end_all(self) -> None:
        """Start to end every test, so that a shutdown leaves nothing of one in its channel."""
        for test in self._running.values():
            if test:
                self._tasks.start(test.give_up())


@dataclass(frozen=True)
class SelfTestServices(Services):
    """The shared services, and the tests that are under way."""

    self_tests: SelfTests


async def start(services: SelfTestServices, request: Request, press: Press) -> None:
    """Begin a test. Outside a server that has the app there is no manager, so anyone may."""
    if request.location.installed:
        require_manager(request)
    tools = Tools(
        services.tasks,
        services.emoji,
        require_playable=partial(places.require_playable, services, request),
        create_thread=places.create_thread,
        note_own_message=partial(services.publishers.note_own_message, request.channel_id),
    )
    test = await services.self_tests.open(request, tools)
    # The checks take a while, and a table in this channel must not wait for them.
    services.lifecycle.stop_holding(request)
    await test.begin()


async def take_answer(
    services: SelfTestServices, request: Request, press: Press, answer: Answer
) -> None:
    """Answer the question that is the press's subject."""
    await services.self_tests.of(request).answer(request, press.subject_id, answer)


async def show_again(
    services: SelfTestServices, request: Request, press: Press, picks: list[str] | None = None
) -> None:
    """Refresh the panel. What was picked in one of its menus does not matter."""
    await services.self_tests.of(request).show_again(request)
