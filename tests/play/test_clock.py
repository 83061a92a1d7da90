"""The turn clock, the mention, and tables that nobody attends."""

import asyncio

from tests.club import PAUSE
from tests.rigging import rig

LONG = rig("3♥ 4♥ 5♥ 6♥ 7♥", "10♥ J♥ Q♥ K♥ A♥", top="9♥", stock="K♠ K♦ K♣ Q♠ Q♦")
DAY = 24 * 3600


async def test_one_clock_a_turn_which_drawing_does_not_reset(club):
    await club.deal(LONG, **{"turn-time": 60})
    countdown = f"Ann to play\non 9♥ · ⏳\xa0<t:{round(club.env.now().timestamp()) + 60}:R>"
    await club.wait(50)
    await club.tap(club.ann, "Draw")
    assert countdown in club.table
    await club.wait(10)
    assert "Ann played 7♥" in club.table
    assert "7♥" not in club.hand(club.ann).buttons


async def test_two_missed_turns_running_make_a_player_away_until_they_are_back(club):
    await club.deal(LONG)
    await club.wait(90)
    await club.tap(club.bob, "10♥")
    assert "· away" not in club.table
    await club.wait(90)
    assert "Ann · 3 cards · away" in club.table
    assert club.state.host_id == club.bob.id
    await club.tap(club.bob, "J♥")
    await club.wait(PAUSE)
    assert "Ann · 2 cards" in club.table
    assert "not in this game" in await club.press(club.cy, club.table, "I'm back")
    await club.tap(club.ann, "I'm back")
    await club.tap(club.bob, "Q♥")
    assert "Your turn" in club.hand(club.ann)


async def test_a_move_between_two_misses_keeps_the_player_present(club):
    await club.deal(LONG)
    await club.wait(90)
    await club.tap(club.bob, "10♥")
    await club.tap(club.ann, "3♥")
    await club.tap(club.bob, "J♥")
    await club.wait(90)
    assert "· away" not in club.table


async def test_a_kill_gives_back_all_the_time_since_the_last_move(club):
    await club.deal(LONG)
    await club.wait(80)
    await club.restart()
    assert f"<t:{round(club.env.now().timestamp()) + 90}:R>" in club.table
    await club.wait(80)
    assert "▶️ Ann · 5 cards" in club.table
    assert len(club.turn_mentions()) == 1
    await club.tap(club.ann, "3♥")
    assert not any(club.ann.mention in mention for mention in club.turn_mentions())


async def test_the_clock_running_out_as_the_player_presses_makes_one_move(club):
    await club.deal(LONG)
    await club.wait(80)
    hand = club.hand(club.ann)
    live = club.env.bot.services.tables.in_channel(club.channel.id)
    await live.lock.acquire()
    clock = asyncio.create_task(club.wait(10))
    while not live.lock._waiters:  # noqa: ASYNC110
        await asyncio.sleep(0)
    press = club.send_press(club.ann, hand, hand.buttons["3♥"])
    live.lock.release()
    await clock
    assert press.responded
    assert "Ann · 4 cards" in club.table
    assert await club.db.read("SELECT count(*) FROM moves") == [(1,)]


async def test_one_mention_after_twenty_seconds_removed_by_the_move(club):
    await club.deal(LONG)
    await club.wait(15)
    assert not club.turn_mentions()
    await club.wait(5)
    [mention] = club.turn_mentions()
    assert [m.ping_user_ids for m in club.messages() if m.ping_user_ids] == [[club.ann.id]]
    assert "3♥" in (await club.press(club.ann, mention, "My hand")).enabled
    await club.tap(club.ann, "Draw")
    assert not club.turn_mentions()
    await club.wait(40)
    assert not club.turn_mentions()


async def test_a_hand_untouched_for_16_minutes_gets_a_mention_at_once_and_works_again(club):
    await club.deal(LONG, **{"turn-time": 3600})
    await club.wait(16 * 60)
    before = len(club.calls())
    await club.tap(club.ann, "3♥")
    assert "Ann played 3♥" in club.table
    [mention] = club.turn_mentions()
    assert club.bob.mention in mention
    assert not [c for c in club.calls()[before:] if c.method == "PATCH" and "webhooks" in c.path]
    assert "10♥" in (await club.tap(club.bob, "Refresh")).enabled


