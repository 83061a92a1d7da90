"""A player's review of a finished hand: their chance of winning, and their mistakes."""

from collections.abc import Iterator, Mapping, Sequence

from bot.engine.cards import Card, Suit, in_order
from bot.engine.moves import Draw, Play
from bot.engine.views import SeatView
from bot.graphs import BETTER, MISTAKE, Drop, Graph
from bot.languages import N_, _, listed, percent
from bot.players.lessons import Lesson, Then
from bot.players.playout import Plan
from bot.players.review import Better, Judgement, Review
from bot.players.solver import Verdict, is_open, other_hand
from bot.players.thinker import Hint
from bot.screens.figures import Figure
from bot.screens.ids import Action
from bot.screens.layout import (
    FELT,
    Component,
    Layout,
    Style,
    button,
    divider,
    notice,
    panel,
    row,
    small,
    text,
)
from bot.screens.pictures import Pictures, for_reader
from bot.screens.top_card import stock_left
from bot.screens.words import cards_count, dotted, suit_name, written

# A picture takes about 30 of a message's 4,000 characters, so a bigger hand is only written out.
MOST_PICTURES = 20
# A hand in which the chance never reached this much is not said to have turned.
LONG_SHOT = 0.2

LESSONS = {
    Lesson.GOES_OUT: N_("It goes out."),
    Lesson.PLAYS: N_("It gets rid of a card."),
    Lesson.KEEPS_WILD: N_("It keeps your wild card."),
    Lesson.WAITS: N_("It keeps that card for later."),
    Lesson.SHEDS_MORE: N_("It sheds more cards."),
    Lesson.ATTACKS: N_("It sets the next player back."),
    Lesson.STEERS: N_("The next player had drawn on that suit."),
    Lesson.LONGER_SUIT: N_("You hold more of that suit."),
    Lesson.HARDER_TO_FOLLOW: N_("Fewer unseen cards can follow it."),
    Lesson.EMPTIES_STOCK: N_("It empties the stock, so whoever can't follow must pass."),
    Lesson.STUCK_LESS: N_("With more cards, you are stuck less often later."),
}

NEXT_STEPS = {
    Then.NEW_CARD: N_("Then play the new card if it fits."),
    Then.HARDEST_TO_FOLLOW: N_("Then play the card that is hardest to follow."),
}

# These stand in place of a percentage.
VERDICTS = {
    Verdict.WIN: N_("a certain win"),
    Verdict.DRAW: N_("a draw with best play"),
    Verdict.LOSS: N_("lost whatever you play next"),
}


def thinking_screen() -> Layout:
    return notice(_("Looking back over the hand…"))


def review_screen(
    review: Review,
    hand_number: int | None,
    pictures: Pictures,
    hinted: Mapping[int, Hint],
    buttons: Sequence[Component] = (),
    *,
    won: bool,
) -> Layout:
    """`hinted` has the hint of each turn in which Hint advised the very move that is faulted."""
    pictures = for_reader(pictures)
    title = _("Review")
    if hand_number:
        title = _("Review of hand {number}", number=hand_number)
    heading = text(f"### {title}")
    if not review.had_choice:
        words = _("No mistakes: you had no real choice to make in that hand.")
        return panel(heading, text(words), row(*buttons), colour=FELT)
    if won and not review.mistakes:
        words = "✅ " + _("No mistakes. Well played!")
        return panel(heading, text(words), row(*buttons), colour=FELT)
    parts: list[Component | None] = []
    for mistake in review.mistakes:
        hint = hinted.get(mistake.decision.turn)
        parts += [divider(), _mistake(mistake, pictures, hint)]
    if not review.mistakes:
        parts.append(text(_("No clearly better move was found."), *_where_it_turned(review)))
    notes = [_("Judged only by what you could see then.")]
    if any(each.verdict is Verdict.LOSS for each in review.turns):
        notes.append(_("“Lost” means against best play."))
    return panel(heading, *parts, text(small(" ".join(notes))), row(*buttons), colour=FELT)


def my_hand_button(table_id: int) -> Component:
    """Sends the hand again below the review, which has pushed it out of sight."""
    return button(_("My hand"), Action.MY_HAND.id(table_id), Style.PRIMARY)


def chance_figure(review: Review, *, won: bool) -> Figure | None:
    """The chance of winning after each of the player's turns, and then how the hand ended."""
    if not review.had_choice or not review.turns:
        return None
    points = [(each.decision.turn, 100 * each.chance) for each in review.turns]
    last_turn = review.turns[-1].decision.turn
    result = 100 if won else 0
    if points[-1][1] != result:
        points.append((last_turn + 1, result))
    drops = tuple(
        Drop(each.decision.turn, 100 * each.chance, 100 * each.better.chance)
        for each in review.mistakes
        if each.better
    )
    graph = Graph((tuple(points),), drops=drops, percent=True, last_x=last_turn)
    title = _("Your chance of winning, turn by turn")
    chances = listed([_outlook(each) for each in review.turns])
    alt_text = f"{title}: {chances}"
    if not drops:
        return Figure(graph, alt_text, (title,))
    key = _(
        "{cross} a mistake, {ring} the better move", cross=MISTAKE.character, ring=BETTER.character
    )
    return Figure(graph, alt_text, (title, key))


