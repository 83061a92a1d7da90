"""Screens at their largest, and the prompt against the engine."""

from collections import Counter
from dataclasses import replace

import pytest

from bot.engine.cards import DECK, Rank
from bot.engine.match import Match
from bot.engine.moves import Fault
from bot.engine.rules import Clash
from bot.engine.scoring import Outcome, Sheet
from bot.engine.views import seat_view
from bot.screens.hand import hand_screen, prompt
from bot.screens.pictures import EMOJI_NAMES, TEXT_ONLY, Pictures
from bot.screens.refusals import WORDS
from bot.screens.table import table_screen
from bot.tables.refusals import Why
from bot.tables.seats import Ending, Seat
from bot.tables.table import Table
from bot.tables.terms import Terms
from bot.tables.views import own_view, table_view
from tests import reading
from tests.rigging import ACTION, HOLLYWOOD, moved, random_hand, rig

PICTURES = Pictures({name: 10**18 + n for n, name in enumerate(EMOJI_NAMES.values())})


def table_of(hand, sheet=None, **state):
    players = len(hand.held)
    seats = tuple(Seat("*" * 32, n + 1) for n in range(players))
    match = Match(hand, sheet or Sheet.blank(hand.rules, 5000, players))
    return Table(2**63 - 1, 2, 3, 1, Terms(hand.rules, 5000), seats, match, **state)


@pytest.mark.parametrize("pictures", [TEXT_ONLY, PICTURES])
@pytest.mark.parametrize("turn", [0, 1])
@pytest.mark.parametrize("twins", [False, True])
def test_a_hand_of_any_size_shows_every_card_and_offers_every_playable_one(pictures, turn, twins):
    pool = sorted(DECK * 2) if twins else DECK * 2
    for size in range(1, 99):
        held = " ".join(pool[:size])
        table = table_of(rig(held, *["2♣"] * 6, top="9♠", stock="K♠", turn=turn, rules=ACTION))
        own = own_view(table, 1)
        screen = hand_screen(table_view(table, {}), 1, own, pictures, note="⚠️ " + "x" * 80)
        reading.check_limits(screen)
        shown = Counter(reading.CARD.findall(reading.words(screen).partition("cards:")[2]))
        for label in filter(reading.CARD.match, reading.buttons(screen)):
            card, _, copies = label.partition(" ×")
            shown[card] += int(copies or 1)
        assert shown == Counter(pool[:size])
        offered = reading.CARD.findall(" ".join(reading.buttons(screen, enabled=True)))
        assert set(offered) == set(own.playable)


@pytest.mark.parametrize("each", [1, 9, 10, 17])
@pytest.mark.parametrize("ending", [None, Ending.WON])
def test_the_biggest_results_fit_one_message(each, ending):
    held = [" ".join((DECK * 2)[n * each : (n + 1) * each]) for n in range(6)]
    hand = moved(rig("3♥", *held, top="9♥", rules=HOLLYWOOD), "3♥")
    sheet = Sheet.blank(HOLLYWOOD, 5000, 7)
    for seat in [*range(7)] * 3:
        sheet = sheet.after(Outcome(seat, 1500))
    screen = table_screen(table_view(table_of(hand, sheet, ending=ending), {}), PICTURES)
    reading.check_limits(screen)
    assert len(reading.CARD.findall(reading.words(screen))) == 6 * each + 1


def test_the_prompt_names_exactly_the_cards_that_the_engine_accepts():
    for hand in (hand for seed in range(60) for hand in random_hand(seed) if not hand.outcome):
        own = seat_view(hand, hand.turn)
        asked = prompt(own).replace("go out on an eight", "")
        named = {
            card
            for card in own.cards
            if any(
                f" {word}{end}" in asked
                for word in (card.rank.name.lower(), card.suit.name.lower()[:-1])
                for end in ",. "
            )
        }
        if hand.rules.no_eight_out and len(own.cards) == 1:
            named = {card for card in named if card.rank is not Rank.EIGHT}
        assert named == set(own.playable), asked


def test_every_screen_of_random_hands_is_within_discords_limits():
    for hand in (hand for seed in range(15) for hand in random_hand(seed)):
        table = replace(table_of(hand), stop_votes=frozenset({1}))
        reading.check_limits(table_screen(table_view(table, {}), PICTURES))


def test_every_refusal_has_words():
    assert set(WORDS) == {*Why, *Fault, *Clash}