async def test_a_dismissed_hand_gets_a_mention_at_once(club):
    await club.deal(LONG)
    club.env.backend.delete_message(club.channel.id, club.hand(club.bob).id)
    await club.tap(club.ann, "3♥")
    [mention] = club.turn_mentions()
    assert club.bob.mention in mention


async def all_away(club):
    await club.deal(LONG)
    for _ in range(4):
        await club.wait(90)
    assert "Paused" in club.table


async def test_with_everyone_away_the_table_pauses_and_closes_unscored_after_a_day(club):
    await all_away(club)
    match = club.state.match
    await club.wait(DAY - 3600)
    await club.restart(cleanly=True)
    assert club.state.match == match
    await club.wait(3600)
    assert "Nobody came back" in club.table
    assert not club.state
    assert await club.db.read("SELECT * FROM matches") == []


async def test_anyone_may_stop_a_paused_table(club):
    await all_away(club)
    await club.command(club.cy, "stop")
    assert "was stopped" in club.table


async def test_a_paused_table_goes_on_when_someone_is_back(club):
    await all_away(club)
    await club.press(club.bob, club.table, "I'm back")
    await club.play_out(until=lambda: club.state.match.hand_number == 2)
    assert "Paused" not in club.table


async def test_only_its_host_keeps_a_lobby_open(club):
    await club.lobby(1)
    await club.wait(600)
    await club.press(club.ann, club.table, "Add computer")
    await club.wait(600)
    await club.press(club.bob, club.table, "Join")
    await club.command(club.bob, "table")
    await club.wait(290)
    assert club.state
    await club.wait(10)
    for seen in (club.table, *club.private(club.bob)):
        assert "closed after 15 min" in seen
    assert not club.state


async def test_time_without_the_gateway_is_given_back(club):
    await club.deal(LONG)
    await club.dispatch("shard_disconnect", 0)
    await club.wait(85)
    await club.dispatch("shard_resumed", 0)
    await club.wait(80)
    assert "▶️ Ann · 5 cards" in club.table
    await club.wait(15)
    assert "Ann played" in club.table


async def test_another_shards_outage_holds_no_table_here(club):
    await club.deal(LONG)
    await club.dispatch("shard_disconnect", 1)
    await club.wait(90)
    assert "Ann played" in club.table


async def test_a_clean_restart_gives_back_just_the_time_that_it_took(club):
    await club.deal(LONG)
    await club.wait(30)
    with club.env._bot_scope():
        await club.env.bot.finish()
    await club.wait(600)
    await club.restart()
    assert f"<t:{round(club.env.now().timestamp()) + 60}:R>" in club.table


async def test_nobody_loses_a_turn_to_a_move_that_could_not_be_saved(club):
    await club.deal(LONG)
    await club.wait(80)
    await club.db.write("PRAGMA query_only = ON")
    assert "the move was not made" in await club.tap(club.ann, "3♥")
    await club.db.write("PRAGMA query_only = OFF")
    await club.wait(80)
    assert "▶️ Ann · 5 cards" in club.table


async def test_alone_with_computers_the_next_hand_waits_even_through_a_pause(club):
    await club.deal(rig("3♥", "K♣", top="9♥", stock="K♠"), computers=1)
    assert "<t:" not in await club.tap(club.ann, "3♥")
    await club.wait(80)
    assert "Ann went out" in club.table
    assert "Paused" not in club.table
    await club.wait(10)
    assert "Paused" in club.table
    await club.tap(club.ann, "Next hand")
    assert "hand 2" in club.table
    assert "Paused" not in club.table


async def test_a_table_whose_next_hand_nobody_asks_for_closes_in_the_end(club):
    await club.deal(rig("3♥", "K♣", top="9♥", stock="K♠"), computers=1)
    await club.tap(club.ann, "3♥")
    await club.wait(90)
    await club.wait(DAY)
    assert not club.state