def _outlook(move: Judgement | Better) -> str:
    """The chance of winning after a move, or in words what is proven of it."""
    if move.verdict is None:
        return percent(move.chance)
    return _(VERDICTS[move.verdict])


def _where_it_turned(review: Review) -> Iterator[str]:
    peak = review.turning_point
    best = max((each.chance for each in review.turns), default=0)
    if peak and best < LONG_SHOT:
        yield _("Your chance was never above {chance}.", chance=percent(best))
    elif peak:
        yield _(
            "The hand turned after your turn {number}. Your chance until then: {chance}.",
            number=peak.decision.turn,
            chance=_outlook(peak),
        )
    if lost := review.lost_from:
        yield _(
            "After your turn {number}, it is lost whatever you play.",
            number=lost.decision.turn,
        )


def _mistake(mistake: Judgement, pictures: Pictures, hint: Hint | None) -> Component | None:
    """One mistake: the position, the move made, and the better one."""
    decision, better = mistake.decision, mistake.better
    assert better
    public = decision.view.public
    top = _with_suit(pictures.card(public.top, decision.view.chart), public.named)
    return text(
        _("**Your turn {number}**, on {top}", number=decision.turn, top=top),
        *_held(decision.view, pictures),
        small(dotted(stock_left(public), _other_hands(decision.view))),
        f"{MISTAKE.character} {_made(mistake)}",
        f"{BETTER.character} {_stronger(decision.view, better)}",
        _owning_up(hint),
    )


def _held(view: SeatView, pictures: Pictures) -> list[str]:
    """The cards that were held: as large pictures if there are any, and always in writing."""
    cards = in_order(view.cards)
    words = _("You held {cards}", cards=written(*cards))
    if not pictures or len(cards) > MOST_PICTURES:
        return [words]
    return ["## " + pictures.cards(cards, view.chart), small(words)]


def _other_hands(view: SeatView) -> str:
    """How many cards the others held, in order of play, or which cards if the seat could tell."""
    counts, step = view.public.counts, view.public.direction
    others = [counts[(view.seat + step * n) % len(counts)] for n in range(1, len(counts))]
    if len(others) > 1:
        return _("Cards in the other hands: {counts}", counts=listed(list(map(str, others))))
    cards = cards_count(others[0])
    if is_open(view) and others[0] <= MOST_PICTURES:
        cards = written(*other_hand(view))
    return _("The other hand: {cards}", cards=cards)


def _made(mistake: Judgement) -> str:
    decision, share = mistake.decision, _outlook(mistake)
    move = decision.move
    if mistake.verdict is not None:
        if isinstance(move, Play):
            return _("You played {move}: {verdict}.", move=_play(move), verdict=share)
        return _("You passed: {verdict}.", verdict=share)
    if isinstance(move, Play):
        return _("You played {move}: {chance} to win.", move=_play(move), chance=share)
    if not isinstance(move, Draw):
        return _("You passed: {chance} to win.", chance=share)
    if decision.view.public.penalty:
        return _("You took the cards: {chance} to win.", chance=share)
    return _("You drew: {chance} to win.", chance=share)


def _stronger(view: SeatView, better: Better) -> str:
    move = _plan(view, better.plan)
    sentences = [_("**{move}** was better: {chance}.", move=move, chance=_outlook(better))]
    if better.lesson:
        sentences.append(_(LESSONS[better.lesson]))
    if isinstance(better.then, Card):
        card = written(better.then)
        sentences.append(_("Then play {card}, unless you draw something better.", card=card))
    elif better.then:
        sentences.append(_(NEXT_STEPS[better.then]))
    return " ".join(sentences)


def _owning_up(hint: Hint | None) -> str | None:
    if not hint:
        return None
    if hint.searched:
        return small("💡 " + _("Hint advises your move too. This longer look disagrees."))
    return small("💡 " + _("Hint advises your move too, but its rule of thumb is wrong here."))


def _plan(view: SeatView, plan: Plan) -> str:
    if isinstance(plan.move, Play):
        return _play(plan.move)
    if not isinstance(plan.move, Draw):
        return _("Passing")
    if view.public.penalty:
        return _("Taking the cards")
    if plan.until_fit:
        return _("Drawing until a new card fits")
    return _("Drawing one card")


def _play(play: Play) -> str:
    return _with_suit(written(*play.cards), play.suit)


def _with_suit(cards: str, named: Suit | None) -> str:
    if named:
        return f"{cards} ({suit_name(named)})"
    return cards
