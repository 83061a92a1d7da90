"""The words of each way of scoring, a class for each. `words_for` finds the right one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from bot.engine.cards import Suit
from bot.engine.chart import Chart
from bot.engine.limits import DEFAULT_TARGET
from bot.engine.scoring import (
    COUNTDOWN_STARTS,
    Countdown,
    Hollywood,
    Scoring,
    SetHands,
    Sheet,
    ToTarget,
)
from bot.languages import _, listed, ngettext, number
from bot.screens.layout import bold, small
from bot.screens.words import dotted, pts, written
from bot.tables.terms import Terms

HAND_COUNTS = (2, 3, 4, 5, 6, 8, 10, 12, 15, 20)
TARGETS = (50, 100, 150, 200, 250, 300, 400, 500, 750, 1000, 2000, 5000)
BIG_TABLE = 5

# Columns are padded with this, because Discord trims ordinary spaces at the edge of inline code.
_PAD = "\N{FIGURE SPACE}"


class LengthMenu(NamedTuple):
    """The menu of a match's length. Its name goes in the custom id, and says what it sets."""

    name: str
    labels: dict[str, str]  # by value
    chosen: str


class ScoringWords(ABC):
    """What players read about a way of scoring. The defaults suit one game for points."""

    @abstractmethod
    def goal(self) -> str:
        """The length of the match in a few words, such as "to 100"."""

    @abstractmethod
    def how_to_win(self) -> str:
        """One bold sentence for the first page of the rules."""

    def first_rules(self) -> list[str]:
        """Any lines that go above the special cards on the first page of the rules."""
        return []

    def explanation(self, chart: Chart) -> list[str]:
        """The paragraphs that open the scoring page of the rules."""
        paragraph = _(
            "Go out and score what the others hold: {values}, the rest their number. "
            "If nobody can play, the lowest hand scores the differences.",
            values=", ".join(_unusual_values(chart)),
        )
        return [paragraph]

    def length_menu(self, terms: Terms) -> LengthMenu:
        """The menu in which a host sets how long the match is: so many hands, or to a target."""
        labels = {"0": _("Play one hand")}
        for hands in sorted({*HAND_COUNTS, terms.hands} - {0, 1}):
            labels[f"hands {hands}"] = ngettext("Play {count} hand", "Play {count} hands", hands)
        labels |= _target_labels(terms)
        if terms.scoring.is_one_hand:
            chosen = "0"
        elif terms.hands:
            chosen = f"hands {terms.hands}"
        else:
            chosen = str(terms.target)
        return LengthMenu("target", labels, chosen)

    def slow_advice(self) -> str | None:
        """A suggestion for the lobby of a match whose turns are long."""
        return _("With turns this long, a match can take days. Try one hand, in **Options**.")

    def advice(self, players: int) -> str | None:
        """A suggestion for the lobby, if this length suits so many players badly."""
        return None

    def hand_won(self, name: str, points: int, seat_number: int) -> str:
        """What the winner of a hand earned. `seat_number` is their number in that hand, or 0."""
        return _("{name} scores **{points}**", name=name, points=number(points))

    def hand_drawn(self) -> str:
        return _("Nobody scores.")

    def score(self, sheet: Sheet, seat: int) -> str | None:
        """A seat's score with its unit, or None if the match has no running score."""
        return pts(sheet.points(seat))

    def total(self, sheet: Sheet, seat: int) -> int:
        """A seat's score as a single number."""
        return sheet.points(seat)

    def figures(self, sheet: Sheet, seat: int) -> str:
        """A seat's score without its unit."""
        return str(self.total(sheet, seat))

    def final_score(self, points: int, hands_won: int) -> str:
        """A player's score in the standings of a finished match."""
        return pts(points)

    def breakdown(self, names: Sequence[str], sheet: Sheet) -> list[str]:
        """Any lines that say more than one score for each seat does."""
        return []

    def games_won_line(self, names: Sequence[str], sheet: Sheet) -> str | None:
        """A line that says who won each game, if the match has more than one."""
        return None


class OneHandWords(ScoringWords):
    """A target of 0 and a set length of one hand are the same match, so they share these."""

    def goal(self) -> str:
        return _("one hand")

    def how_to_win(self) -> str:
        return _("**One hand decides it.**")

    def slow_advice(self) -> str | None:
        return None

    def score(self, sheet: Sheet, seat: int) -> str | None:
        return None


@dataclass(frozen=True)
class TargetWords(ScoringWords):
    scoring: ToTarget

    def goal(self) -> str:
        return _("to {target}", target=number(self.scoring.target))

    def how_to_win(self) -> str:
        return _("**First to {target} wins.**", target=number(self.scoring.target))

    def advice(self, players: int) -> str | None:
        # Big tables score so fast that the usual target is often reached in one hand.
        suggested = DEFAULT_TARGET * (players - 2)
        if players < BIG_TABLE or self.scoring.target >= suggested:
            return None
        return _(
            "Big tables score fast. Try a target of {target}, or a set number of hands.",
            target=number(suggested),
        )


