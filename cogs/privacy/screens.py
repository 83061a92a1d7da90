"""The question that `/eights forget-me` asks, and its answers."""

from bot.languages import N_, _
from bot.screens.ids import Action
from bot.screens.layout import Layout, Style, button, panel, row, text
from bot.store.records import WAIT_DAYS

FORGOTTEN = N_("Done. Your id and name are erased.")
NOT_FORGOTTEN = N_("Nothing was erased.")
NOT_ALL_FORGOTTEN = N_("I couldn't finish erasing you just now. Please try again shortly.")


def forget_question() -> Layout:
    return panel(
        text(
            "### " + _("Forget you?"),
            _(
                "This takes you out of any game and erases your id and name from this bot's "
                "records, in every server. Your ratings and stats go for good."
            ),
            _(
                "Wherever you have rated results, you then stay off the boards for {days} days.",
                days=WAIT_DAYS,
            ),
        ),
        row(
            button(_("Forget me"), Action.FORGET.id(detail="yes"), Style.DANGER),
            button(_("Cancel"), Action.FORGET.id(detail="no")),
        ),
    )
