"""What is said in a chat, or in a server that lacks the bot, where it differs from a server."""

from bot.languages import _
from bot.screens.ids import OPEN_DAILY_DEAL, START_SELF_TEST, Action
from bot.screens.layout import (
    FELT,
    Component,
    Layout,
    Style,
    beside,
    button,
    notice,
    panel,
    row,
    small,
    text,
)
from bot.screens.refusals import explain
from bot.screens.words import day_and_time
from bot.tables.refusals import Refused, Why


def needs_a_server(invite_link: str, why: str) -> Layout:
    """Stands in for the offer of a table in a thread."""
    return panel(text(why, _server_needed(invite_link)), colour=FELT)


def no_settings(invite_link: str) -> Layout:
    """Stands in for the settings, of which only the self-test works here."""
    self_test = button(_("Self-test"), START_SELF_TEST)
    return panel(text(_server_needed(invite_link)), row(self_test), colour=FELT)


def forced_private() -> Layout:
    """Replaces a message that was meant for everyone, but that Discord showed to one person."""
    return panel(
        text(
            "### " + _("Only you can see me here"),
            _("This server keeps your own apps private, so your friends would see nothing."),
            _("Play the daily deal here, the computer in my DM, or your friends in a group DM."),
        ),
        row(button(_("Daily deal"), OPEN_DAILY_DEAL, Style.GO)),
        colour=FELT,
    )


def sleeping_table(table_id: int, closes_by: float, *, dealt: bool) -> Layout:
    """What is left of a table that can no longer be edited. It stays true if play goes on below."""
    words = _(
        "Crazy Eights dozed off here. Unless someone wakes it, it closes by about {when}.",
        when=day_and_time(closes_by),
    )
    label = _("My hand") if dealt else _("Wake it")
    return panel(beside(text(small(f"💤 {words}")), button(label, Action.MY_HAND.id(table_id))))


def closed_with_no_result() -> Layout:
    """For a table that closed while nothing could edit it, and that left no record."""
    return notice(_("That game closed with no result. `/eights start` opens a new one."))


def _server_needed(invite_link: str) -> str:
    return explain(Refused(Why.NOT_IN_A_SERVER, link=invite_link))


def forget_button() -> Component:
    """The way to the question for someone who does not have the bot's commands."""
    return button(_("Forget me"), Action.FORGET.id(detail="ask"))
