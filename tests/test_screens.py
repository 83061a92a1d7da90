"""Screens at their largest and under any rules, and the prompt against the engine."""

import re
from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given

from bot.engine.cards import DECK, Card, Rank, Suit
from bot.engine.limits import Clash
from bot.engine.match import Match
from bot.engine.moves import Act, Event, Fault
from bot.engine.scoring import Outcome, Sheet
from bot.engine.views import public_view, seat_view
from bot.languages import LANGUAGES, speaking
from bot.players.lessons import Lesson
from bot.players.normal import Reason
from bot.screens import hints, refusals, review
from bot.screens.hand import hand_screen
from bot.screens.hand_end import finished_hand_screen
from bot.screens.hand_extras import HandExtras, table_ids
from bot.screens.names import names_of
from bot.screens.pickers import Picking, picker_screen
from bot.screens.pictures import EMOJI_NAMES, TEXT_ONLY, Pictures
from bot.screens.prompt import prompt
from bot.screens.results import details_screen
from bot.screens.table import table_screen
from bot.screens.turn import turn_screen
from bot.screens.words import a_rank, a_suit
from bot.store.records import Tally
from bot.tables.endings import result_of
from bot.tables.moments import Kind, Moment
from bot.tables.policy import Ending
from bot.tables.seats import Absence, Absent, Attendance, Seat
from bot.tables.table import Table
from bot.tables.terms import SavedRules, Terms
from bot.tables.views import hand_view, table_view
from cogs.options.screens import options
from cogs.options.screens.card_editor import cards_screen
from cogs.options.screens.rule_sets import rule_sets_screen
from cogs.play.screens import PAGES, rules_screen
from tests import reading
from tests.rigging import ACTION, HOLLYWOOD, SWITCH, moved, reshuffle_hidden, rig
from tests.strategies import examples, played_hands, positions, tables

PICTURES = Pictures({name: 10**18 + n for n, name in enumerate(EMOJI_NAMES.values())})


def table_of(hand, sheet=None, **state):
    players = len(hand.held)
    seats = tuple(
        Seat("*" * 32, n + 1, attendance=Attendance(moved=True, missed=1)) for n in range(players)
    )
    match = Match(hand, sheet or Sheet.blank(hand.rules.scoring(5000), players))
    return Table(2**63 - 1, 2, 3, 1, Terms(hand.rules, 5000), seats, match, **state)


def crowded(table):
    """The first seat is offered all the buttons that a hand can have."""
    away = Attendance(moved=True, missed=1, absence=Absence(Absent.AWAY, 1))
    others = tuple(replace(seat, attendance=away) for seat in table.seats[1:])
    sheet = table.match.sheet.after(Outcome(0, 1, left=(0,) * len(table.seats)))
    match = replace(table.match, sheet=sheet)
    return replace(table, seats=(table.seats[0], *others), match=match, stop_votes=frozenset({2}))


def cards_in(line):
    return len(reading.CARD.findall(line))


def hand_of(table, user_id, pictures=PICTURES, note=""):
    return hand_screen(hand_view(table, table_view(table), user_id), pictures, note)


@pytest.mark.parametrize("pictures", [TEXT_ONLY, PICTURES])
@pytest.mark.parametrize("turn", [0, 1])
@pytest.mark.parametrize("twins", [False, True])
def test_a_hand_of_any_size_shows_every_card_and_offers_every_playable_one(pictures, turn, twins):
    pool = sorted(DECK * 2) if twins else DECK * 2
    for size in range(1, 99):
        hand = rig(
            " ".join(pool[:size]), *["2♣"] * 6, top="9♠", stock="K♠", turn=turn, rules=ACTION
        )
        screen = hand_of(crowded(table_of(hand)), 1, pictures, note="⚠️ " + "x" * 80)
        reading.check_limits(screen)
        assert {"Claim win", "Agree to stop", "Review"} < set(reading.buttons(screen))
        in_text = reading.CARD.findall(max(reading.words(screen).splitlines(), key=cards_in))
        in_a_row = Counter(reading.pictured(screen) or in_text)
        if size > 1:  # or else the top card's line has as many
            assert in_a_row == Counter(pool[:size])
        on_buttons = Counter()
        for label in filter(reading.CARD.match, reading.buttons(screen)):
            copies = re.search(r"×(\d)", label)
            on_buttons[label.split()[0]] += int(copies[1]) if copies else 1
        if len(set(pool[:size])) <= 20:
            assert on_buttons == Counter(pool[:size])
        offered = reading.CARD.findall(" ".join(reading.buttons(screen, enabled=True)))
        assert set(offered) == set(seat_view(hand, 0).playable)


