"""Auto-play's button on a hand, and its account of what it did."""

from collections.abc import Iterable, Iterator

from bot.engine.cards import Card
from bot.languages import _, ngettext
from bot.screens.ids import Action
from bot.screens.layout import Component, Style, button, small
from bot.screens.words import written
from bot.store.records import Placing
from bot.tables.seats import AutoPlay


def auto_play_button(table_id: int, auto_play: AutoPlay | None) -> Component:
    """Turns it on or off. The id says which, so that a double tap does not undo itself."""
    if auto_play:
        custom_id = Action.AUTO_PLAY.id(table_id, detail="off")
        return button(_("Auto-play"), custom_id, Style.GO, emoji={"name": "✅"})
    return button(_("Auto-play"), Action.AUTO_PLAY.id(table_id, detail="on"))


def auto_play_lines(auto_play: AutoPlay | None) -> Iterator[str]:
    """What it has done since the player's own last move, which may have been in an earlier hand."""
    if not auto_play or auto_play == AutoPlay():
        return
    yield small(_("Since your last move"))
    if auto_play.drawn:
        yield "⏩ " + ngettext(
            "Auto-play drew {count} card.", "Auto-play drew {count} cards.", auto_play.drawn
        )
    if auto_play.played:
        yield "⏩ " + _("Auto-play played {cards}.", cards=written(*auto_play.played))


def last_auto_play_lines(placings: Iterable[Placing], reader: int | None) -> Iterator[str]:
    """The same from a match's result, for the one player who reads it."""
    for placing in placings:
        if reader and placing.user_id == reader:
            played = tuple(map(Card, placing.auto_played.split()))
            yield from auto_play_lines(AutoPlay(played, placing.auto_drawn))


def auto_play_explained() -> str:
    """What it will do, for the player who has just turned it on."""
    return "⏩ " + _(
        "Auto-play is on. After your first move, it draws or plays whenever you have no "
        "choice, and calls your last card. A wild card waits for you, unless it wins."
    )