class HollywoodWords(TargetWords):
    def how_to_win(self) -> str:
        target = number(self.scoring.target)
        return _("**Three games run at once, each to {target}.**", target=target)

    def explanation(self, chart: Chart) -> list[str]:
        paragraph = _(
            "Each hand you win enters you in one more game, and scores in all the open ones "
            "you've entered. Most games won takes the match, then most points."
        )
        return [*super().explanation(chart), paragraph]

    def length_menu(self, terms: Terms) -> LengthMenu:
        return LengthMenu("target", _target_labels(terms), str(terms.target))

    def slow_advice(self) -> str | None:
        return _needs_many_hands()

    def score(self, sheet: Sheet, seat: int) -> str | None:
        return self.figures(sheet, seat)

    def figures(self, sheet: Sheet, seat: int) -> str:
        return "/".join(str(game.totals[seat] or 0) for game in sheet.games)

    def breakdown(self, names: Sequence[str], sheet: Sheet) -> list[str]:
        headings = []
        for ordinal, game in enumerate(sheet.games, 1):
            if game.winner is None:
                headings.append(str(ordinal))
            else:
                headings.append(f"✓{ordinal}")
        lines = [f"{_columns(sheet, headings)} " + bold(_("Three games"))]
        for seat in _leader_first(sheet):
            totals = [game.totals[seat] or "-" for game in sheet.games]
            lines.append(f"{_columns(sheet, totals)} {names[seat]}")
        if winners := self.games_won_line(names, sheet):
            lines.append(winners)
        return lines

    def games_won_line(self, names: Sequence[str], sheet: Sheet) -> str | None:
        games_by_winner: dict[int, list[str]] = {}
        for ordinal, game in enumerate(sheet.games, 1):
            if game.winner is not None:
                games_by_winner.setdefault(game.winner, []).append(str(ordinal))
        won = [
            ngettext(
                "{name} won game {numbers}",
                "{name} won games {numbers}",
                len(games),
                name=names[winner],
                numbers=listed(games),
            )
            for winner, games in games_by_winner.items()
        ]
        if not won:
            return None
        return small(f"🏆 {dotted(*won)}")


@dataclass(frozen=True)
class SetHandsWords(ScoringWords):
    scoring: SetHands

    def goal(self) -> str:
        return ngettext("{count} hand", "{count} hands", self.scoring.hands)

    def how_to_win(self) -> str:
        return ngettext(
            "**Most points after {count} hand wins.**",
            "**Most points after {count} hands wins.**",
            self.scoring.hands,
        )


@dataclass(frozen=True)
class CountdownWords(ScoringWords):
    scoring: Countdown

    def goal(self) -> str:
        return _("down from {number}", number=self.scoring.start)

    def how_to_win(self) -> str:
        return _("**Go out and your number drops. Going out on 1 wins.**")

    def first_rules(self) -> list[str]:
        return [bold(_("Your number's rank is wild, for you alone"))]

    def explanation(self, chart: Chart) -> list[str]:
        places = _("Places go by number, and 1 is the ace. A blocked hand moves nobody.")
        return [f"{places} {stalling_rule()}"]

    def length_menu(self, terms: Terms) -> LengthMenu:
        starts = {str(each): _("Start on {number}", number=each) for each in COUNTDOWN_STARTS}
        return LengthMenu("countdown", starts, str(self.scoring.start))

    def slow_advice(self) -> str | None:
        return _needs_many_hands()

    def hand_won(self, name: str, points: int, seat_number: int) -> str:
        return _("{name} is down to **{number}**", name=name, number=seat_number - 1)

    def hand_drawn(self) -> str:
        return _("Nobody's number drops.")

    def score(self, sheet: Sheet, seat: int) -> str | None:
        return self.final_score(sheet.points(seat), sheet.hands_won(seat))

    def total(self, sheet: Sheet, seat: int) -> int:
        return sheet.numbers[seat]

    def final_score(self, points: int, hands_won: int) -> str:
        # NOTE: A player's number in Countdown.
        return _("on {number}", number=self.scoring.start - hands_won)


_WORDS: dict[type[Scoring], Callable[[Any], ScoringWords]] = {
    ToTarget: TargetWords,
    Hollywood: HollywoodWords,
    SetHands: SetHandsWords,
    Countdown: CountdownWords,
}


def words_for(scoring: Scoring) -> ScoringWords:
    if scoring.is_one_hand:
        return OneHandWords()
    return _WORDS[type(scoring)](scoring)


def stalling_rule() -> str:
    """The rule that ends a match in which hand after hand is drawn."""
    return _("Five hands in a row with no winner end the match.")


def _target_labels(terms: Terms) -> dict[str, str]:
    """The usual targets and the terms' own, as the values and labels of a menu."""
    targets = sorted({*TARGETS, terms.target} - {0})
    return {str(each): _("Play to {target}", target=number(each)) for each in targets}


def _needs_many_hands() -> str:
    return _("With turns this long, this game can take weeks. Try one hand of another.")


def _leader_first(sheet: Sheet) -> list[int]:
    return sorted(sheet.seats, key=sheet.score, reverse=True)


def _columns(sheet: Sheet, cells: Iterable[object]) -> str:
    """Cells as inline code, each as wide as the sheet's widest total, so that lines align."""
    highest = max(total or 0 for game in sheet.games for total in game.totals)
    width = max(3, len(str(highest)))
    return f"`{_PAD.join(str(cell).rjust(width, _PAD) for cell in cells)}`"


def _unusual_values(chart: Chart) -> Iterator[str]:
    """The value of each card that is not worth its number, as in "K = 10", from the highest."""
    unusual = [card for card in dict.fromkeys(chart.deck) if card.rank != str(chart.points[card])]
    unusual.sort(key=lambda card: (-chart.points[card], card.rank or card))
    for (points, rank), group in groupby(unusual, lambda card: (chart.points[card], card.rank)):
        cards = list(group)
        if len(cards) == len(Suit):
            yield f"{rank} = {points}"
        else:
            yield f"{written(*cards)} = {points}"
