"""Alone with computers, and looking back at a hand."""

from tests.club import PAUSE, dealing
from tests.play.scenes import LONG, STOCK, play
from tests.rigging import rig, rig_endgame

# Playing the 9♥ lets Bob go out; the 5♣ wins.
BLUNDER = rig_endgame("9♥ 5♣", "Q♥", top="5♥")


async def test_a_computers_whole_turn_lands_as_one_update(club):
    await club.deal(rig("3♥ 4♣", "5♣ 6♣", top="9♥", stock="K♠ K♦ 4♥ Q♠"), computers=1)
    await play(club, "3♥")
    before = len(club.calls())
    await club.wait(PAUSE)
    assert "Pip drew 3 cards and played 4♥" in club.table
    assert len(club.calls()) - before == 2  # the table, and Ann's hand


async def test_alone_the_clock_pauses_the_game_and_never_plays_ones_cards(club):
    await club.deal(LONG, computers=1)
    await club.wait(3600)
    assert "Paused" in club.table
    assert "Ann · 5 cards" in club.table
    assert "It closes" in club.hand(club.ann)
    await club.tap(club.ann, "2♥")
    await club.wait(PAUSE)
    assert "Pip played" in club.table
    assert "Paused" not in club.table


async def test_alone_again_after_a_latecomer_has_left_the_clock_only_pauses(club):
    await club.deal(rig("3♥", "K♣", top="9♥", stock=STOCK), computers=1)
    await club.press(club.bob, club.table, "Join")
    await play(club, "3♥")
    with dealing(rig("2♥ 3♥ 4♥", "10♥ J♥ Q♥", "K♥ A♥ 7♥", top="9♥", stock=STOCK)):
        await club.tap(club.ann, "Next hand")
    await club.command(club.bob, "leave")
    await club.wait(120)
    assert "Ann · 3 cards" in club.table
    assert "Paused" in club.table


async def test_a_pause_ends_for_someone_who_wants_to_play_and_not_for_a_setting(club):
    await club.deal(LONG, computers=1)
    await club.wait(3600)
    page = await club.press(club.mod, await club.command(club.mod, "settings"), "More settings")
    for language in ("de", "en"):
        page = await club.choose(club.mod, page, "language", language)
    assert "Paused" in club.table
    await club.press(club.bob, club.table, "Join")
    assert "Paused" not in club.table


async def test_alone_a_rematch_deals_at_once(club):
    await club.deal(rig("3♥", "K♣", top="9♥", stock=STOCK), computers=1, target=0)
    await play(club, "3♥")
    await club.tap(club.ann, "Rematch")
    assert "Ann · 7 cards" in club.table
    assert "Your turn" in club.hand(club.ann)


async def test_a_hint_says_to_call_and_counts_suits_as_the_picker_does(club):
    await club.deal(rig("8♣ 4♣", "5♥ 6♣", top="9♥", stock=STOCK), rules="Action")
    assert "Press Last card! first. Play 8♣ and name clubs: you hold 1." in await play(club, "Hint")
    assert "Clubs · 1" in (await play(club, "8♣")).buttons


async def test_a_blunder_is_shown_after_the_match_and_across_a_restart(club):
    await club.deal(BLUNDER, target=0)
    await play(club, "9♥", "Q♥")
    await club.restart()
    hand = club.hand(club.ann)
    review = await club.press(club.ann, hand, "Review")
    assert review.private
    assert "Your turn 1, on 5♥" in review
    assert "You held 9♥ 5♣" in review
    assert "You played 9♥: lost whatever you play next." in review
    assert "The stock is empty · The other hand: Q♥" in review
    assert "My hand" not in review.buttons
    assert "5♣ was better: a certain win." in review
    assert "no real choice" in await club.tap(club.bob, "Review")
    assert "not in this game" in await club.press(
        club.cy, club.table, custom_id=hand.buttons["Review"]
    )


async def test_with_no_mistake_it_says_so_and_stops(club):
    await club.deal(rig_endgame("9♥ 5♣ 9♣", "Q♥ K♦", top="5♥"), target=0)
    await play(club, "5♣", "9♣", "9♥")
    review = await club.tap(club.ann, "Review")
    assert review.words.endswith("No mistakes. Well played!")


async def test_a_lost_hand_with_no_mistake_is_not_praised_and_says_where_it_turned(club):
    await club.deal(rig_endgame("9♥ 9♣", "2♥", top="5♥", stock="K♠"), target=0)
    await play(club, "9♥", "2♥")
    review = await club.tap(club.ann, "Review")
    assert "No clearly better move was found." in review
    assert "The hand turned after your turn 1." in review
    assert "Well played" not in review


