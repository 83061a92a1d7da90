"""The self-test's private panel, and the samples that it posts and removes."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from bot.engine.cards import Card, Suit
from bot.graphs import Graph
from bot.languages import _
from bot.screens.figures import Figure
from bot.screens.ids import Word
from bot.screens.layout import (
    FELT,
    GOLD,
    Component,
    Layout,
    Mention,
    Style,
    beside,
    bold,
    button,
    divider,
    menu,
    notice,
    option,
    panel,
    people_menu,
    row,
    small,
    text,
    thumbnail,
)
from bot.screens.pictures import Pictures
from bot.screens.words import at, dotted, in_words, suit_name, written

MENTION_SECONDS = 10  # after the question about notifications is shown

_SAMPLE_CARDS = (Card("8♠"), Card("K♥"), Card("3♦"), Card("A♣"))


class SelfTestAction(Word):
    SELF_TEST = "self-test"


class Answer(StrEnum):
    YES = "yes"
    NO = "no"
    SKIP = "skip"


class Asking(NamedTuple):
    """A question, and whatever the person must look at or try in order to answer it."""

    words: str
    exhibits: Sequence[Component | None] = ()


class Failure(NamedTuple):
    name: str
    effect: str
    advice: str


class Report(NamedTuple):
    steps: int
    failures: Sequence[Failure]
    not_tried: Sequence[str]
    thread_remains: bool


def title() -> str:
    return _("Self-test")


def start_button() -> Component:
    return button(title(), SelfTestAction.SELF_TEST.id())


def running(exhibit: Component | None = None) -> Layout:
    words = _(
        "I'm trying everything that a game needs here, and will then ask you a few questions. "
        "It takes seconds, or minutes if Discord is slow to make a thread."
    )
    refresh = button(_("Refresh"), SelfTestAction.SELF_TEST.id(detail="refresh"))
    return panel(text(f"### {title()}", f"⏳ {words}"), exhibit, row(refresh), colour=FELT)


def sample() -> Layout:
    return notice(_("This is a test message. It will be gone in a moment."))


def sample_mention(user_id: int) -> Mention:
    return Mention(_("{name}, this is a test of Crazy Eights.", name=at(user_id)), (user_id,), [])


def sample_cards(pictures: Pictures) -> Component | None:
    """Three cards within text and one large, as they are on a hand."""
    *in_text, large = _SAMPLE_CARDS
    words = text("# " + " ".join(pictures.inline(card) for card in in_text))
    return beside(words, pictures.large(large, in_words(large)))


def sample_picture(address: str) -> Component | None:
    return beside(text(small(title())), thumbnail(address, title()))


def sample_figure() -> Figure:
    line = ((1, 20), (2, 50), (3, 40))
    return Figure(Graph((line,)), alt_text=title(), caption=(title(),))


def ask_about_pictures(pictures: Pictures) -> Asking:
    return Asking(_("Do you see pictures of four cards?"), [sample_cards(pictures)])


def ask_about_suits(pictures: Pictures) -> Asking:
    suits = text("# " + written(Card("8♠"), Card("A♣")))
    return Asking(_("Are both suit symbols the same colour as the text beside them?"), [suits])


def ask_about_menus(pictures: Pictures) -> Asking:
    suits = [option(suit_name(suit).capitalize(), suit.name) for suit in Suit]
    menus = [
        menu(SelfTestAction.SELF_TEST.id(detail="suit"), _("Pick any suit"), suits),
        people_menu(SelfTestAction.SELF_TEST.id(detail="person"), _("Pick anyone")),
    ]
    return Asking(_("Pick something in each menu. Do both clear themselves again?"), menus)


def ask_about_notification(pictures: Pictures) -> Asking:
    return Asking(
        _(
            "Leave Discord on your phone now: in {seconds} seconds I'll mention you. "
            "Could you read my words in the notification?",
            seconds=MENTION_SECONDS,
        )
    )


def question(question_id: int, asking: Asking, number: int, questions: int) -> Layout:
    def answer_button(label: str, answer: Answer, style: Style) -> Component:
        return button(
            label, SelfTestAction.SELF_TEST.id(question_id, detail=f"answer {answer}"), style
        )

    progress = _("Question {number} of {total}", number=number, total=questions)
    return panel(
        text(f"### {title()}", small(progress), asking.words),
        *asking.exhibits,
        row(
            answer_button(_("Yes"), Answer.YES, Style.GO),
            answer_button(_("No"), Answer.NO, Style.DANGER),
            answer_button(_("Can't tell"), Answer.SKIP, Style.PLAIN),
        ),
        colour=FELT,
    )


def report(found: Report) -> Layout:
    """What failed, what players will notice and what to do. What passed is only counted."""
    passed = found.steps - len(found.failures) - len(found.not_tried)
    score = _("Checks passed: {passed} of {total}", passed=passed, total=found.steps)
    if found.failures:
        verdict, colour = "⚠️ " + _("Some things don't work here."), GOLD
    elif found.not_tried:
        verdict, colour = "✅ " + _("Everything that was tried works."), FELT
    else:
        verdict, colour = "✅ " + _("Everything works. `/eights start` opens a game."), FELT
    return panel(
        text(f"### {title()}", verdict, small(score)),
        *_failure_texts(found.failures),
        text(*map(small, _footnotes(found))),
        colour=colour,
    )


def _failure_texts(failures: Sequence[Failure]) -> list[Component | None]:
    """One block for each piece of advice, under the failures that it is for."""
    lines_by_advice: dict[str, list[str]] = {}
    for name, effect, advice in failures:
        lines_by_advice.setdefault(advice, []).extend([f"❌ {bold(name)}", effect])
    parts: list[Component | None] = []
    for advice, lines in lines_by_advice.items():
        parts += [divider(), text(*lines, f"👉 {advice}")]
    return parts


def _footnotes(found: Report) -> list[str]:
    notes = []
    if found.not_tried:
        notes.append(_("Not tried: {names}", names=dotted(*found.not_tried)))
    if found.thread_remains:
        notes.append(_("I may not delete threads, so my empty test thread is still there."))
    return notes
