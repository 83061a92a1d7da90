"""Who is absent and who is unrated, in words."""

from collections.abc import Iterator, Sequence

from bot.languages import N_, _, listed
from bot.screens.layout import small
from bot.screens.words import dotted, relative
from bot.store.walk_outs import WALK_OUTS_UNTIL_CASUAL
from bot.tables.seats import Absent, Seat
from bot.tables.views import TableView

# NOTE: A word beside a player's name, and then the same as a sentence.
_LEFT = N_("left"), N_("{name} has left")
_ABSENCES = {
    Absent.AWAY: (N_("away"), N_("{name} is away")),
    Absent.LEFT: _LEFT,
    Absent.WITHDRAWN: _LEFT,
    Absent.KICKED: (N_("removed"), N_("{name} was removed")),
}


def absence_word(seat: Seat) -> str | None:
    """A word to put beside the name of someone who is absent."""
    absence = seat.attendance.absence
    if not absence:
        return None
    word, _sentence = _ABSENCES[absence.why]
    return f"*{_(word)}*"


def absences_line(seats: Sequence[Seat], names: Sequence[str]) -> str | None:
    """Everyone who is absent, for a screen that has no line for each seat."""
    sentences = []
    for seat, name in zip(seats, names, strict=False):
        if seat.attendance.absence:
            _word, sentence = _ABSENCES[seat.attendance.absence.why]
            sentences.append(_(sentence, name=name))
    if not sentences:
        return None
    return small(dotted(*sentences))


def unrated_lines(view: TableView, names: Sequence[str]) -> Iterator[str]:
    """Which people are unrated in a match that was meant to be rated, and why."""
    walked_out, late = _unrated(view, names)
    if walked_out:
        yield _("Unrated, for walking out too often: {names}", names=listed(walked_out))
    if late:
        yield _("Unrated, for not playing from the start: {names}", names=listed(late))


def why_casual_lines(view: TableView, names: Sequence[str]) -> Iterator[str]:
    """Why a match that was meant to be rated has counted for nobody."""
    walked_out, late = _unrated(view, names)
    if walked_out:
        yield _("Walked out too often: {names}", names=listed(walked_out))
    if late:
        yield _("Did not play from the start: {names}", names=listed(late))


def casual_notice(casual_until: float) -> str:
    """Tells a person why their seat is casual."""
    return _(
        "You walked out of {number} rated games within a day, so you play casually. "
        "You can play rated again {when}.",
        number=WALK_OUTS_UNTIL_CASUAL,
        when=relative(casual_until),
    )


def _unrated(view: TableView, names: Sequence[str]) -> tuple[list[str], list[str]]:
    """The names of those with too many walk-outs, and of those who missed the start."""
    people = [(seat, name) for seat, name in zip(view.seats, names, strict=False) if seat.user_id]
    if not view.terms.rated or len(people) < 2:
        return [], []
    walked_out = [name for seat, name in people if seat.casual_until]
    late = [name for seat, name in people if not seat.casual_until and _missed_start(view, seat)]
    return walked_out, late


def _missed_start(view: TableView, seat: Seat) -> bool:
    first_move_to_come = seat.attended and seat.may_be_rated and not view.ending
    return not seat.rated and not first_move_to_come
