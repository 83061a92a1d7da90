"""The load benchmark reads the screens of the bot, so its baseline has to look like them."""

from tests.loopback.friends import Friends


async def test_the_same_friends_can_play_at_the_baseline(discord, launch):
    await launch(program="tests.bench.baseline:main", HAND_BUTTONS="6").start()
    friends = Friends(discord, 0)
    for _ in range(3):
        await friends.move()
    first, second = friends.people
    assert len(friends.made) == 3
    assert friends.next_press(first) is None
    await friends.move()
    assert friends.next_press(second) is None


async def test_the_saving_baseline_has_committed_every_move_that_it_answered(discord, launch):
    baseline = launch(program="tests.bench.baseline:main", HAND_BUTTONS="6", SAVE_MOVES="1")
    await baseline.start()
    friends = Friends(discord, 0)
    for _ in range(3):
        await friends.move()
    await baseline.kill()
    assert baseline.read("SELECT count(*) FROM moves") == [(3,)]
