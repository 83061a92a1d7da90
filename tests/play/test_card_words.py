"""Cards in words, for a screen reader."""

from unittest.mock import patch

from tests import reading
from tests.daily.deals import QUICK_WIN, make_moves, next_day
from tests.play.scenes import STOCK, play
from tests.rigging import rig

HAND = rig("4♠ 3♥ 8♦", "5♥ K♣ 2♠", top="9♥", stock=STOCK)


def has_no_symbols(seen):
    shown = str([seen.words, list(seen.buttons)])
    return not set(shown) & set("♠♥♦♣") and "c8_" not in str(seen.components)


async def test_every_private_screen_is_in_words_and_nobody_elses(club):
    await club.deal(HAND)
    hand = await club.command(club.ann, "hand", words=True)
    assert list(hand.enabled)[:2] == ["three of hearts", "eight of diamonds, wild"]
    assert "four of spades, three of hearts, eight of diamonds" in hand
    screens = [hand, await club.tap(club.ann, "Hint"), await club.tap(club.ann, "eight of")]
    await club.tap(club.ann, "Hearts")
    assert "Ann played 8♦" in club.table
    assert "5♥" in club.hand(club.bob).buttons
    await play(club, "5♥")
    assert "Bob played five of hearts" in club.hand(club.ann)
    screens += [club.hand(club.ann), await club.tap(club.ann, "Draw")]
    assert "king of spades, just drawn" in screens[-1].buttons
    await club.play_out(until=lambda: not club.state.on_turn)
    screens += [club.hand(club.ann), await club.press(club.ann, club.table, "Details")]
    screens.append(await club.tap(club.ann, "Review"))
    for seen in screens:
        assert has_no_symbols(seen), seen


async def test_it_is_offered_before_the_deal_and_to_a_screen_reader_on_turn(club):
    await club.lobby()
    await club.tap(club.bob, "Cards in words")
    assert "Cards as pictures" in club.hand(club.bob).buttons
    await club.start_with(HAND)
    assert "five of hearts" in club.hand(club.bob).buttons
    picture = reading.large_picture(club.hand(club.ann).components)
    assert picture["description"].startswith("nine of hearts. For cards in words")


async def test_it_survives_a_restart_costs_a_move_no_read_and_can_be_switched_off(club):
    assert "now written in words" in await club.command(club.ann, "hand", words=True)
    await club.restart()
    await club.deal(HAND)
    with patch.object(club.db, "read", wraps=club.db.read) as read:
        assert "four of spades" in await club.tap(club.ann, "three of hearts")
    assert not read.called
    assert "4♠" in (await club.command(club.ann, "hand", words=False)).buttons
    assert await club.db.read("SELECT * FROM card_words") == []


async def test_forget_me_erases_the_choice(club):
    await club.command(club.ann, "hand", words=True)
    question = await club.command(club.ann, "forget-me")
    await club.press(club.ann, question, question.button(":forget:yes"))
    assert await club.db.read("SELECT * FROM card_words") == []
    await club.deal(HAND)
    assert "4♠" in club.hand(club.ann).buttons


async def test_the_rules_offer_it_and_the_daily_deal_follows_it(club):
    rules = await club.command(club.ann, "rules")
    assert "now written in words" in await club.press(club.ann, rules, "Cards in words")
    await next_day(club)
    turn = await club.command(club.ann, "daily")
    assert "Your cards: three of hearts" in turn
    result = await make_moves(club, club.ann, turn, QUICK_WIN)
    assert "went out on three of clubs" in result
    assert has_no_symbols(turn)
    assert has_no_symbols(result)