@pytest.mark.parametrize(
    ("size", "lengths"), [(4, [2, 2]), (8, [3, 3, 2]), (13, [5, 4, 4]), (19, [4, 4, 4, 4, 3])]
)
def test_a_hand_wraps_evenly(size, lengths):
    screen = hand_of(table_of(rig(" ".join(DECK[:size]), "2♣", top="9♠", stock="K♠")), 1)
    rows = [part["components"] for part in reading.parts(screen) if part["type"] == 1]
    assert [len(row) for row in rows if reading.CARD.match(row[0]["label"])] == lengths


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_biggest_hand_fits_one_message_in_words(language):
    hand = rig(" ".join((DECK * 2)[:98]), *["2♣"] * 6, top="9♠", stock="K♠", rules=ACTION)
    drew = Event(Act.DREW, 0, count=90)
    others = [Event(Act.PLAYED, 1, Card("8♦"), Suit.DIAMONDS)] * 10
    hand = replace(hand, fresh=(hand.held[0][:90], *hand.fresh[1:]), log=(drew, *others))
    with speaking(language, cards_in_words=True):
        reading.check_limits(hand_of(crowded(table_of(hand)), 1))


@pytest.mark.parametrize("language", LANGUAGES)
def test_twenty_card_buttons_leave_room_for_every_other_button(language):
    cards = " ".join([*DECK[:13], *DECK[13:20]])
    table = crowded(table_of(rig(cards, *["2♣"] * 6, top="9♠", stock="K♠", rules=SWITCH)))
    table = replace(table, terms=replace(table.terms, turn_seconds=3600))
    with speaking(language):
        screen = hand_of(table, 1, note="A note")
    reading.check_limits(screen)
    actions = {custom_id.split(":")[3] for custom_id in reading.buttons(screen).values()}
    assert {"draw", "several", "hint", "review", "claim", "vote", "auto-play"} < actions


def test_the_biggest_table_fits_one_message():
    held = [" ".join((DECK * 2)[n * 14 : (n + 1) * 14]) for n in range(7)]
    table = crowded(table_of(rig(*held, top="9♥", stock="K♠", rules=HOLLYWOOD)))
    reading.check_limits(table_screen(table_view(table), PICTURES))


@pytest.mark.parametrize(
    ("theirs", "news", "why"),
    [
        ("K♣", "Ann wins the hand", "scores the difference"),
        ("4♠", "Nobody wins the hand", "are tied"),
    ],
)
def test_a_blocked_hand_says_why_it_ended_and_who_won(theirs, news, why):
    over = seat_view(moved(rig("3♥ 4♣", theirs, top="9♥"), "3♥"), 1)
    screen = finished_hand_screen(over, ["Ann", "Bob"], TEXT_ONLY, HandExtras(table_ids(1)))
    assert f"{news}\nThe stock ran out and nobody could play." in reading.words(screen)
    assert why in reading.words(screen)
    assert "4♣ Ann · worth 4" in reading.words(screen)


@pytest.mark.parametrize("each", [1, 10, 17])
@pytest.mark.parametrize("ending", [None, Ending.WON])
def test_the_biggest_results_fit_one_message(each, ending):
    held = [" ".join((DECK * 2)[n * each : (n + 1) * each]) for n in range(6)]
    hand = moved(rig("3♥", *held, top="9♥", rules=HOLLYWOOD), "3♥")
    sheet = Sheet.blank(HOLLYWOOD.scoring(5000), 7)
    for seat in [*range(7)] * 3:
        sheet = sheet.after(Outcome(seat, 1500))
    awards = Moment(Kind.STACKED_PENALTY, 0, 24), Moment(Kind.WILD_CARDS_LEFT, 1, 8)
    table = table_of(hand, sheet, ending=ending, awards=awards)
    placings = result_of(table).placings if ending else ()
    public = table_view(table, placings, tally=Tally(tuple((seat, 10) for seat in range(7))))
    reading.check_limits(table_screen(public, PICTURES))
    view = hand_view(table, public, 1)
    reading.check_limits(hand_screen(view, PICTURES))
    details = details_screen(public_view(hand), names_of(table.seats), sheet)
    reading.check_limits(details)
    assert len(reading.CARD.findall(reading.words(details))) == 6 * each + 1


