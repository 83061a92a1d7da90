"""A daily game in play, and Expert's game of the same deal. Both are private."""

from collections.abc import Sequence

from bot.engine.views import SeatView
from bot.languages import _
from bot.players.levels import Level
from bot.screens import story
from bot.screens.hand_extras import HandExtras, MakeId
from bot.screens.ids import Action
from bot.screens.layout import (
    FELT,
    Component,
    Layout,
    beside,
    bold,
    button,
    divider,
    panel,
    row,
    small,
    text,
)
from bot.screens.names import plain
from bot.screens.pictures import Pictures
from bot.screens.top_card import top_heading, top_picture
from bot.screens.turn import turn_screen
from bot.screens.words import cards_left
from cogs.daily.screens import DailyAction
from cogs.daily.screens.words import computer_name, title
from cogs.daily.views import ExpertStep


def daily_ids(day: int) -> MakeId:
    """Makes the custom ids that send a press on a hand to the presser's game of this day."""

    def make_id(action: Action, move_number: int, detail: object) -> str:
        return DailyAction.DAILY.id(day, move_number, f"{action} {detail}".strip())

    return make_id


def seat_names(player_name: str) -> tuple[str, str]:
    return plain(player_name), computer_name(Level.NORMAL)


def game_screen(
    own: SeatView, name: str, day: int, today: int, pictures: Pictures, note: str = ""
) -> Layout:
    """The ordinary hand, with no clock and no hints."""
    lines = [small(title(day))]
    today_offer = None
    if day < today:
        lines.append(small(_("A new deal is ready, but you can finish this one first.")))
        today_offer = today_button()
    elif not own.public.log:
        lines.append(small(_("Same cards for everyone, and one try. The fewest turns win.")))
    if note:
        lines.append(note)
    extras = HandExtras(daily_ids(day), note="\n".join(lines), button=today_offer)
    return turn_screen(own, seat_names(name), pictures, extras)


def today_button() -> Component:
    return button(_("Today's deal"), DailyAction.DAILY.id(detail="today"))


def expert_button(day: int) -> Component:
    return button(_("Expert's game"), DailyAction.DAILY.id(day, 0, "expert"))


def expert_screen(steps: Sequence[ExpertStep], index: int, day: int, pictures: Pictures) -> Layout:
    """One of Expert's moves: what it held, what it did, and how the computer replied."""
    step = steps[index]
    own, public = step.view, step.view.public
    names = computer_name(Level.EXPERT), computer_name(Level.NORMAL)
    [move] = story.latest([step.move], names, 1)
    replies = story.latest(step.replies, names, len(step.replies))
    counter = _("Move {number} of {total}", number=index + 1, total=len(steps))
    heading = ["### " + _("Expert's game"), small(counter)]
    picture = top_picture(public, pictures)
    if not picture:
        heading.append(top_heading(public))
    is_last = index + 1 == len(steps)
    # The word after "expert" keeps the two ids apart even when they name the same move.
    previous = DailyAction.DAILY.id(day, max(index - 1, 0), "expert previous")
    following = DailyAction.DAILY.id(day, index + 1, "expert next")
    return panel(
        beside(text(*heading), picture),
        text(
            small(_("Expert holds")),
            f"## {pictures.cards(own.cards, own.chart)}",
            small(f"{names[1]} {cards_left(public.counts[1])}"),
        ),
        divider(),
        text(bold(move), *replies),
        row(
            button(_("Previous"), previous, disabled=index == 0),
            button(_("Next"), following, disabled=is_last),
        ),
        colour=FELT,
    )
