"""A player's private hand. On a phone it is often all that is on screen."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import ceil

from bot.engine.cards import Card, Suit
from bot.engine.chart import Chart
from bot.engine.moves import Act
from bot.engine.views import SeatView
from bot.languages import _, current_language, listed
from bot.screens import story
from bot.screens.attendance import absences_line, casual_notice
from bot.screens.ids import Action
from bot.screens.layout import (
    FELT,
    GOLD,
    GREY,
    Component,
    Layout,
    Style,
    button,
    notice,
    panel,
    row,
    rows,
    small,
    text,
)
from bot.screens.names import names_of
from bot.screens.pictures import SUIT_COLOURS, Pictures
from bot.screens.results import (
    closed_without_result,
    for_the_record,
    hand_news,
    match_news,
    place_line,
    review_button,
)
from bot.screens.roles import label
from bot.screens.scorings import words_for
from bot.screens.table import (
    named_suit,
    next_hand_button,
    next_hand_line,
    paused_line,
    rematch_button,
    stop_refusal,
    stop_request,
    vote_buttons,
)
from bot.screens.tournament import verdict_lines
from bot.screens.words import a_rank, a_suit, cards_count, dotted, relative, written
from bot.tables.seats import Seat
from bot.tables.views import HandView, Holding, MatchView, TableView

# Beyond this only the playable cards are buttons, and at most 20 different cards ever are.
MOST_BUTTONS = 20
MOST_ROWS = 5
MOST_SENTENCES = 10


def hand_screen(view: HandView, pictures: Pictures, note: str = "") -> Layout:
    table, seat, holding = view.table, view.seat, view.holding
    if table and table.ending:
        return _match_over(table, holding)
    if not seat:
        return notice(note or _("You're not in this game any more."))
    if not holding:
        return _waiting(view.table_id, seat, note)

    cards: list[Component | None] = []
    if table and table.match and view.turn:
        lines = _on_turn(table, table.match, view.turn, pictures)
        controls = _turn_buttons(table, view.turn)
        cards = _cards(view.table_id, holding, view.turn, pictures)
        colour = SUIT_COLOURS[view.turn.public.suit or Suit.SPADES]
    elif table and table.match:
        lines, colour = _hand_over(table, table.match, holding), FELT
        controls = [next_hand_button(table, table.match) if seat.attended else None]
    else:
        lines, colour = [_("Your cards light up on your turn.")] * seat.attended, GREY
        controls = [_call_button(view.table_id) if holding.may_call and seat.attended else None]
        cards = _cards(view.table_id, holding, None, pictures)
    controls.append(review_button(view.table_id, holding.reviewable))
    controls.append(None if view.turn else _refresh_button(view.table_id))
    return panel(
        text(note, *lines, *_own_news(view, holding) if cards else (), *_asides(seat, holding)),
        *cards,
        row(*controls),
        row(*_occasional_buttons(view.table_id, seat, holding)),
        colour=colour,
    )


def prompt(own: SeatView) -> str:
    public = own.public
    if public.penalty:
        if not own.playable:
            return _("You have no answer, so take {number}.", number=public.penalty)
        answers = listed(_kinds(public.answers, own.chart.deck), "or")
        if own.may_draw:
            return _("Play {cards}, or take {number}.", cards=answers, number=public.penalty)
        return _("Play {cards}.", cards=answers)
    if own.may_pass:
        return _("Play {card}, or pass.", card=written(*own.playable))
    if own.barred:
        return _("You can't go out on {card}, so draw.", card=written(*own.cards))
    cards, wild = _wanted(own.chart, public.top, public.named, current_language())
    if not own.playable:
        return _("You need {cards}, so draw.", cards=cards)
    if not wild and not own.chart.wild.isdisjoint(own.cards):
        return _("Play {cards}, but nothing wild.", cards=cards)
    return _("Play {cards}.", cards=cards)


def seat_offer(view: TableView) -> Layout:
    """For a spectator who asked for their hand."""
    join = _("Join next hand") if view.match else _("Join")
    return panel(
        text(_("You're not in this game, but there's a free seat.")),
        row(button(join, Action.SIT.id(view.id), Style.GO)),
    )


@lru_cache(maxsize=1024)
def _wanted(chart: Chart, top: Card, named: Suit | None, _language: str) -> tuple[str, bool]:
    """What fits, in words, and whether any wild card does."""
    wild = [card for card in chart.wild if chart.fits(card, top, named)]
    wanted = [] if named else [a_rank(top.rank)]
    wanted += [a_suit(suit)] if (suit := named or top.suit) else []
    return listed(list(dict.fromkeys(wanted + _kinds(wild, chart.deck))), "or"), bool(wild)


def _kinds(cards: Sequence[Card], deck: Sequence[Card]) -> list[str]:
    """Whole ranks by name, and any other cards one by one."""
    kinds = {}
    for card in deck:
        if card in cards:
            whole = all(other in cards for other in deck if other.rank is card.rank)
            kinds[a_rank(card.rank) if whole else written(card)] = True
    return list(kinds)


def _on_turn(table: TableView, match: MatchView, own: SeatView, pictures: Pictures) -> list[str]:
    public, names = own.public, names_of(table.seats + table.queue)
    since = story.latest(story.since_last_move(public.log, own.seat), names, MOST_SENTENCES)
    if public.named:
        turn = _("**Your turn.** The suit is **{suit}**.", suit=named_suit(public, pictures))
    else:
        turn = _("**Your turn** on **{card}**.", card=written(public.top))
    counts = [(names[seat], held) for seat, held in enumerate(public.counts) if seat != own.seat]
    others = dotted(*(f"{name} {cards_count(held)}" for name, held in counts))
    if len(counts) > 2:
        others = _("Cards: {counts}", counts=dotted(*(f"{name} {held}" for name, held in counts)))
    clock = "" if table.paused else f"⏳\N{NO-BREAK SPACE}{relative(table.deadline)}"
    return [
        small(dotted(*since)) if since else "",
        f"{turn} {prompt(own)} {clock}",
        small(others),
        absences_line(table.seats, names) or "",
        _scores(match, names, own.seat),
    ]


def _scores(match: MatchView, names: Sequence[str], own: int) -> str:
    sheet = match.sheet
    if sheet.scoring.is_one_hand:
        return ""
    figures = words_for(sheet.scoring).figures
    others = [f"{names[seat]} {figures(sheet, seat)}" for seat in sheet.seats if seat != own]
    # NOTE: One's own score, and then the others' names with theirs.
    return small(_("Score: you {own} · {others}", own=figures(sheet, own), others=dotted(*others)))


def _hand_over(table: TableView, match: MatchView, holding: Holding) -> list[str]:
    names = names_of(table.seats + table.queue)
    news, points = hand_news(match.hand, names)
    won = match.hand.outcome and match.hand.outcome.winner == holding.number
    return [
        f"{'🎉 ' * bool(won)}**{news}**",
        points,
        _scores(match, names, holding.number),
        absences_line(table.seats, names) or "",
        next_hand_line(table) or "",
    ]


def _match_over(table: TableView, holding: Holding | None) -> Layout:
    if not table.placings or not table.match:
        return closed_without_result(table)
    names = names_of(table.seats + table.queue)
    seat = holding.number if holding else None
    own = None if seat is None else place_line(table.placings[seat], names[seat], table.terms)
    reader = None if seat is None else table.seats[seat].user_id
    again = _("Play again?") if table.policy.hosted else None
    return panel(
        text(
            f"### {match_news(table, names)}",
            own,
            *verdict_lines(table.verdict, table.seats, reader),
            *map(small, for_the_record(table, names)),
            again if holding else small(_("`/eights start` opens a new one.")),
        ),
        row(rematch_button(table), review_button(table.id, holding.reviewable))
        if holding
        else None,
        colour=GOLD,
    )


def _own_news(view: HandView, holding: Holding) -> Iterator[str]:
    if holding.by_the_clock:
        played = [card for event in holding.by_the_clock for card in event.played]
        if played:
            yield "⏰ " + _(
                "Your time ran out, so the clock played {cards}.", cards=written(*played)
            )
        else:
            yield "⏰ " + _("Your time ran out, so the clock drew for you.")
    cause, cards = holding.fresh_cause, written(*holding.fresh)
    if cause and cause.act is Act.CAUGHT:
        yield _("You drew **{cards}**, caught without calling.", cards=cards)
    elif cause and cause.act is Act.TOOK and cause.card:
        yield _("You drew **{cards}** because of {card}.", cards=cards, card=written(cause.card))
    # On a new turn, what was drawn on the last one is old news.
    elif cause and not (view.turn and story.turn_is_new(view.turn.public.log, holding.number)):
        yield _("You drew **{cards}**", cards=cards)
    if holding.called:
        yield "✅ " + _("You called last card.")


def _waiting(table_id: int, seat: Seat, note: str) -> Layout:
    """The hand of someone who has a seat, and no cards yet."""
    if seat.from_first_deal:
        lines = [_("You're in!") + " " + _("Your cards will appear here.")]
    else:
        lines = [
            _("You're in from the next hand.") + " " + _("Your cards will appear here."),
            small(_("Latecomers play unrated.")),
        ]
    if seat.casual_until:
        lines.append(casual_notice(seat.casual_until))
    return panel(text(note, *lines), row(_refresh_button(table_id)))


def _asides(seat: Seat, holding: Holding) -> Iterator[str]:
    if seat.casual_until and not seat.attendance.moved:
        yield small(casual_notice(seat.casual_until))
    if holding.closes_at:
        yield paused_line(holding.closes_at)
    elif not seat.attended:
        yield _("A computer is playing your cards.")
    elif seat.attendance.missed:
        yield small("⏰ " + _("One more miss means away, and a computer takes over."))
    if holding.may_claim:
        yield "🏁 " + _("The others have gone. Claim the win, or play on.")
    if holding.stop_vote:
        yield stop_request(holding.stop_vote)
    if holding.stop_refused:
        yield stop_refusal()


def _turn_buttons(table: TableView, own: SeatView) -> list[Component | None]:
    number, penalty = own.public.move_number, own.public.penalty
    draw = _("Take {number}", number=penalty) if penalty else _("Draw")
    style = Style.PLAIN if own.playable else Style.GO
    return [
        button(draw, Action.DRAW.id(table.id, number), style) if own.may_draw else None,
        button(_("Pass"), Action.PASS.id(table.id, number)) if own.may_pass else None,
        button(_("Play several"), Action.SEVERAL.id(table.id, number)) if own.several else None,
        _call_button(table.id) if own.may_call else None,
        button(_("Hint"), Action.HINT.id(table.id, number)) if table.terms.hints else None,
    ]


def _occasional_buttons(table_id: int, seat: Seat, holding: Holding) -> Iterator[Component]:
    if seat.attendance.may_return:
        yield button(_("I'm back"), Action.SIT.id(table_id), Style.GO)
    if holding.may_claim:
        yield button(_("Claim win"), Action.CLAIM.id(table_id), Style.GO)
    if holding.stop_vote and seat.attended and seat.user_id in holding.stop_vote.waiting_for:
        yield from vote_buttons(table_id)


def _call_button(table_id: int) -> Component:
    return button(_("Last card!"), Action.CALL.id(table_id), Style.DANGER)


def _refresh_button(table_id: int) -> Component:
    return button(_("Refresh"), Action.REFRESH.id(table_id))


def _cards(
    table_id: int, holding: Holding, turn: SeatView | None, pictures: Pictures
) -> list[Component | None]:
    """Buttons, with twins sharing one, and lines of text for any cards that get none."""
    held, playable = Counter(holding.cards), turn.playable if turn else ()
    shown = list(held) if len(held) <= MOST_BUTTONS else playable
    number = turn.public.move_number if turn else 0
    buttons = [
        button(
            label(card, holding.chart.roles[card], held[card]),
            (
                Action.PICK_SUIT if card in holding.chart.wild and held.total() > 1 else Action.PLAY
            ).id(table_id, number, card),
            Style.PRIMARY if card in playable else Style.PLAIN,
            disabled=card not in playable,
            emoji=pictures.emoji(card),
        )
        for card in shown
    ]
    width = _across(len(buttons), bool(pictures), any(" " in each["label"] for each in buttons))
    if len(shown) == len(held):
        return rows(buttons, width)
    rest = [
        f"{pictures.inline(suit or '')} {written(*cards)}".strip()
        for suit in (*Suit, None)
        if (cards := [card for card in holding.cards if card.suit is suit and card not in shown])
    ]
    heading = _("Your other cards:") if shown else _("Your cards:")
    return [*rows(buttons, width), text(small(heading), *rest)]


def _across(buttons: int, pictures: bool, marked: bool) -> int:
    """As many as fit across a phone, unless a message's 40 parts would run out."""
    return max(ceil(buttons / MOST_ROWS), 4 - pictures - marked)
