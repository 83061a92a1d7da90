"""How a match ended, on the table and on a private hand."""

from collections.abc import Sequence

from bot.engine.views import PublicView
from bot.languages import _, listed
from bot.screens.auto_play import last_auto_play_lines
from bot.screens.hand_end import cards_left_lines
from bot.screens.ids import OPEN_LEADERBOARD, Action
from bot.screens.layout import (
    GOLD,
    Component,
    Layout,
    Style,
    beside,
    bold,
    button,
    divider,
    panel,
    row,
    small,
    text,
)
from bot.screens.moments import moment_line, tally_lines
from bot.screens.names import Named, names_of
from bot.screens.pictures import TROPHY, Pictures
from bot.screens.results import (
    closed_without_result,
    for_the_record,
    hand_news,
    match_news,
    place_lines,
    review_button,
    why_blocked,
    winners,
)
from bot.screens.scorings import stalling_rule, words_for
from bot.screens.table_parts import details_button, terms_worth_saying
from bot.screens.words import written
from bot.store.records import MatchRecord
from bot.tables.policy import Ending
from bot.tables.terms import Terms
from bot.tables.views import Holding, MatchView, TableView, Verdict


def final_screen(
    view: TableView, match: MatchView, names: Sequence[str], pictures: Pictures
) -> Layout:
    """The public table of a match that has a result.

    After several hands a graph takes the place of the last hand's cards, which `Details` shows.
    """
    parts = _result(view, match, names, pictures)
    if len(match.sheet.hands) == 1:
        parts += _last_cards(match, names, pictures)
    return panel(
        *parts,
        text(*map(small, for_the_record(view, names)), small(terms_worth_saying(view, match))),
        row(
            _rematch_button(view.id) if view.policy.hosted else None,
            button(_("Leaderboard"), OPEN_LEADERBOARD),
            details_button(view, match),
        ),
        colour=GOLD,
    )


def own_final_screen(view: TableView, holding: Holding | None, pictures: Pictures) -> Layout:
    """A private hand once its table has closed. Someone who was never dealt in has no holding."""
    match = view.match
    if not view.placings or not match:
        return closed_without_result(view)
    names = names_of(view.seats + view.queue)
    lines = [small(line) for line in for_the_record(view, names)]
    reader, buttons = None, None
    if holding:
        reader = view.seats[holding.number].user_id
        lines += last_auto_play_lines(view.placings, reader)
        buttons = row(
            *_verdict_buttons(view.verdict, reader),
            _rematch_button(view.id) if view.policy.hosted else None,
            review_button(view.id, holding.reviewable),
        )
    else:
        lines.append(small(_("`/eights start` opens a new one.")))
    parts = _result(view, match, names, pictures) + _last_cards(match, names, pictures)
    if view.verdict:
        parts.append(divider())
    return panel(
        *parts,
        text(*_verdict_lines(view.verdict, view.seats, reader), *lines),
        buttons,
        colour=GOLD,
    )


def _result(
    view: TableView, match: MatchView, names: Sequence[str], pictures: Pictures
) -> list[Component | None]:
    """Who won and how, with a trophy, and then the standings, the tally and any awards."""
    hand, trophy = match.hand, None
    if view.ending and view.ending.has_winner:
        trophy = pictures.large(TROPHY, _("A trophy among confetti"))
    headline = [f"# {match_news(view, names)}"]
    if match.sheet.stalled:
        headline.append(stalling_rule())
    elif hand.outcome:
        headline += [_last_hand_news(view, hand, names), why_blocked(hand) or ""]
    standings = text(
        *place_lines(view.placings, names, view.terms),
        words_for(match.sheet.scoring).games_won_line(names, match.sheet),
    )
    awards = [moment_line(award, names) for award in view.awards]
    return [
        beside(text(*headline), trophy),
        standings,
        text(*tally_lines(view.tally, names), *awards),
    ]


def _last_hand_news(view: TableView, hand: PublicView, names: Sequence[str]) -> str:
    """Who won the last hand. If a stand-in did, that explains why its person has not won."""
    winner = hand.outcome.winner if hand.outcome else None
    if winner is None or view.ending is not Ending.WON or not view.seats[winner].attendance.absence:
        news, _earned = hand_news(hand, names)
        return news
    name = names[winner]
    if hand.outcome and hand.outcome.blocked:
        return _("A computer won the hand for {name}, who had gone", name=name)
    card = written(hand.top)
    return _("A computer went out on {card} for {name}, who had gone", card=card, name=name)


def _last_cards(
    match: MatchView, names: Sequence[str], pictures: Pictures
) -> list[Component | None]:
    """The cards that were left at the end of the last hand, under a dividing line.

    A match that was claimed or abandoned ended in the middle of a hand, whose cards stay hidden.
    """
    if not match.hand.outcome:
        return []
    lines = cards_left_lines(match.hand, names, pictures)
    # After a single hand, the standings already say what it earned.
    if len(match.sheet.hands) > 1:
        _news, earned = hand_news(match.hand, names)
        lines.append(small(earned))
    return [divider(), text(*lines)]


def _rematch_button(match_id: int) -> Component:
    return button(_("Rematch"), Action.REMATCH.id(match_id), Style.GO)


def over_screen(
    match: MatchRecord,
    terms: Terms,
    reader: int,
    why: str,
    verdict: Verdict | None,
    *,
    public: bool = False,
) -> Layout:
    """How a match ended, for a message that could not be updated at the time.

    A `public` one has the players' buttons, whoever pressed it.
    """
    places = place_lines(match.placings, names_of(match.placings), terms)
    what_next = _verdict_lines(verdict, match.placings, reader)
    auto_play = last_auto_play_lines(match.placings, None if public else reader)
    parts = [text(why, match_headline(match), *places, *what_next, *auto_play)]
    if public or any(placing.user_id == reader for placing in match.placings):
        rematch = _rematch_button(match.id) if match.tournament_round is None else None
        review = review_button(match.id, len(match.hands))
        parts.append(row(*_verdict_buttons(verdict, reader), rematch, review))
    return panel(*parts, colour=GOLD)


def match_headline(match: MatchRecord) -> str:
    if match.abandoned:
        return bold(_("Left unfinished"))
    first = listed(winners(match.placings, names_of(match.placings)))
    if match.voided_by:
        return f"~~{first}~~"
    return f"🏆 **{first}**"


def _verdict_lines(
    verdict: Verdict | None, players: Sequence[Named], reader: int | None
) -> list[str]:
    if not verdict:
        return []
    ids = [player.user_id for player in players]
    return verdict.lines(dict(zip(ids, names_of(players), strict=True)), reader)


def _verdict_buttons(verdict: Verdict | None, reader: int | None) -> list[Component]:
    return verdict.buttons(reader) if verdict else []
