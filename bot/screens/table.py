"""The public table, at each stage of a match."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from bot.engine.chart import Chart
from bot.engine.views import PublicView
from bot.languages import _, listed
from bot.screens import story
from bot.screens.attendance import absence_word, absences_line, unrated_lines
from bot.screens.ids import Action
from bot.screens.layout import (
    FELT,
    GREY,
    Component,
    Layout,
    Style,
    bold,
    button,
    panel,
    row,
    small,
    text,
    warning,
)
from bot.screens.lobby import lobby_screen
from bot.screens.match_end import final_screen
from bot.screens.names import names_of
from bot.screens.pictures import SUIT_COLOURS, Pictures
from bot.screens.results import (
    closed_without_result,
    hand_news,
)
from bot.screens.scorings import words_for
from bot.screens.table_parts import (
    details_button,
    next_hand_button,
    next_hand_line,
    paused_line,
    stop_refusal,
    stop_request,
    terms_line,
    vote_buttons,
)
from bot.screens.words import cards_count, dotted, relative
from bot.tables.views import MatchView, TableView

RECENT_SENTENCES = 3


def table_screen(view: TableView, pictures: Pictures) -> Layout:
    match = view.match
    if view.ending and not view.placings:
        return closed_without_result(view)
    if not match:
        return lobby_screen(view, pictures)
    names = names_of(view.seats + view.queue)
    if view.ending:
        return final_screen(view, match, names)
    if match.hand.outcome:
        return _between_hands(view, match, names)
    hand = match.hand
    top = pictures.suit(hand.named) if hand.named else pictures.card(hand.top)
    recent = story.latest(hand.log, names, RECENT_SENTENCES)
    catch = button(_("Catch"), Action.CATCH.id(view.id, hand.move_number), Style.DANGER)
    return panel(
        text(
            terms_line(view, match),
            f"## {dotted(top, _stock(hand))}",
            *(_seat_line(view, match, number, names) for number in range(len(view.seats))),
            small(dotted(*recent)) if recent else None,
            *_state_of_play(view, match, names),
            *_asides(view, names),
        ),
        row(
            button(_("My hand"), Action.MY_HAND.id(view.id), Style.PRIMARY),
            None if hand.exposed is None else catch,
            button(_("Rules"), Action.RULES.id(view.id)),
            _join_button(view),
        ),
        *_occasional_buttons(view),
        colour=SUIT_COLOURS[hand.suit] if hand.suit and not view.paused else GREY,
    )


def _between_hands(view: TableView, match: MatchView, names: Sequence[str]) -> Layout:
    news, points = hand_news(match.hand, names)
    scores = words_for(match.sheet.scoring).sheet_lines(names, match.sheet)
    return panel(
        text(terms_line(view, match), f"### {news}", points),
        text(
            *scores, absences_line(view.seats, names), *_asides(view, names), next_hand_line(view)
        ),
        row(next_hand_button(view, match.hand), button(_("My hand"), Action.MY_HAND.id(view.id))),
        row(details_button(view, match), _join_button(view)),
        *_occasional_buttons(view),
        colour=FELT,
    )


def _join_button(view: TableView) -> Component | None:
    return button(_("Join"), Action.JOIN.id(view.id)) if view.has_room else None


def _stock(hand: PublicView) -> str:
    return _("Stock {number}", number=hand.stock) if hand.stock else _("Stock empty")


def _seat_line(view: TableView, match: MatchView, number: int, names: Sequence[str]) -> str:
    seat, held = view.seats[number], match.hand.counts[number]
    return dotted(
        f"▶️ **{names[number]}**" if number == match.hand.turn else f"▫️ {names[number]}",
        bold(_("1 card!")) if held == 1 else cards_count(held),
        words_for(match.sheet.scoring).score(match.sheet, number),
        absence_word(seat),
    )


def _state_of_play(view: TableView, match: MatchView, names: Sequence[str]) -> Iterator[str]:
    hand, name = match.hand, names[match.hand.turn]
    if hand.penalty:
        yield warning(_("{name} must answer or take {number}.", name=name, number=hand.penalty))
    warned = [names[n] for n, s in enumerate(view.seats) if s.attendance.missed and s.attended]
    if warned:
        yield small("⏰ " + _("One more miss means away: {names}", names=listed(warned)))
    reverses = len(view.seats) > 2 and _has_reverse(hand.rules.chart())
    direction = _("↓ Play goes down") if hand.direction > 0 else _("↑ Play goes up")
    timed = view.seats[hand.turn].attended and not view.paused
    clock = _("{name}'s turn ends {when}", name=name, when=relative(view.deadline))
    if line := dotted(f"⏳ {clock}" if timed else None, direction if reverses else None):
        yield small(line)


@lru_cache(maxsize=256)
def _has_reverse(chart: Chart) -> bool:
    return any(special.role.reverses for special in chart.specials())


def _asides(view: TableView, names: Sequence[str]) -> Iterator[str]:
    if view.paused:
        yield paused_line(view.deadline)
    if view.anyone_may_stop:
        yield small(_("Anyone who needs the channel can use `/eights stop`."))
    if not view.rated:
        yield from map(small, unrated_lines(view, names))
    if view.queue:
        yield small(_("In next hand: {names}", names=listed(names[len(view.seats) :])))
    if view.stop_vote:
        yield stop_request(view.stop_vote)
    if view.stop_refused:
        yield stop_refusal()


def _occasional_buttons(view: TableView) -> Iterator[Component | None]:
    if any(seat.attendance.may_return for seat in view.seats):
        yield row(button(_("I'm back"), Action.JOIN.id(view.id, detail="back"), Style.GO))
    if view.stop_vote:
        yield row(*vote_buttons(view.id))
