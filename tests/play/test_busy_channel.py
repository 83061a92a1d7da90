"""Chat never stops, and more people want to play than one table seats."""

import itertools

import discord
import pytest

from tests.play.scenes import LONG, STOCK, beat, play
from tests.rigging import rig

HOUR = 3600


async def chat(club):
    return await club.di.send(club.channel, "nice")


def without_threads(club):
    barred = {club.guild.me: discord.PermissionOverwrite(create_public_threads=False)}
    club.channel = club.guild.create_text_channel("plain", overwrites=barred)


# The game stays in sight


async def test_the_hand_whose_turn_begins_is_sent_again_below_the_chat(club):
    await club.deal(LONG)
    said = await chat(club)
    await play(club, "2♥")
    [hand] = club.private(club.bob)
    assert hand.id > said.id
    await play(club, "10♥", "3♥")
    assert [seen.id for seen in club.private(club.bob)] == [hand.id]
    assert "J♥" in club.hand(club.bob).enabled


async def test_the_table_follows_at_most_once_a_minute_and_for_each_result(club):
    await club.deal(rig("2♥ 3♥ 4♥", "10♥ J♥ Q♥", top="9♥", stock=STOCK), **{"turn-time": 300})
    tables = [club.table.id]
    for seconds, card in ((10, "2♥"), (50, "10♥"), (10, "3♥"), (10, "J♥"), (0, "4♥")):
        await chat(club)
        await club.wait(seconds)
        await play(club, card)
        [table] = club.public()
        tables.append(table.id)
    moved = [after > before for before, after in itertools.pairwise(tables)]
    assert moved == [False, True, False, False, True]


async def test_our_own_mention_does_not_hide_the_chat(club):
    await club.deal(LONG)
    said = await chat(club)
    await club.wait(20)
    assert club.turn_mentions()
    await play(club, "2♥")
    assert club.hand(club.bob).id > said.id


async def test_with_chat_before_every_move_one_costs_at_most_5_5_calls(club):
    await club.begin(4, target=0)
    before = len(club.calls())
    while club.state:
        await chat(club)
        await club.wait(10)
        await club.step()
    [(moves,)] = await club.db.read("SELECT count(*) FROM moves")
    assert 3 < (len(club.calls()) - before) / moves <= 5.5


@pytest.mark.parametrize(("waited", "pinged"), [(50, False), (70, True)])
async def test_the_deal_mentions_the_players_once_after_a_long_wait(club, waited, pinged):
    await club.lobby()
    await club.wait(waited)
    await club.start_with(rig("3♥", "K♣", top="9♥", stock=STOCK))
    await play(club, "3♥")
    await club.press(club.ann, club.table, "Next hand")
    assert [each.pings for each in club.mentions()] == [{club.ann.id, club.bob.id}] * pinged


# Room for everyone


async def test_start_in_a_busy_channel_offers_a_thread_with_the_options_asked_for(club):
    await club.lobby()
    asked = {
        "rules": "Huit américain",
        "hands": 4,
        "level": "Easy",
        "rated": False,
        "turn-time": 45,
    }
    offer = await club.command(club.cy, "start", **asked)
    assert offer.private
    await club.at_once(*[(club.cy, offer, offer.buttons["New table"])] * 2)
    [thread] = club.threads()
    assert f"Cy opened a table in <#{thread.id}>" in club.table
    with club.inside(thread):
        assert "Huit américain · 4 hands · 45 s a turn · Casual" in club.table
        assert [each.pings for each in club.mentions()] == [{club.cy.id}]
        await club.press(club.cy, club.table, "Start")
        assert len(club.hand(club.cy).buttons) > 8


async def test_join_at_a_full_table_offers_one_with_the_same_terms_even_from_a_thread(club):
    await club.lobby(1)
    await club.press(
        club.bob, await club.command(club.bob, "start", rules="Draw One", computers=3), "New table"
    )
    with club.inside(club.threads()[0]):
        offer = await club.press(club.cy, club.table, "Join")
        assert "The table is full" in offer
        await club.press(club.cy, offer, "New table")
    with club.inside(club.threads()[1]):
        assert "Draw One" in club.table
        assert "Cy · host" in club.table


async def test_without_the_permission_it_says_what_to_grant(club):
    without_threads(club)
    await club.lobby()
    offer = await club.command(club.cy, "start")
    assert "I need Create Public Threads" in await club.press(club.cy, offer, "New table")


async def test_a_server_can_send_every_game_to_a_thread_and_one_person_hosts_three(club):
    page = await club.press(club.mod, await club.command(club.mod, "settings"), "More settings")
    await club.choose(club.mod, page, "threads", "1")
    for _ in range(3):
        await club.command(club.ann, "start")
    assert "already host 3" in await club.command(club.ann, "start")
    assert not club.state
    assert len(club.threads()) == len(club.public()) == 3
    with club.inside(club.threads()[0]):
        await club.command(club.ann, "stop")
        await club.command(club.ann, "start")
        assert club.state


async def test_a_running_table_shows_join_while_it_has_a_seat(club):
    await club.begin(3, rules="Draw One")
    assert "in from the next hand" in await club.press(club.di, club.table, "Join")
    assert "Join" not in club.table.buttons
    assert "New table" in (await club.press(club.mod, club.table, "My hand")).buttons


