"""The table before the deal."""

from bot.engine.rules import DEFAULT_TARGET
from bot.screens.ids import Action
from bot.screens.layout import (
    FELT,
    Layout,
    Style,
    beside,
    button,
    panel,
    row,
    small,
    text,
    thumbnail,
)
from bot.screens.options import differences
from bot.screens.pictures import BACK, Pictures
from bot.screens.words import duration, goal, who
from bot.tables.seats import Seat
from bot.tables.views import TableView

BIG_TABLE = 5


def lobby_screen(view: TableView, pictures: Pictures) -> Layout:
    terms, players = view.terms, len(view.seats)
    changes = differences(terms.rules) + ["Hints: off"] * (not terms.hints)
    # Big tables score so fast that the usual target is often one hand.
    suggested = DEFAULT_TARGET * (players - 2)
    too_quick = players >= BIG_TABLE and 0 < terms.target < suggested
    return panel(
        beside(
            text(
                "## Crazy Eights",
                f"**{terms.rules.preset}** · {goal(terms.target)}",
                small(f"{duration(terms.turn_seconds)} a turn"),
            ),
            thumbnail(pictures.url(BACK), "The back of a card"),
        ),
        text(
            "⚠️ The host changed the rules or target." if view.terms_changed else None,
            *(f"- {change}" for change in changes),
        ),
        text(
            small(f"{players} of {terms.rules.max_players} seats"),
            *(_seat_line(seat, view.host_id) for seat in view.seats),
        ),
        text(
            f"💡 Big tables score fast. Try a target of {suggested}." if too_quick else None,
            small("Press **Join** to play. The host presses **Start**."),
        ),
        row(
            button("Join", Action.JOIN.id(view.id), Style.PRIMARY),
            button("Leave", Action.LEAVE.id(view.id)),
            button("Start", Action.START.id(view.id), Style.GO),
        ),
        row(
            button("Add computer", Action.ADD_COMPUTER.id(view.id)),
            button("Options", Action.OPTIONS.id(view.id)),
            button("Rules", Action.RULES.id(view.id)),
        ),
        colour=FELT,
    )


def _seat_line(seat: Seat, host_id: int) -> str:
    role = seat.level or ("host" if seat.user_id == host_id else "")
    return f"**{who(seat)}** · {role}" if role else f"**{who(seat)}**"
