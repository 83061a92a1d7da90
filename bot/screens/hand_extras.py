"""What a way to play adds to the screens of a hand.

`turn_screen`, `finished_hand_screen` and `picker_screen` render the engine's view, and know nothing
of tables. Whoever calls them says here where a press should go and what else to show.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.screens.ids import Action
from bot.screens.layout import Component

# Makes a button's custom id from its action, its move number and its detail. The actions are PLAY,
# PICK_SUIT, SEVERAL, DRAW, PASS, CALL, HINT and REFRESH, with the details in `cogs/play/cog.py`.
# CALL and REFRESH suit any move, so their move number is 0.
MakeId = Callable[[Action, int, object], str]


class HandExtras(NamedTuple):
    make_id: MakeId
    note: str = ""  # An answer to the last press, shown above everything else.
    deadline: float | None = None  # When the turn runs out, if there is a clock.
    hints: bool = False  # Whether a turn has a Hint button.
    lines: Sequence[str | None] = ()  # More text. A line that is None is left out.
    button: Component | None = None  # One more button on a turn, to follow Draw and Hint.
    rows: Sequence[Component | None] = ()  # More rows of buttons, for the end of the screen.


def table_ids(table_id: int) -> MakeId:
    """Makes the custom ids that send a press to this table."""

    def make_id(action: Action, move_number: int, detail: object) -> str:
        return action.id(table_id, move_number, detail)

    return make_id
