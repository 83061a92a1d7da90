"""The self-test's buttons, and its place in the settings."""

from bot.routing.feature import Feature, Services
from bot.routing.presses import Route
from bot.screens.layout import Component
from bot.store.servers import Server
from cogs.selftest import handlers
from cogs.selftest.handlers import SelfTests, SelfTestServices
from cogs.selftest.screens import SelfTestAction, start_button

ROUTES = [
    # On a manager's settings
    Route(SelfTestAction.SELF_TEST, handlers.start),
    # On a self-test
    Route(SelfTestAction.SELF_TEST, handlers.take_answer, "answer {answer}"),
    Route(SelfTestAction.SELF_TEST, handlers.show_again, "refresh"),
    Route(SelfTestAction.SELF_TEST, handlers.show_again, "suit", all_picked="picks"),
    Route(SelfTestAction.SELF_TEST, handlers.show_again, "person", all_picked="picks"),
]


class SelfTestCog(Feature):
    routes = ROUTES

    def __init__(self, services: Services) -> None:
        self._tests = SelfTests(services.tasks)
        super().__init__(SelfTestServices(**vars(services), self_tests=self._tests))
        services.last_message.add(self._tests.note_last_message)

    def close(self) -> None:
        self._tests.end_all()

    def settings_buttons(self, server: Server) -> list[Component]:
        return [start_button()]