async def test_those_invited_are_mentioned_once_and_the_lobby_can_be_locked_to_them(club):
    await club.lobby(1)
    panel = await club.more_options()
    await club.choose(club.ann, panel, "invite", club.bob)
    await club.choose(club.ann, panel, "invite", club.bob, club.cy)
    assert [each.pings for each in club.mentions()] == [{club.bob.id}, {club.cy.id}]
    panel = await club.press(club.ann, panel, "Lock to invited")
    assert "whom the host invited" in await club.press(club.di, club.table, "Join")
    assert "You're in" in await club.press(club.bob, club.table, "Join")
    await club.press(club.ann, panel, "Let anyone join")
    assert "You're in" in await club.press(club.di, club.table, "Join")
    crowd = [club.member(f"P{n}") for n in range(12)]
    assert "at most 12" in await club.choose(club.ann, panel, "invite", *crowd)


async def test_two_people_pressing_rematch_at_once_share_one_lobby(club):
    await beat(club, club.ann, club.bob)
    final = club.table
    await club.at_once(*[(person, final, final.buttons["Rematch"]) for person in club.people[:2]])
    assert "Ann to play" in club.table


async def test_rematches_from_a_busy_channel_meet_in_one_thread(club):
    await beat(club, club.ann, club.bob)
    final = club.table
    await club.command(club.cy, "start")
    offers = [await club.press(person, final, "Rematch") for person in club.people[:2]]
    for person, offer in zip(club.people, offers, strict=False):
        await club.press(person, offer, "New table")
    [thread] = club.threads()
    with club.inside(thread):
        assert "Ann to play" in club.table


async def test_share_posts_the_board_or_ones_stats_to_the_channel(club):
    await beat(club, club.ann, club.bob)
    await club.press(club.bob, await club.command(club.bob, "leaderboard"), "Share")
    assert "1. Ann" in club.table
    assert "You're" not in club.table
    assert "Share" not in (await club.command(club.bob, "stats", member=club.ann)).buttons
    await club.press(club.bob, await club.command(club.bob, "stats"), "Share")
    assert "## Bob" in club.table
    assert not club.table.buttons


# Matches of the right length


async def test_a_match_can_last_a_set_number_of_hands(club):
    await club.lobby(7, hands=2)
    assert "2 hands" in club.table
    assert "about 15 min" in club.table
    await club.press(club.ann, club.table, "Start")
    await club.play_out()
    assert await club.db.read("SELECT count(winner) FROM hands") == [(2,)]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"hands": 0}, "1 to 20 hands"),
        ({"hands": 21}, "1 to 20 hands"),
        ({"hands": 3, "target": 50}, "not both"),
        ({"hands": 3, "rules": "Hollywood"}, "needs a target"),
        ({"target": 50, "rules": "Countdown"}, "has no points"),
    ],
)
async def test_a_length_that_cannot_be_played_is_refused(club, options, reason):
    assert reason in await club.command(club.ann, "start", **options)


async def test_hollywood_just_works_on_a_server_that_plays_one_hand(club):
    await club.choose(club.mod, await club.command(club.mod, "settings"), "target", "0")
    await club.lobby(rules="Hollywood")
    assert "Hollywood · Rated" in club.table
    assert club.state.terms.target == 100


async def test_a_slow_table_waits_longer_and_mentions_the_away_and_the_end(club):
    await club.lobby(target=10, **{"turn-time": 12 * HOUR})
    await club.wait(23 * HOUR)
    await club.start_with(rig("3♥ 4♥ 6♥", "5♥ 7♥ 2♣ 3♣", top="9♥", stock=STOCK))
    for card in ("3♥", "4♥"):
        await club.tap(club.ann, "Refresh") if "Refresh" in club.hand(club.ann).buttons else None
        await play(club, card)
        await club.wait(12 * HOUR + 1)
    [away] = [each for each in club.mentions() if "missed your turns" in each]
    assert away.pings == {club.bob.id}
    await club.tap(club.ann, "Refresh", "6♥")
    await club.wait(2 * HOUR - 10)
    assert "Next hand" in club.table.buttons
    await club.command(club.mod, "stop")
    assert "is over" in club.mentions()[-1]
    assert club.mentions()[-1].pings == {club.ann.id, club.bob.id}


# Settings that meet


async def test_two_managers_changes_and_an_older_panel_all_hold(club):
    page = await club.command(club.mod, "settings")
    cards = await club.press(
        club.mod, await club.press(club.mod, page, "House rules"), "Special cards"
    )
    form = await club.open_form(club.mod, cards, "Popular roles")
    menus = {"target": ["50"], "turn": ["60"]}
    await club.at_once(*[(club.mod, page, page.menu(m)["custom_id"], v) for m, v in menus.items()])
    await club.tick(club.mod, cards, form, ["jacks"])
    await club.tick(club.mod, cards, form, ["aces"])
    await club.lobby(1)
    assert "to 50 · 1 min a turn · Rated · about 15 min\n- Aces reverse\n- Jacks skip" in club.table


async def test_a_preset_that_was_edited_can_be_picked_again(club):
    await club.lobby(1)
    await club.switch_on("jacks")
    panel = await club.press(club.ann, club.table, "Options")
    assert panel.ticked("preset") == ["edited"]
    assert (await club.choose(club.ann, panel, "preset", "Classic")).ticked("preset") == ["Classic"]
    assert "Jacks skip" not in club.table
