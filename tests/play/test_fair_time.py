"""Time counts only against someone who could act, and an ending says why it is so."""

import pytest

from tests.club import PAUSE, dealing
from tests.play.scenes import LONG, STOCK, TURN, board, play
from tests.rigging import rig


async def test_a_slow_first_turn_is_no_walk_out_for_someone_who_plays_to_the_end(club):
    for _ in range(3):
        await club.deal(rig("2♥ 3♥ 4♥", "10♥ J♥ Q♥ K♥", top="9♥", stock=STOCK), target=0)
        await play(club, "2♥")
        await club.wait(TURN)
        await club.play_out()
    assert (await board(club))["Ann"][0] == 3
    assert not await club.db.read("SELECT 1 FROM walk_outs")
    await club.lobby()
    assert "walked out" not in club.hand(club.bob)


@pytest.mark.parametrize("moves", [("2♥",), ("2♥", "10♥")])
async def test_leaving_says_when_the_rival_can_claim_the_win_at_once(club, moves):
    await club.deal(LONG)
    await play(club, *moves)
    answer = await club.command(club.bob, "leave")
    may_claim = "Claim win" in club.hand(club.ann).enabled
    assert may_claim == (len(moves) == 2)
    assert ("Ann can claim the win at once" in answer) == may_claim


async def test_someone_who_waits_for_the_next_hand_is_dealt_in_when_the_host_has_left(club):
    await club.deal(rig("3♥", "K♣", top="9♥", stock=STOCK), computers=1)
    await club.press(club.bob, club.table, "Join")
    await club.command(club.ann, "leave")
    await club.wait(PAUSE)
    assert "Next hand <t:" in club.table
    with dealing(rig("3♥ 4♥", "5♥ K♣", "6♥ Q♣", top="9♥", stock=STOCK, turn=2)):
        await club.wait(20)
    assert "6♥" in club.hand(club.bob).enabled


async def test_an_ending_says_that_it_was_the_stand_in_who_went_out(club):
    await club.deal(rig("2♥ 3♥ 4♥", "10♥ 8♣", top="9♥", stock=STOCK), target=0)
    await play(club, "2♥", "10♥")
    await club.command(club.bob, "leave")
    await play(club, "3♥")
    await club.wait(PAUSE)
    for screen in (club.table, club.hand(club.ann)):
        assert "Ann wins!\nA computer went out on 8♣" in screen
        assert "for Bob, who had gone" in screen


async def test_a_casual_ending_gives_its_reason_without_a_second_word_for_casual(club):
    await club.deal(rig("3♥", "K♣", top="9♥", stock=STOCK), target=0)
    await play(club, "3♥")
    assert "Casual: the leaderboard is unchanged." in club.table
    assert "Did not play from the start: Bob" in club.table
    assert "Unrated" not in club.table


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("end", ["dealt", "stopped", "idle"])
async def test_invitations_go_with_their_lobby(club, end, restart):
    def invitations():
        return [each for each in club.mentions() if "you're invited" in each]

    await club.lobby()
    panel = await club.more_options()
    for guest in (club.cy, club.di):
        await club.choose(club.ann, panel, "invite", guest)
    if restart:
        await club.restart()
    assert len(invitations()) == 2
    if end == "dealt":
        await club.start_with(LONG)
    elif end == "stopped":
        await club.command(club.ann, "stop")
    else:
        await club.wait(16 * 60)
    assert not invitations()