async def test_a_hand_that_never_had_a_chance_did_not_turn(club):
    await club.deal(rig_endgame("5♣ 5♦", "K♣", top="5♥", stock="K♦"), target=0)
    await play(club, "5♣", "K♣")
    assert "Your chance was never above 1%." in await club.tap(club.ann, "Review")
    await club.deal(rig_endgame("9♥ 2♥", "8♦", top="5♥"), target=0)
    await play(club, "9♥", "8♦")
    review = await club.tap(club.ann, "Review")
    assert "After your turn 1, it is lost whatever you play." in review
    assert "turned" not in review


async def test_advice_to_draw_says_why_and_what_to_play_next(club):
    await club.deal(rig_endgame("9♥ 9♣", "2♥", top="5♥", stock="5♣"), target=0)
    await play(club, "9♥", "2♥")
    review = await club.tap(club.ann, "Review")
    assert "1 left to draw · The other hand: 1 card" in review
    assert "It empties the stock, so whoever can't follow must pass. Then play the" in review


async def test_it_leads_back_to_the_hand_that_plays_on_above_it(club):
    await club.deal(BLUNDER)
    await play(club, "9♥", "Q♥")
    review = await club.tap(club.ann, "Review")
    with dealing(LONG):
        await club.tap(club.ann, "Next hand")
    hand = await club.press(club.ann, review, "My hand")
    assert hand.id > review.id
    assert "Your turn" in hand
    assert club.hand(club.ann).id == hand.id


async def test_it_is_open_until_the_next_hand_ends_and_never_for_one_in_play(club):
    await club.deal(BLUNDER)
    await play(club, "9♥", "Q♥")
    result = club.hand(club.ann)
    with dealing(BLUNDER):
        await club.tap(club.ann, "Next hand")
    in_play = result.buttons["Review"].replace(":1:", ":2:")
    for custom_id in (in_play, in_play.replace("review", "details")):
        assert "no longer kept" in await club.press(club.ann, result, custom_id=custom_id)
    await play(club, "9♥")
    assert "Review of hand 1" in await club.tap(club.ann, "Review")
    await play(club, "Q♥")
    assert "no longer kept" in await club.press(club.ann, result, "Review")


async def test_it_is_within_reach_on_ones_turn_in_the_next_hand(club):
    await club.deal(BLUNDER, computers=1)
    await play(club, "9♥")
    await club.wait(PAUSE)
    with dealing(LONG):
        await club.tap(club.ann, "Next hand")
    assert "Your turn" in club.hand(club.ann)
    assert "Review of hand 1" in await club.tap(club.ann, "Review")


async def test_details_lead_a_player_to_it_once_their_hand_is_dismissed(club):
    await club.deal(BLUNDER, target=0)
    await play(club, "9♥", "Q♥")
    details = await club.press(club.ann, club.table, "Details")
    assert "Review of hand 1" in await club.press(club.ann, details, "Review")
    assert not (await club.press(club.cy, club.table, "Details")).buttons


async def test_someone_who_was_never_dealt_in_is_not_offered_one(club):
    await club.deal(rig("3♥", "8♣ 8♦ K♣", top="9♥", stock=STOCK))
    await club.press(club.cy, club.table, "Join")
    waiting = club.hand(club.cy)
    await club.restart()
    await play(club, "3♥")
    over = await club.press(club.cy, waiting, "Refresh")
    assert "That game is over" in over
    assert not over.buttons


async def test_one_that_has_been_pruned_says_that_it_is_too_old(club):
    await club.deal(BLUNDER, target=0)
    await play(club, "9♥", "Q♥")
    await club.wait(32 * 24 * 3600)
    assert "no review: it is too old" in await club.tap(club.ann, "Review")


async def test_the_details_of_the_hand_on_the_table_need_nothing_stored(club):
    await club.deal(BLUNDER)
    await play(club, "9♥", "Q♥")
    await club.db.write("DROP TABLE deals")
    assert "Bob scores 5" in await club.press(club.ann, club.table, "Details")


async def test_the_clocks_moves_are_not_ones_own(club):
    await club.deal(BLUNDER, target=0)
    await club.wait(90)
    await play(club, "Q♥")
    assert "no real choice" in await club.tap(club.ann, "Review")


async def test_a_hand_whose_deal_was_not_kept_says_that_it_has_no_review(club):
    await club.deal(BLUNDER)
    await club.db.write("DELETE FROM deals")
    await play(club, "9♥", "Q♥")
    assert "has no review" in await club.tap(club.ann, "Review")


async def test_one_person_has_one_review_at_a_time(club):
    await club.deal(BLUNDER, target=0)
    await play(club, "9♥", "Q♥")
    hand = club.hand(club.ann)
    answers = await club.at_once(*[(club.ann, hand, hand.buttons["Review"])] * 2)
    assert sorted("still working" in answer for answer in answers) == [False, True]
