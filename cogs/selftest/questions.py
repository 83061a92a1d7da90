"""The steps that only a person can settle, because they are about what Discord's apps show."""

from bot.languages import N_, speaking
from bot.publishing.retry import log_failure
from bot.transport.errors import FAILED
from cogs.selftest import checks, screens
from cogs.selftest.bench import OWNER, Bench
from cogs.selftest.checks import TELL_THE_OPERATOR
from cogs.selftest.steps import Question

SEE_PICTURES = Question(
    name=N_("Seeing the pictures"),
    effect=N_("Cards are shown as text."),
    advice=TELL_THE_OPERATOR,
    after=checks.PICTURES,
    asking=screens.ask_about_pictures,
)

SEE_SUITS = Question(
    name=N_("Reading black suits"),
    effect=N_("Spades and clubs are hard to see on the dark theme."),
    advice=TELL_THE_OPERATOR,
    asking=screens.ask_about_suits,
)

MENUS = Question(
    name=N_("Clearing a menu"),
    effect=N_("A menu goes on showing an old choice."),
    advice=TELL_THE_OPERATOR,
    asking=screens.ask_about_menus,
)


def _mention_soon(bench: Bench) -> None:
    """Mention the manager after a while. A phone shows no notification while Discord is open."""

    async def mention() -> None:
        try:
            with speaking(bench.request.language):
                await checks.mention_the_manager(bench, "question")
        except FAILED as error:
            log_failure(OWNER, "mention the manager", error)
        # The test may have ended while the mention was on its way.
        if bench.finished:
            await bench.clean_up()

    bench.cancel_later(bench.tools.tasks.later(screens.MENTION_SECONDS, mention).cancel)


NOTIFICATION = Question(
    name=N_("Reading a notification"),
    effect=N_("Players who have switched apps may miss their turn."),
    advice=N_("Check your notification settings for this server, and try again."),
    after=checks.MENTION,
    asking=screens.ask_about_notification,
    prepare=_mention_soon,
)
