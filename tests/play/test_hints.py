"""What Hint advises, and what Review says when it faults that very move."""

from unittest.mock import AsyncMock, patch

import pytest

from bot.engine.moves import Draw
from bot.players.thinker import Thinker
from tests.club import PAUSE, expert_searching
from tests.play.scenes import play
from tests.rigging import move, rig_endgame

# The rule of thumb plays the 9♥, which lets the other player go out. Expert wins with the 5♣.
TRAP = rig_endgame("9♥ 5♣", "Q♥", top="5♥")


@pytest.fixture
def _with_a_worker(club):
    with expert_searching(club):
        yield


@pytest.mark.usefixtures("_with_a_worker")
async def test_alone_with_computers_it_is_experts_move(club):
    await club.deal(TRAP, computers=1, target=0)
    hand = await play(club, "Hint")
    assert "Play 5♣. This hand is a certain win." in hand
    assert "This is what Expert would do." in hand
    await play(club, "9♥")
    await club.wait(PAUSE)
    review = await club.tap(club.ann, "Review")
    assert "5♣ was better" in review
    assert "Hint" not in review


@pytest.mark.usefixtures("_with_a_worker")
async def test_it_says_when_no_move_can_save_the_hand(club):
    await club.deal(rig_endgame("9♥ 2♥", "8♦", top="5♥"), computers=1, target=0)
    assert "this hand is lost whatever you play" in await play(club, "Hint")


async def test_with_no_search_workers_it_does_not_claim_to_be_experts(club):
    await club.deal(TRAP, computers=1, target=0)
    hand = await play(club, "Hint")
    assert "Play 9♥" in hand
    assert "only a rule of thumb" in hand


@pytest.mark.usefixtures("_with_a_worker")
async def test_among_people_it_is_a_rule_of_thumb_and_review_owns_up(club):
    await club.deal(TRAP, target=0)
    hand = await play(club, "Hint")
    assert "Play 9♥" in hand
    assert "only a rule of thumb" in hand
    await play(club, "9♥", "Q♥")
    assert "its rule of thumb is wrong here" in await club.tap(club.ann, "Review")


async def test_review_owns_up_to_a_hint_of_experts_too_which_it_asks_for_as_it_was_then(club):
    search = AsyncMock(return_value=move("9♥"))
    await club.deal(TRAP, computers=1)
    with patch.object(Thinker, "_search", search):
        await play(club, "Hint", "9♥")
        await club.wait(PAUSE)
        assert "This longer look disagrees" in await club.tap(club.ann, "Review")
    at_the_time, in_review = search.call_args_list
    assert at_the_time == in_review


async def test_experts_advice_to_draw_says_how_many(club):
    await club.deal(rig_endgame("9♥ 5♣", "Q♥", top="5♥", stock="K♠"), computers=1)
    with patch.object(Thinker, "_search", AsyncMock(return_value=Draw())):
        hand = await play(club, "Hint")
    assert "Draw one card" in hand
    assert "still your turn, so ask again" in hand
