"""A player's private hand at a table. On a phone it is often all that is on screen."""

from collections.abc import Iterator

from bot.engine.views import SeatView
from bot.languages import N_, _
from bot.screens.attendance import absences_line, casual_notice
from bot.screens.auto_play import auto_play_button, auto_play_lines
from bot.screens.card_words import words_button
from bot.screens.hand_end import finished_hand_screen
from bot.screens.hand_extras import HandExtras, table_ids
from bot.screens.held_cards import Held, call_button, called_line, drawn_line, held_cards
from bot.screens.ids import Action
from bot.screens.layout import (
    Component,
    Layout,
    Style,
    button,
    notice,
    panel,
    room_left,
    row,
    small,
    text,
)
from bot.screens.match_end import own_final_screen
from bot.screens.names import names_of
from bot.screens.pictures import Pictures, for_reader
from bot.screens.results import review_button
from bot.screens.table_parts import (
    next_hand_button,
    next_hand_line,
    paused_line,
    stop_refusal,
    stop_request,
    vote_buttons,
)
from bot.screens.turn import turn_screen
from bot.screens.words import written
from bot.tables.seats import Seat
from bot.tables.views import HandView, Holding, TableView

_AIM = N_("Empty your hand first to win.")


def hand_screen(view: HandView, pictures: Pictures, note: str = "") -> Layout:
    """Whichever screen suits the stage of the match. The note goes above it."""
    pictures = for_reader(pictures)
    table, seat, holding = view.table, view.seat, view.holding
    if table and table.ending:
        return own_final_screen(table, holding, pictures)
    if not seat:
        return notice(note or _("You're not in this game any more."))
    if not holding:
        return _not_dealt_in(view.table_id, seat, note)
    if table and view.turn:
        return _screen_on_turn(table, view.turn, seat, holding, pictures, note)
    if table and view.finished:
        return _screen_between_hands(table, view.finished, seat, holding, pictures, note)
    return _screen_off_turn(view.table_id, seat, holding, pictures, note)


def seat_offer(view: TableView) -> Layout:
    """Offers a seat to a spectator who asked for their hand."""
    join = _("Join next hand") if view.match else _("Join")
    return panel(
        text(_("You're not in this game, but there's a free seat.")),
        row(button(join, Action.SIT.id(view.id), Style.GO)),
    )


def _screen_on_turn(
    table: TableView, own: SeatView, seat: Seat, holding: Holding, pictures: Pictures, note: str
) -> Layout:
    names = names_of(table.seats + table.queue)
    extras = HandExtras(
        table_ids(table.id),
        note,
        deadline=None if table.paused or table.thread_locked else table.deadline,
        hints=table.terms.hints,
        lines=[
            absences_line(table.seats, names),
            _missed_turn_line(holding),
            *_notices(seat, holding),
        ],
        button=review_button(table.id, holding.reviewable),
        rows=[row(*_buttons_for_notices(table.id, seat, holding))],
    )
    return turn_screen(own, names, pictures, extras)


def _screen_between_hands(
    table: TableView, own: SeatView, seat: Seat, holding: Holding, pictures: Pictures, note: str
) -> Layout:
    names = names_of(table.seats + table.queue)
    next_hand = None
    if seat.attended:
        next_hand = next_hand_button(table, own.public)
    extras = HandExtras(
        table_ids(table.id),
        note,
        lines=[
            absences_line(table.seats, names),
            small(next_hand_line(table)),
            *_notices(seat, holding),
        ],
        rows=[
            row(next_hand, review_button(table.id, holding.reviewable), _refresh_button(table.id)),
            row(*_buttons_for_notices(table.id, seat, holding)),
        ],
    )
    return finished_hand_screen(own, names, pictures, extras)


def _screen_off_turn(
    table_id: int, seat: Seat, holding: Holding, pictures: Pictures, note: str
) -> Layout:
    """Shows nothing of the table, so that other people's moves do not outdate it."""
    make_id = table_ids(table_id)
    lines = [note]
    call = None
    if seat.attended:
        lines.append(_("Your cards light up on your turn."))
        if holding.may_call:
            call = call_button(make_id)
    lines.append(_missed_turn_line(holding))
    if holding.fresh_cause:
        lines.append(drawn_line(holding.fresh, holding.fresh_cause))
    if holding.called:
        lines.append(called_line())
    lines += _notices(seat, holding)
    below = [
        row(call, review_button(table_id, holding.reviewable), _refresh_button(table_id)),
        row(*_buttons_for_notices(table_id, seat, holding)),
    ]
    held = Held(holding.cards, holding.chart, holding.drawn)
    return panel(*held_cards(held, lines, pictures, make_id, room_left(*below)), *below)


def _not_dealt_in(table_id: int, seat: Seat, note: str) -> Layout:
    """The hand of someone who has a seat, and no cards yet."""
    if seat.from_first_deal:
        lines = [_("You're in!") + " " + _("Your cards will appear here.")]
    else:
        lines = [
            _("You're in from the next hand.") + " " + _("Your cards will appear here."),
            small(_("Latecomers play unrated.")),
        ]
    if seat.beginner:
        lines.append("🎯 " + _(_AIM))
    if seat.casual_until:
        lines.append(casual_notice(seat.casual_until))
    return panel(text(note, *lines), row(_refresh_button(table_id), words_button()))


def _missed_turn_line(holding: Holding) -> str:
    """What the clock did on the seat's last turn, or nothing if that turn did not run out."""
    if not holding.by_the_clock:
        return ""
    played = [card for event in holding.by_the_clock for card in event.played]
    if played:
        return "⏰ " + _("Your time ran out, so the clock played {cards}.", cards=written(*played))
    return "⏰ " + _("Your time ran out, so the clock drew for you.")


def _notices(seat: Seat, holding: Holding) -> Iterator[str]:
    """Lines about the seat and the table that have nothing to do with the cards."""
    if seat.beginner:
        yield "🎯 " + _(_AIM)
    if seat.casual_until and not seat.attendance.moved:
        yield small(casual_notice(seat.casual_until))
    if holding.closes_at:
        yield paused_line(holding.closes_at)
    elif not seat.attended:
        yield _("A computer is playing your cards.")
    elif seat.attendance.missed and holding.allows_sleep:
        yield small("⏰ " + _("After a day without a move, a computer takes over."))
    elif seat.attendance.missed:
        yield small("⏰ " + _("One more miss means away, and a computer takes over."))
    yield from auto_play_lines(seat.auto_play)
    if holding.may_claim:
        yield "🏁 " + _("The others have gone. Claim the win, or play on.")
    if holding.stop_vote:
        yield stop_request(holding.stop_vote)
    if holding.stop_refused:
        yield stop_refusal()


def _buttons_for_notices(table_id: int, seat: Seat, holding: Holding) -> Iterator[Component]:
    """The buttons that go with the lines of `_notices`, such as `Claim win`."""
    if seat.attendance.may_return:
        yield button(_("I'm back"), Action.SIT.id(table_id), Style.GO)
    if holding.may_claim:
        yield button(_("Claim win"), Action.CLAIM.id(table_id), Style.GO)
    if holding.stop_vote and seat.attended and seat.user_id in holding.stop_vote.waiting_for:
        yield from vote_buttons(table_id)
    if holding.slow and seat.attended:
        yield auto_play_button(table_id, seat.auto_play)


def _refresh_button(table_id: int) -> Component:
    return button(_("Refresh"), Action.REFRESH.id(table_id))
