"""Short answers to commands, and the offer of a table elsewhere."""

from bot.languages import _
from bot.screens.ids import Action
from bot.screens.layout import FELT, Layout, Style, button, notice, panel, row, text
from bot.screens.names import plain
from bot.screens.words import channel_link


def left() -> str:
    return _("You've left.")


def left_for_now() -> str:
    return _("You've left, and a computer has your cards. **I'm back** on the table returns them.")


def rival_may_claim(name: str) -> str:
    return _("Until you're back, {name} can claim the win at once.", name=plain(name))


def left_as_winner() -> str:
    return _("The others had gone, so the win is yours.")


def leaving_question(confirm_id: str) -> Layout:
    """Asks someone whether they really mean to give up a tournament."""
    return panel(
        text(
            "### " + _("Leave for good?"),
            _("You give up any match that you're playing, and can't come back to this tournament."),
        ),
        row(
            button(_("Leave for good"), confirm_id, Style.DANGER),
            button(_("Stay"), Action.LEAVE.id(detail="stay")),
        ),
    )


def stayed() -> str:
    return _("You're still in.")


def stopped(*, scored: bool) -> str:
    if scored:
        return _("The game is closed, and scored as it stood.")
    return _("The game is stopped.")


def stop_asked() -> str:
    return _("The game stops if the other players agree within two minutes.")


def kicked(name: str) -> str:
    return _("{name} is out of this game.", name=plain(name))


def see_below() -> str:
    return _("It's posted below.")


def moved_screen() -> Layout:
    return notice(_("This has moved down the channel."))


def new_table_offer(why: str, table_id: int, asked: str) -> Layout:
    new_table = button(_("New table"), Action.NEW_TABLE.id(table_id, 0, asked), Style.GO)
    return panel(text(why, _("You can open another in a thread.")), row(new_table), colour=FELT)


def thread_name(host: str) -> str:
    return _("Crazy Eights with {name}", name=host)


def thread_link(host: str, thread_id: int) -> Layout:
    words = _(
        "{name} opened a table in {thread}.", name=plain(host), thread=channel_link(thread_id)
    )
    return panel(text(f"🃏 {words}"), colour=FELT)


def thread_is_slow() -> str:
    return "⏳ " + _(
        "Discord is slow to make threads just now, which can take a few minutes. "
        "No clock runs until a table opens, and its players get a mention."
    )


def your_thread(thread_id: int) -> str:
    return _("Your table is in {thread}.", thread=channel_link(thread_id))


def table_link(address: str) -> str:
    return _(
        "This channel already has [a table]({link}). `/eights table` brings it down here.",
        link=address,
    )
