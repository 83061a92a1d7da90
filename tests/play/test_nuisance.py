"""One person cannot use the bot to pester another, or to fill a channel with threads."""

import re

import pytest

from bot.plumbing.rate_limit import RateLimit
from cogs.tournaments.rules.tournament import BREAK_SECONDS
from tests.club import dealing
from tests.play.scenes import LONG, beat, play
from tests.rigging import rig

TEN_MINUTES = 600


def pings(club):
    """Whom each mention has notified, even if it is deleted by now. Those of turns are left out."""
    posts = [call.json for call in club.calls() if call.method == "POST" and call.json]
    mentions = [post for post in posts if "content" in post and ":nudged:" not in str(post)]
    return [set(map(int, post["allowed_mentions"]["users"])) for post in mentions]


def mentions_of(club, person):
    return [pinged for pinged in pings(club) if person.id in pinged]


async def invite_and_leave(club, host, *guests):
    await club.command(host, "start")
    panel = await club.press(host, await club.press(host, club.table, "Options"), "More options")
    await club.choose(host, panel, "invite", *guests)
    await club.press(host, club.table, "Leave")


async def test_inviting_again_and_again_mentions_someone_once_in_ten_minutes(club):
    for _ in range(3):
        await invite_and_leave(club, club.ann, club.bob)
    await club.wait(TEN_MINUTES - 60)
    await invite_and_leave(club, club.ann, club.bob)
    assert len(mentions_of(club, club.bob)) == 1

    await club.wait(60)
    await invite_and_leave(club, club.ann, club.bob)
    assert len(mentions_of(club, club.bob)) == 2


async def test_the_limit_is_for_one_pair_of_people(club):
    await invite_and_leave(club, club.ann, club.bob)
    await invite_and_leave(club, club.ann, club.bob, club.cy)
    await invite_and_leave(club, club.di, club.bob)
    assert pings(club) == [{club.bob.id}, {club.cy.id}, {club.bob.id}]


async def test_another_channel_does_not_lift_the_limit(club):
    await invite_and_leave(club, club.ann, club.bob)
    with club.inside(club.guild.create_text_channel("more-cards")):
        await invite_and_leave(club, club.ann, club.bob)
    assert pings(club) == [{club.bob.id}]


async def test_rematch_and_leave_mentions_the_other_player_once(club):
    await beat(club, club.ann, club.bob)
    final = club.table
    for _ in range(3):
        await club.press(club.ann, final, "Rematch")
        await club.press(club.ann, club.table, "Leave")
    assert len(mentions_of(club, club.bob)) == 1


@pytest.mark.parametrize(("turn_time", "lobby_time"), [(90, 70), (3600, 0), (3600, 70)])
async def test_dealing_and_stopping_mentions_a_player_once(club, turn_time, lobby_time):
    for _ in range(2):
        await club.lobby(rated=False, **{"turn-time": turn_time})
        await club.wait(lobby_time)
        await club.start_with(LONG)
        await club.command(club.mod, "stop")
    assert len(mentions_of(club, club.bob)) == 1


async def test_someone_just_invited_is_still_mentioned_on_their_turn(club):
    await invite_and_leave(club, club.ann, club.bob)
    await club.deal(LONG)
    await play(club, "2♥")
    await club.wait(20)
    assert [seen.pings for seen in club.turn_mentions()] == [{club.bob.id}]


async def test_every_round_of_a_quick_tournament_mentions_its_players(club):
    await club.command(club.ann, "tournament", hands=1, **{"table-size": 2})
    for person in club.people[:4]:
        await club.press(person, club.table, "Join")
    hand = rig("3♥ 4♥", "5♥ 2♣", top="9♥", stock="K♠")
    with dealing(hand):
        await club.press(club.ann, club.table, "Start")
        for thread in club.threads():
            with club.inside(thread):
                for user_id in club.state.present:
                    await club.press(club.person(user_id), club.table, "My hand")
                await play(club, "3♥", "5♥", "4♥")
        await club.wait(BREAK_SECONDS)
    with club.inside(club.threads()[2]):
        assert [club.ann.id in seen.pings for seen in club.mentions()].count(True) == 1


async def open_thread_and_leave(club, person):
    """Gives the answer to **New table**."""
    offer = await club.command(person, "start")
    answer = await club.press(person, offer, "New table")
    with club.inside(club.threads()[-1]):
        await club.command(person, "leave")
    return answer


async def test_one_person_opens_three_threads_in_ten_minutes(club):
    await club.lobby(1, **{"turn-time": 3600})
    first_at = club.state.opened_at
    for _ in range(3):
        await open_thread_and_leave(club, club.bob)
        await club.wait(100)
    refusal = await open_thread_and_leave(club, club.bob)
    assert len(club.threads()) == 3
    when = int(re.search(r"You can open another <t:(\d+):R>", refusal.words)[1])
    assert when == pytest.approx(first_at + TEN_MINUTES, abs=30)

    await open_thread_and_leave(club, club.cy)
    assert len(club.threads()) == 4

    await club.wait(TEN_MINUTES - 300 + 10)
    for _ in range(2):
        await open_thread_and_leave(club, club.bob)
    assert len(club.threads()) == 5


async def test_a_thread_that_discord_refuses_does_not_count(club):
    await club.lobby(1)
    offer = await club.command(club.bob, "start")
    club.env.inject_error("POST", "*/threads", status=403, code=50013, times=3)
    for _ in range(4):
        await club.press(club.bob, offer, "New table")
    assert len(club.threads()) == 1


def test_a_limit_remembers_only_its_last_period(monkeypatch):
    limit = RateLimit(most=3, seconds=10)
    for second in range(1000):
        monkeypatch.setattr("bot.plumbing.rate_limit.time.monotonic", lambda at=second: at)
        limit.record("a regular")
        limit.record(second)
    assert len(limit) == 11
