"""The hand alone is enough to play, and to know how it ended."""

from bot.tables.lobby import READING_SECONDS
from tests import reading
from tests.play.scenes import LONG, STOCK, play
from tests.rigging import rig


async def test_on_turn_it_tells_what_happened_since_and_what_the_others_hold(club):
    await club.deal(rig("3♥ 4♣ 5♣", "Q♥ 6♣", "7♣ 9♣", top="9♥", stock="K♠ 2♥ K♦"))
    await play(club, "3♥", "Q♥", "Draw", "2♥")
    hand = club.hand(club.ann)
    assert hand.words.startswith("## Your turn on 2♥\nYou need a two, a heart or an eight")
    assert "Bob played Q♥ · Cy drew 2 cards and played 2♥" in hand
    assert "Bob 1 card! · Cy 3 cards\n-# 1 left to draw" in hand


async def test_after_an_eight_it_leads_with_the_named_suit(club):
    await club.deal(rig("8♦ 4♣", "5♥ 6♣", top="9♥", stock=STOCK))
    await play(club, "8♦ Clubs")
    hand = club.hand(club.bob)
    assert "Your turn\nPlay a club or an eight." in hand
    assert reading.large_picture(hand.components)["description"].startswith("clubs.")


async def test_it_says_why_cards_were_drawn_and_confirms_a_call_however_often_tapped(club):
    await club.deal(rig("3♥ 4♣", "5♥ 6♣", top="9♥", stock=STOCK), rules="Action")
    await play(club, "3♥")
    await club.press(club.bob, club.table, "Catch")
    assert "You drew K♠ K♦, caught without calling" in club.hand(club.ann)
    hand = club.hand(club.bob)
    for answer in await club.at_once(*[(club.bob, hand, hand.buttons["Last card!"])] * 2):
        assert "You called last card" in answer
        assert "⚠️" not in answer


async def test_a_drawn_card_stays_marked_until_the_next_play(club):
    await club.deal(rig("3♣ 5♣", "5♥ 6♣", top="9♥", stock=STOCK), rules="Draw One")
    assert "You drew K♠" in await play(club, "Draw")
    await play(club, "5♥")
    assert reading.just_drawn(club.hand(club.ann).components) == ["K♠"]
    hand = await play(club, "5♣")
    assert reading.just_drawn(hand.components) == []
    assert "You drew" not in hand


async def test_a_drawn_card_keeps_its_mark_through_another_draw(club):
    await club.deal(rig("3♣ 5♣", "6♥ 7♥ 6♣", top="9♥", stock="K♠ Q♠ 4♥"), rules="Draw One")
    await play(club, "Draw", "6♥", "Draw")
    assert set(reading.just_drawn(club.hand(club.ann).components)) == {"K♠", "Q♠"}
    await play(club, "7♥", "Draw")
    assert set(reading.just_drawn(club.hand(club.ann).components)) == {"K♠", "Q♠", "4♥"}
    assert reading.just_drawn((await play(club, "4♥")).components) == []


async def test_every_hand_says_who_won_and_what_is_next(club):
    await club.deal(rig("3♥", "K♣", "7♣", top="9♥", stock=STOCK), target=30)
    await play(club, "3♥")
    for person in club.people[:3]:
        assert "Ann went out on 3♥\nAnn scores 17" in club.hand(person)
        assert "Next hand <t:" in club.hand(person)
    await club.tap(club.cy, "Next hand")
    await club.play_out()
    [winner] = [line for line in club.table.words.splitlines() if "wins!" in line]
    for person in club.people[:3]:
        assert winner.lstrip("# ") in club.hand(person)
        assert "Rematch" in club.hand(person).buttons


async def test_a_hand_that_could_not_be_updated_shows_the_result_when_pressed(club):
    await club.deal(rig("3♥", "K♣", top="9♥", stock=STOCK), target=0)
    await club.restart()
    await play(club, "3♥")
    assert "🏆 Ann" in await club.tap(club.bob, "Refresh")


async def test_options_panels_close_at_the_deal(club):
    await club.lobby()
    await club.press(club.ann, club.table, "Options")
    await club.switch_on("jacks")
    await club.wait(READING_SECONDS)
    await club.press(club.ann, club.table, "Start")
    assert [seen.id for seen in club.private(club.ann)] == [club.hand(club.ann).id]


async def test_a_move_by_the_clock_is_shown_as_that_with_a_warning(club):
    await club.deal(LONG)
    await club.wait(90)
    assert "Ann ran out of time · Ann played 6♥" in club.table
    assert "One more miss means away: Ann" in club.table
    assert "the clock played 6♥" in club.hand(club.ann)
    assert "One more miss means away" in club.hand(club.ann)
    await play(club, "10♥", "2♥")
    assert "⏰" not in club.hand(club.ann)


async def test_the_stand_ins_later_moves_are_not_the_clocks(club):
    await club.deal(LONG)
    await club.wait(90)
    await club.command(club.ann, "leave")
    await play(club, "10♥")
    await club.wait(5)
    assert "the clock played 6♥." in club.hand(club.ann)


async def test_action_cards_are_marked_after_their_text(club):
    await club.deal(rig("2♥ J♥ A♥ Q♠ Q♥ 8♣", "5♥", top="9♥", stock=STOCK), rules="Action")
    assert list(club.hand(club.ann).buttons)[:6] == ["Q♠ +5", "A♥ ⇄", "2♥ +2", "J♥ ⊘", "Q♥", "8♣"]


async def test_a_penalty_from_an_empty_stock_is_never_told_as_nothing(club):
    await club.deal(rig("2♥ 3♥ 4♥", "5♥ 6♣", top="9♥"), rules="Action")
    await play(club, "2♥")
    assert "Bob lost the turn" in club.table


async def test_a_new_nickname_shows_from_the_next_press(club):
    await club.deal(LONG)
    club.env.backend.get_guild(club.guild.id).members[club.bob.id].nick = "Ann"
    await club.tap(club.bob, "Refresh")
    assert "▶️ Ann · 5 cards\nAnn 2 · 5 cards" in club.table
