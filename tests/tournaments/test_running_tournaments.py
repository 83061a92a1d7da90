"""Running tournaments in a server: how many, who controls them, their roles and their records."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import discord

from bot.store.database import open_database
from cogs.tournaments.store import finished
from tests.play.crowning import crown, first_seat_wins, start
from tests.play.scenes import beat


async def choose_role(club, manager, which, role):
    page = await club.press(manager, await club.command(manager, "settings"), "Game nights")
    return await club.choose(manager, page, which, role)


def role_pings(club):
    return [message for message in club.messages() if message.ping_role_ids]


async def test_one_a_channel_and_three_a_server_and_a_deleted_channel_makes_room(club):
    channels = [club.guild.create_text_channel(f"room-{n}") for n in range(3)]
    links = []
    for channel in channels:
        with club.inside(channel):
            await club.command(club.ann, "tournament", name=channel.name)
            refusal = await club.command(club.bob, "tournament")
            links.append(
                f"https://discord.com/channels/{club.guild.id}/{channel.id}/{club.table.id}"
            )
            assert links[-1] in refusal
    refusal = await club.command(club.bob, "tournament")
    assert all(link in refusal for link in links)
    club.env.backend.delete_channel(channels[0].id)
    await club.env.settle()
    assert "Join" in (await club.command(club.bob, "tournament")).buttons


async def test_two_at_once_each_get_their_own_result(club):
    other = club.guild.create_text_channel("other")
    await start(club, club.people[:4])
    with club.inside(other):
        await crown(club, club.people[4:])
        assert "Ed is the champion!" in club.table
    assert "### Final" in club.table
    await first_seat_wins(club, club.threads()[0])
    assert "Ann is the champion!" in club.table


async def test_someone_who_is_removed_cannot_come_back_even_by_being_forgotten(club):
    await club.command(club.ann, "tournament")
    assert "Organised by Ann" in club.table
    manager = club.member("Manager", manage_guild=True)
    for official, pest in ((club.ann, club.bob), (club.mod, club.cy), (manager, club.di)):
        await club.press(pest, club.table, "Join")
        assert "Only the organiser" in await club.press(pest, club.table, "Remove someone")
        menu = await club.press(official, club.table, "Remove someone")
        assert "is off the sign-up" in await club.choose(official, menu, "remove", str(pest.id))
        assert "0 of 64" in club.table
    await club.press(club.bob, await club.command(club.bob, "forget-me"), "Forget me")
    await club.restart()
    assert "You were removed" in await club.press(club.bob, club.table, "Join")


async def test_someone_who_leaves_just_before_being_removed_is_named_and_stays_out(club):
    await club.command(club.ann, "tournament")
    await club.press(club.bob, club.table, "Join")
    menu = await club.press(club.ann, club.table, "Remove someone")
    await club.press(club.bob, club.table, "Leave")
    answer = await club.choose(club.ann, menu, "remove", str(club.bob.id))
    assert f"<@{club.bob.id}> is off the sign-up" in answer
    assert "You were removed" in await club.press(club.bob, club.table, "Join")


async def test_those_who_go_out_are_told_where_to_watch_and_share_a_side_table(club):
    await start(club, club.people)
    thread = club.threads()[0]
    with club.inside(thread):
        *_, third, fourth = (club.person(seat.user_id) for seat in club.state.seats)
        for person in (third, fourth):
            await club.press(person, club.table, "My hand")
    watch = f"Watch the rest from <#{club.channel.id}>"
    winner = await first_seat_wins(club, thread)
    with club.inside(thread):
        assert watch in club.hand(third)
        assert "Side table" not in club.hand(winner).buttons
        await club.tap(third, "Side table")
        side = club.threads()[-1]
        assert f"open in <#{side.id}>" in await club.tap(fourth, "Side table")
        assert "still in" in await club.tap(winner, "Standings")
    with club.inside(side):
        await club.press(fourth, club.table, "Join")
        assert [seat.name for seat in club.state.seats] == [third.name, fourth.name]


async def test_the_leaderboard_leads_to_past_tournaments_until_they_are_forgotten(club, tmp_path):
    zed = club.ann = club.member("Zebedee")
    await crown(club, [zed, *club.people[1:4]], name="@everyone **Cup**")
    await club.restart()
    assert "Tournament, round 1" in await club.command(club.bob, "history")
    board = await club.command(club.bob, "leaderboard")
    assert "Zebedee · 1 tournament title" in await club.press(club.bob, board, "Champions")
    past = await club.press(club.bob, board, "Past tournaments")
    assert "Zebedee is the champion!" in past
    assert "@everyone" not in past
    assert "🥇 Zebedee" in await club.press(club.bob, past, "Standings")

    await club.press(zed, await club.command(zed, "forget-me"), "Forget me")
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("club.db*"))
    assert not any(trace in stored for trace in (b"Zebedee", str(zed.id).encode()))
    assert "🥇 Former player" in await club.press(club.bob, club.table, "Standings")


async def test_titles_of_release_2_are_among_the_champions(tmp_path):
    path = Path(shutil.copy(Path(__file__).parents[1] / "formats/2/games.db", tmp_path))
    with closing(sqlite3.connect(path)) as old, old:
        guild_id, user_id, name = old.execute(
            "SELECT guild_id, user_id, name FROM results"
        ).fetchone()
        old.execute("INSERT INTO titles VALUES (1, ?, ?)", (guild_id, user_id))
    async with open_database(path) as db:
        assert await finished.champions(db, guild_id, 0, 5) == [(user_id, name, 1)]


async def test_a_role_is_told_of_sign_ups_and_lobbies_at_most_once_in_30_minutes(club):
    role = club.guild.create_role("Players", mentionable=True)
    assert "That role is everyone" in await choose_role(club, club.mod, "ping", club.guild.id)
    await choose_role(club, club.mod, "ping", role)
    await club.command(club.ann, "tournament", name=f"@everyone <@{club.bob.id}>")
    await club.restart()
    await club.wait(29 * 60)
    await club.command(club.bob, "start")
    await club.command(club.bob, "stop")
    assert len(role_pings(club)) == 1
    await club.wait(61)
    await club.command(club.cy, "start")
    sign_up, lobby = role_pings(club)
    assert "The sign-up" in sign_up.content
    assert "Cy opened a table" in lobby.content
    for message in (sign_up, lobby):
        assert (message.ping_role_ids, message.ping_user_ids) == ([role.id], [])
        assert not message.mention_everyone


async def test_a_lobby_in_a_private_thread_pings_nobody(club):
    await choose_role(club, club.mod, "ping", club.guild.create_role("Players", mentionable=True))
    private = discord.ChannelType.private_thread.value
    thread = club.env.backend.create_thread(club.channel.id, "ours", club.ann.id, type=private)
    club.env.backend.add_thread_member(thread.id, club.env.bot.user.id)
    await club.env.settle()
    with club.inside(club.threads()[0]):
        await club.command(club.ann, "start")
        assert "Join" in club.table.buttons
        assert not role_pings(club)


async def test_the_end_of_a_season_is_announced_once_with_its_first_three(club):
    await beat(club, club.ann, club.bob)
    await beat(club, club.ann, club.cy)
    await beat(club, club.di, club.cy)
    question = await club.press(
        club.mod, await club.command(club.mod, "settings"), "Start season 2"
    )
    for _ in range(2):
        await club.press(club.mod, question, "Start new season")
    [post] = [each for each in club.public() if "Season 1 is over" in each]
    assert all(words in post for words in ("1. Ann", "2. Di", "3. Bob"))
    assert "Cy" not in post
    assert "Season 1" in await club.press(club.bob, post, "Leaderboard")