@examples(60)
@given(played_hands())
def test_the_prompt_names_exactly_the_cards_that_the_engine_accepts(positions):
    for hand in positions[:-1]:
        own = seat_view(hand, hand.turn)
        asked = prompt(own).replace(reading.AS_TEXT, "")

        def named(card, asked=asked):
            words = card, a_rank(card.rank), card.suit and a_suit(card.suit)
            return any(re.search(rf" {word}[,. ]", asked) for word in words if word)

        if own.barred:
            assert asked.startswith(("You can't go out", "You have no answer"))
        elif not own.playable:
            assert asked.startswith(("You need", "You have no answer"))
        else:
            barred = own.chart.wild if "nothing wild" in asked else set()
            assert set(filter(named, own.cards)) - barred == set(own.playable), asked


@examples(40)
@given(played_hands())
def test_every_screen_of_a_hand_under_any_rules_is_within_discords_limits(positions):
    for hand in positions[::4] + positions[-1:]:
        table = replace(table_of(hand), stop_votes=frozenset({1}))
        reading.check_limits(table_screen(table_view(table), PICTURES))
        reading.check_limits(hand_of(table, hand.turn + 1))
        reading.check_limits(hand_of(crowded(table), 1))
        own = seat_view(hand, hand.turn)
        for group in (None, *range(len(own.several))) if own.several else ():
            picking = Picking(hand.move_number, (), group=group)
            reading.check_limits(picker_screen(table_ids(table.id), own, picking, PICTURES))


@examples(40)
@given(tables)
def test_the_lobby_the_menus_and_the_pages_of_any_rules_are_within_discords_limits(drawn):
    terms = Terms(drawn[0])
    view = table_view(Table(1, 2, 3, 1, terms, (Seat("Ann", 1),), earlier_terms=(Terms(),)))
    editing = options.Editing(options.SERVER, terms, lobby=view, may_save=True)
    for screen in (
        table_screen(view, PICTURES),
        options.options_screen(view, []),
        options.more_screen(editing),
        rule_sets_screen([SavedRules(n, "*" * 32, terms.rules) for n in range(5)], 0, None),
        *(cards_screen(editing, rank, "all") for rank in ("", "Joker", *Rank)),
        *(rules_screen(terms, 1, page) for page in range(len(PAGES))),
    ):
        reading.check_limits(screen)


@examples(60)
@given(positions())
def test_hidden_cards_change_no_screen_but_their_holders(hand):
    seat = (hand.turn + 1) % len(hand.held)
    one, other = table_of(hand), table_of(reshuffle_hidden(hand, seat, Random(1)))
    assert table_screen(table_view(one), PICTURES) == table_screen(table_view(other), PICTURES)
    assert hand_of(one, seat + 1) == hand_of(other, seat + 1)


def test_a_hand_renders_with_no_table_and_with_its_callers_own_ids():
    def make_id(action, move_number, detail):
        return f"mine:{action}:{move_number}:{detail}"

    names, extras = ["Ann", "Bob"], HandExtras(make_id, lines=["One more line"])
    own = seat_view(rig("8♦ 3♥", "5♣", top="9♥", stock="K♠"), 0)
    turn = turn_screen(own, names, PICTURES, extras)
    assert list(reading.buttons(turn).values()) == [
        "mine:play:1:3♥",
        "mine:pick-suit:1:8♦",
        "mine:draw:1:",
    ]
    assert "<t:" not in reading.words(turn)
    suits = picker_screen(make_id, own, Picking(1, (Card("8♦"),), suit_wanted=True), PICTURES)
    assert all(custom_id.startswith("mine:") for custom_id in reading.buttons(suits).values())
    over = seat_view(moved(rig("3♥", "5♣", top="9♥"), "3♥"), 1)
    finished = finished_hand_screen(over, names, PICTURES, extras)
    assert "Ann went out" in reading.words(finished)
    assert "One more line" in reading.words(finished)
    assert not reading.buttons(finished)


def test_every_refusal_hint_and_lesson_has_words():
    assert set(refusals.WORDS) == {*Fault, *Clash}
    assert (set(hints.REASONS), set(review.LESSONS)) == (set(Reason), set(Lesson))
