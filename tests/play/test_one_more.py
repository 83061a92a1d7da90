"""Rematch and Challenge: lobbies that deal themselves."""

from tests.play.scenes import forget, one_card_each, play


async def three_finish(club):
    with one_card_each():
        await club.begin(3, target=0)
    await play(club, "3♥")
    return club.table


async def challenge(club, person, rival):
    result = await person.context_menu(club.channel, "Challenge", rival)
    return club._answer(result._interaction)


async def test_a_rematch_is_dealt_by_one_tap_each_on_the_result_a_hand_or_the_lobby(club):
    final = await three_finish(club)
    await club.tap(club.bob, "Rematch")
    assert "one more game" in club.mentions()[0]
    await club.press(club.ann, final, "Rematch")
    assert f"Waiting for <@{club.cy.id}> to Join" in club.table
    await club.restart()
    await club.press(club.cy, club.table, "Join")
    assert "Bob to play" in club.table
    assert len(club.state.seats) == 3
    assert not [mention for mention in club.mentions() if "Join" in mention]


async def test_a_rematch_neither_waits_for_a_newcomer_nor_for_one_who_came_and_went(club):
    final = await three_finish(club)
    await club.press(club.ann, final, "Rematch")
    await club.press(club.bob, final, "Rematch")
    await club.press(club.bob, club.table, "Leave")
    await club.press(club.di, club.table, "Join")
    assert not club.state.match
    await club.press(club.cy, final, "Rematch")
    assert [seat.name for seat in club.state.seats] == ["Ann", "Di", "Cy"]
    assert club.state.match


async def test_the_host_can_start_without_a_straggler(club):
    final = await three_finish(club)
    for person in club.people[:2]:
        await club.press(person, final, "Rematch")
    await club.press(club.ann, club.table, "Start")
    assert "Ann to play" in club.table
    assert "last hand" in await club.press(club.cy, final, "Rematch")


async def test_a_rematch_on_other_terms_waits_for_start(club):
    final = await three_finish(club)
    await club.press(club.ann, final, "Rematch")
    await club.choose(club.ann, await club.press(club.ann, club.table, "Options"), "turn", "300")
    for person in club.people[1:3]:
        await club.press(person, final, "Rematch")
    assert "The host presses Start" in club.table


async def test_someone_who_is_forgotten_is_no_longer_awaited(club):
    final = await three_finish(club)
    await club.press(club.ann, final, "Rematch")
    await forget(club, club.cy)
    [(snapshot,)] = await club.db.read("SELECT snapshot FROM tables")
    assert str(club.cy.id) not in snapshot
    await club.press(club.bob, final, "Rematch")
    assert club.state.match


async def test_a_challenge_is_for_two_and_is_dealt_when_it_is_accepted(club):
    await challenge(club, club.ann, club.bob)
    [mention] = club.mentions()
    assert mention.pings == {club.bob.id}
    assert "Ann challenges you" in mention
    assert "Play the computer" not in club.table.buttons
    await club.choose(club.ann, await club.press(club.ann, club.table, "Options"), "turn", "300")
    assert "only for those" in await club.press(club.cy, club.table, "Join")
    await club.press(club.bob, club.table, "Join")
    assert "Your turn" in club.hand(club.ann)
    assert "Your cards light up" in club.hand(club.bob)


async def test_challenging_again_and_again_mentions_the_rival_once(club):
    pings = 0
    for _ in range(3):
        await challenge(club, club.ann, club.bob)
        pings += len(club.mentions())
        await club.press(club.ann, club.table, "Leave")
    assert pings == 1


async def test_challenging_oneself_opens_nothing(club):
    assert "can't challenge yourself" in await challenge(club, club.ann, club.ann)
    assert not club.state


async def test_a_challenge_in_a_busy_channel_goes_to_a_thread(club):
    await club.command(club.cy, "start")
    offer = await challenge(club, club.ann, club.bob)
    assert "already has" in offer
    await club.press(club.ann, offer, "New table")
    with club.inside(club.threads()[0]):
        assert "Ann challenges you" in club.mentions()[-1]
        await club.press(club.bob, club.table, "Join")
        assert "Ann to play" in club.table
