"""The public table: the screen for each stage of a match, and those of a match under way."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from bot.engine.chart import Chart
from bot.engine.views import PublicView
from bot.languages import _, listed
from bot.screens import story
from bot.screens.attendance import absence_word, absences_line, unrated_lines
from bot.screens.hand_end import hand_result, scores_line
from bot.screens.ids import Action
from bot.screens.layout import (
    FELT,
    GREY,
    Component,
    Layout,
    Style,
    beside,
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
from bot.screens.results import closed_without_result
from bot.screens.scorings import words_for
from bot.screens.table_parts import (
    details_button,
    next_hand_button,
    next_hand_line,
    paused_line,
    stop_refusal,
    stop_request,
    terms_worth_saying,
    vote_buttons,
)
from bot.screens.top_card import stock_left, top_heading, top_picture
from bot.screens.without_a_server import sleeping_table
from bot.screens.words import cards_left, countdown, dotted, relative, suit_label, written
from bot.tables.views import MatchView, TableView

RECENT_SENTENCES = 2


def table_screen(view: TableView, pictures: Pictures) -> Layout:
    match = view.match
    if view.ending and not view.placings:
        return closed_without_result(view)
    if view.closes_by and not view.ending:
        return sleeping_table(view.id, view.closes_by, dealt=match is not None)
    if not match:
        return lobby_screen(view, pictures)
    names = names_of(view.seats + view.queue)
    if view.ending:
        return final_screen(view, match, names, pictures)
    if match.hand.outcome:
        return _between_hands(view, match, names, pictures)
    return _in_play(view, match, names, pictures)


def _in_play(view: TableView, match: MatchView, names: Sequence[str], pictures: Pictures) -> Layout:
    hand = match.hand
    catch = None
    if hand.exposed is not None:
        catch = button(_("Catch"), Action.CATCH.id(view.id, hand.move_number), Style.DANGER)
    colour = GREY
    if hand.suit and not view.paused:
        colour = SUIT_COLOURS[hand.suit]
    return panel(
        _whose_turn(view, hand, names, pictures),
        text(
            *_seat_lines(view, match, names, pictures),
            small(dotted(stock_left(hand), _direction(match), terms_worth_saying(view, match))),
            _one_miss_from_away(view, names),
            *_notices(view, names),
        ),
        row(
            button(_("My hand"), Action.MY_HAND.id(view.id), Style.PRIMARY),
            catch,
            button(_("Rules"), Action.RULES.id(view.id)),
            _join_button(view),
        ),
        *_occasional_buttons(view),
        colour=colour,
    )


def _between_hands(
    view: TableView, match: MatchView, names: Sequence[str], pictures: Pictures
) -> Layout:
    return panel(
        *hand_result(match.hand, names, pictures),
        text(
            scores_line(match.sheet, names),
            words_for(match.sheet.scoring).games_won_line(names, match.sheet),
            absences_line(view.seats, names),
            *_notices(view, names),
            small(terms_worth_saying(view, match)),
            small(next_hand_line(view)),
        ),
        row(next_hand_button(view, match.hand), button(_("My hand"), Action.MY_HAND.id(view.id))),
        row(details_button(view, match), _join_button(view)),
        *_occasional_buttons(view),
        colour=FELT,
    )


def _whose_turn(
    view: TableView, hand: PublicView, names: Sequence[str], pictures: Pictures
) -> Component | None:
    """Who is to play, on what and by when, and the last moves, with the top card beside them."""
    name = names[hand.turn]
    heading = "## " + _("{name} to play", name=name)
    clock = None
    waiting = view.paused or view.thread_locked or (view.asleep and view.turn_untold)
    if view.seats[hand.turn].attended and not waiting:
        clock = countdown(view.deadline)
    news = [small(dotted(*story.latest(hand.log, names, RECENT_SENTENCES)))]
    if hand.penalty:
        penalty = _("{name} must answer or take {number}.", name=name, number=hand.penalty)
        news.insert(0, warning(penalty))
    picture = top_picture(hand, pictures)
    if not picture:
        return text(heading, top_heading(hand), clock, *news)
    if hand.named:
        # NOTE: The suit that a wild card named. This goes under "Ann to play".
        top = _("on **{suit}**", suit=suit_label(hand.named))
    else:
        # NOTE: The top card. This goes under "Ann to play".
        top = _("on **{card}**", card=written(hand.top))
    return beside(text(heading, dotted(top, clock), *news), picture)


def _seat_lines(
    view: TableView, match: MatchView, names: Sequence[str], pictures: Pictures
) -> Iterator[str]:
    """Two lines for each seat: who it is, and the backs of their cards.

    The backs have a line to themselves so that the rows can be compared, however long a name is.
    """
    words = words_for(match.sheet.scoring)
    for number, seat in enumerate(view.seats):
        name, held = names[number], match.hand.counts[number]
        if number == match.hand.turn:
            name = f"▶️ **{name}**"
        score = None
        if words.total(match.sheet, number):
            score = words.score(match.sheet, number)
        yield dotted(name, cards_left(held), score, absence_word(seat))
        yield pictures.backs(held)


def _direction(match: MatchView) -> str | None:
    """Which way play goes through the list of seats, where a card can change that."""
    hand = match.hand
    if len(hand.counts) == 2 or not _has_reverse(hand.rules.chart()):
        return None
    if hand.direction > 0:
        return _("↓ Play goes down")
    return _("↑ Play goes up")


@lru_cache(maxsize=256)
def _has_reverse(chart: Chart) -> bool:
    return any(special.role.reverses for special in chart.specials())


def _one_miss_from_away(view: TableView, names: Sequence[str]) -> str | None:
    warned = [names[n] for n, s in enumerate(view.seats) if s.attendance.missed and s.attended]
    if not warned or view.terms.allows_sleep:
        return None
    return small("⏰ " + _("One more miss means away: {names}", names=listed(warned)))


def _notices(view: TableView, names: Sequence[str]) -> Iterator[str]:
    """Lines about the table and its people that have nothing to do with the cards."""
    if view.thread_locked:
        yield "🔒 " + _(
            "This thread is locked, so the clock has stopped. The game closes {when}.",
            when=relative(view.deadline),
        )
    elif view.paused:
        yield paused_line(view.deadline)
    elif view.asleep:
        yield "💤 " + _("**Press any button** to wake me. I wait for anyone I can't mention.")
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


def _join_button(view: TableView) -> Component | None:
    if not view.has_room:
        return None
    return button(_("Join"), Action.JOIN.id(view.id))


def _occasional_buttons(view: TableView) -> Iterator[Component | None]:
    """Rows of the buttons that are there only while someone is away or a vote is open."""
    if any(seat.attendance.may_return for seat in view.seats):
        yield row(button(_("I'm back"), Action.JOIN.id(view.id, detail="back"), Style.GO))
    if view.stop_vote:
        yield row(*vote_buttons(view.id))
