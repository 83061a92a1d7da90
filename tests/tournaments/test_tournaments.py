"""A tournament runs the evening with no referee, and always finishes."""

import discord
import pytest

from cogs.tournaments.rules.tournament import BREAK_SECONDS
from tests.club import dealing
from tests.play.scenes import STOCK, beat, play
from tests.rigging import rig

TURN, GRACE = 90, 120
# Seats are in seed order. The first goes out, and the others are placed in order.
FOUR = rig("3♥ 4♥", "5♥ 2♣", "6♥ 3♣", "7♥ 4♣", top="9♥", stock=STOCK)
TWO = rig("3♥ 4♥", "5♥ 2♣", top="9♥", stock=STOCK)


async def sign_up(club, people, **options):
    await club.command(club.ann, "tournament", hands=1, **options)
    for person in people:
        await club.press(person, club.table, "Join")


async def start(club, count, size=2):
    await sign_up(club, club.people[:count], **{"table-size": size})
    with dealing(TWO if size == 2 else FOUR):
        await club.press(club.ann, club.table, "Start")


def seated(club, thread):
    with club.inside(thread):
        return " ".join(seat.name for seat in club.state.seats)


async def play_table(club, thread):
    with club.inside(thread):
        for seat in club.state.seats:
            await club.press(club.person(seat.user_id), club.table, "My hand")
        await play(club, *("3♥", "5♥", "6♥", "7♥")[: len(club.state.seats)], "4♥")


async def leave_table(club, person):
    return await club.press(person, await club.command(person, "leave"), "Leave for good")


async def leave_bracket(club, person):
    return await club.press(person, await club.press(person, club.table, "Leave"), "Leave for good")


async def next_round(club, hand=TWO):
    with dealing(hand):
        await club.wait(BREAK_SECONDS)


async def test_eight_are_seeded_by_rating_and_play_to_a_champion(club):
    hal = club.people[7]
    await beat(club, hal, club.ann)
    await start(club, 8, size=4)
    first = club.threads()
    assert [seated(club, thread) for thread in first] == ["Hal Di Ed Ann", "Bob Cy Flo Gus"]
    assert all(f"<#{thread.id}>" in club.table for thread in first)
    for thread in first:
        await play_table(club, thread)
    assert "Through: Hal and Di" in club.table
    assert "champion" not in club.table
    with club.inside(first[0]):
        assert "You're through to the next round" in club.hand(club.di)
        assert "You're out of the tournament.\nThrough: Hal and Di" in club.hand(club.ann)
    bracket = club.table
    await next_round(club, FOUR)
    assert "### Final" in club.table
    assert club.table.id > bracket.id
    assert seated(club, club.threads()[-1]) == "Hal Bob Cy Di"
    await play_table(club, club.threads()[-1])
    assert "Hal is the champion!" in club.table
    with club.inside(club.threads()[-1]):
        assert "Hal is the champion!" in club.hand(club.bob)
    assert [each.pings for each in club.mentions()] == [{hal.id}]
    stats = await club.command(hal, "stats")
    assert "1 tournament title" in stats
    assert "Won 3 of 3 matches" in stats
    assert await club.db.read("SELECT * FROM tournaments") == []


async def test_its_tables_mention_their_players_and_have_no_outsiders_stop_or_rematch(club):
    await start(club, 4)
    with club.inside(club.threads()[0]):
        assert [each.pings for each in club.mentions()] == [{club.ann.id, club.di.id}]
        assert list(club.table.buttons) == ["My hand", "Rules"]
        assert f"<t:{round(club.env.now().timestamp()) + TURN + GRACE}:R>" in club.table
        assert "only for the players" in await club.press(club.bob, club.table, "My hand")
        for person in (club.ann, club.mod):
            assert "can't be stopped" in await club.command(person, "stop")
            assert "can't be" in await club.command(person, "kick", member=club.di)
        await play_table(club, club.channel)
        assert "Rematch" not in club.table.buttons


async def test_a_hand_that_a_restart_cut_off_says_who_is_through_when_pressed(club):
    await start(club, 4)
    with club.inside(club.threads()[0]):
        await club.press(club.di, club.table, "My hand")
        await club.restart()
        await leave_table(club, club.ann)
        assert "You're through" in await club.tap(club.di, "Refresh")


async def test_the_bracket_shows_scores_as_hands_end(club):
    await club.command(club.ann, "tournament")
    for person in club.people[:4]:
        await club.press(person, club.table, "Join")
    with dealing(FOUR):
        await club.press(club.ann, club.table, "Start")
    await play_table(club, club.threads()[0])
    assert "3 hands" in club.table
    assert "Ann 9 · Bob 0" in club.table


async def test_a_bye_and_a_walkover_go_through_with_no_win(club):
    await start(club, 7)
    assert "Bye: Ann" in club.table
    walkover, deserted, _also_deserted = club.threads()
    with club.inside(walkover):
        await club.press(club.bob, club.table, "My hand")
        await play(club, "3♥")
        await club.wait(TURN)
        await club.tap(club.bob, "Draw")
        await club.wait(TURN)
        await club.wait(TURN)
    with club.inside(deserted):
        assert club.state
    assert "Through: Bob" in club.table
    with club.inside(deserted):
        while club.state:
            await club.wait(BREAK_SECONDS / 2)
    assert "Nobody is through" in club.table
    await next_round(club)
    assert seated(club, club.threads()[-1]) == "Ann Bob"
    assert await club.db.read("SELECT * FROM standings") == []


async def test_someone_who_leaves_does_not_go_through_and_the_organiser_may(club):
    await start(club, 4)
    await leave_bracket(club, club.ann)
    assert "Through: Di" in club.table
    await play_table(club, club.threads()[1])
    await next_round(club)
    assert seated(club, club.threads()[-1]) == "Bob Di"


async def test_if_nobody_comes_it_ends_in_a_few_turn_times_and_says_so(club):
    await start(club, 4)
    for _ in range(6):
        await club.wait(TURN)
    assert "Nobody is left" in club.table
    assert not club.mentions()
    assert "Tournament" in await club.command(club.bob, "tournament")


async def test_a_deleted_thread_and_bracket_are_made_again_with_the_game_as_it_was(club):
    await start(club, 4)
    lost = club.threads()[0]
    with club.inside(lost):
        await club.press(club.ann, club.table, "My hand")
        await play(club, "3♥")
    club.env.backend.delete_message(club.channel.id, club.table.id)
    club.env.backend.delete_channel(lost.id)
    await club.env.settle()
    again = club.threads()[-1]
    assert f"<#{again.id}>" in club.table
    with club.inside(again):
        assert "Ann played 3♥" in club.table
        assert next(each.pings for each in club.mentions()) == {club.ann.id, club.di.id}
        await club.restart()
        assert "5♥" in (await club.press(club.di, club.table, "My hand")).enabled


async def test_the_command_brings_back_a_deleted_sign_up(club):
    await sign_up(club, club.people[:2])
    club.env.backend.delete_message(club.channel.id, club.table.id)
    await club.command(club.cy, "tournament")
    assert "2 of 64" in club.table


async def test_whoever_leaves_a_table_cannot_hold_it_up_by_coming_back(club):
    await start(club, 4, size=4)
    with club.inside(club.threads()[0]):
        await club.press(club.bob, club.table, "My hand")
        question = await club.command(club.bob, "leave")
        assert "still in" in await club.press(club.bob, question, "Stay")
        assert club.bob.id in club.state.present
        assert (await leave_table(club, club.bob)).words == "You've left."
        assert "Bob · 2 cards · left" in club.table
        assert "I'm back" not in {**club.table.buttons, **club.hand(club.bob).buttons}
        back = club.table.buttons["My hand"].replace("my-hand:", "join:back")
        assert "left this game for good" in await club.press(club.bob, club.table, custom_id=back)


@pytest.mark.parametrize("card_played", [True, False])
async def test_a_title_needs_a_table_won_by_play(club, card_played):
    await start(club, 4, size=4)
    with club.inside(club.threads()[0]):
        await club.press(club.ann, club.table, "My hand")
        if card_played:
            await play(club, "3♥")
        for person in club.people[1:4]:
            await leave_table(club, person)
        assert ("champion" in club.hand(club.ann)) is card_played
    assert ("Ann is the champion!" in club.table) is card_played
    assert ("No card was played" in club.table) is not card_played
    assert bool(await club.db.read("SELECT * FROM titles")) is card_played


async def test_a_finalist_who_leaves_before_a_card_is_played_denies_nobody_the_title(club):
    await start(club, 4)
    for thread in club.threads():
        await play_table(club, thread)
    await next_round(club)
    with club.inside(club.threads()[-1]):
        await leave_table(club, club.bob)
    assert "Ann is the champion!" in club.table
    assert await club.db.read("SELECT user_id FROM titles") == [(club.ann.id,)]


async def test_an_outage_during_sign_up_is_given_back(club):
    server = club.env.bot.get_guild(club.guild.id)
    await sign_up(club, club.people[:3], **{"starts-in": 10})
    await club.wait(60)
    await club.dispatch("shard_disconnect", 0)
    await club.wait(1200)
    await club.dispatch("guild_unavailable", server)  # two at once are given back once
    await club.wait(1200)
    await club.dispatch("shard_resumed", 0)
    await club.wait(1200)
    await club.dispatch("guild_available", server)
    assert f"<t:{round(club.env.now().timestamp()) + 540}:R>" in club.table
    await club.wait(530)
    await club.press(club.di, club.table, "Join")
    await club.wait(11)
    assert "### Final" in club.table


async def test_no_round_starts_during_an_outage(club):
    await start(club, 4)
    for thread in club.threads():
        await play_table(club, thread)
    await club.dispatch("shard_disconnect", 0)
    await club.wait(5 * BREAK_SECONDS)
    assert len(club.threads()) == 2
    await club.dispatch("shard_resumed", 0)
    await club.wait(BREAK_SECONDS - 5)
    assert len(club.threads()) == 2
    await club.wait(6)
    assert len(club.threads()) == 3


async def test_an_unreadable_table_is_dealt_again(club):
    await club.command(club.ann, "tournament", hands=2)
    for person in club.people[:4]:
        await club.press(person, club.table, "Join")
    with dealing(FOUR):
        await club.press(club.ann, club.table, "Start")
        await play_table(club, club.threads()[0])
        await club.db.write("UPDATE tables SET snapshot = 'damaged'")
        await club.restart()
        await play_table(club, club.threads()[-1])
        await club.wait(20)
        await play_table(club, club.threads()[-1])
    assert "Ann is the champion!" in club.table


async def test_it_is_called_off_with_its_channel_and_what_counted_is_scored(club):
    await start(club, 4)
    with club.inside(club.threads()[0]):
        for person in (club.ann, club.di):
            await club.press(person, club.table, "My hand")
        await play(club, "3♥", "5♥")
    club.env.backend.delete_channel(club.channel.id)
    await club.env.settle()
    assert await club.db.read("SELECT id FROM tournaments UNION SELECT id FROM tables") == []
    assert await club.db.read("SELECT count(*) FROM results WHERE rated") == [(2,)]


async def test_a_result_that_cannot_advance_the_bracket_is_not_recorded(club):
    await start(club, 4)
    await club.db.write(
        "CREATE TRIGGER fail BEFORE UPDATE ON tournaments BEGIN SELECT raise(FAIL, 'no'); END"
    )
    with club.inside(club.threads()[0]):
        for person in (club.ann, club.di):
            await club.press(person, club.table, "My hand")
        await play(club, "3♥", "5♥", "4♥")
        assert club.state
    assert await club.db.read("SELECT * FROM matches") == []


@pytest.mark.parametrize(("count", "words"), [(4, "Round 1"), (3, "Too few joined")])
async def test_it_starts_by_itself_across_a_restart(club, count, words):
    await sign_up(club, club.people[:count], **{"starts-in": 5, "table-size": 2})
    await club.restart()
    await club.wait(300)
    assert words in club.table


async def test_who_may_start_and_cancel(club):
    await sign_up(club, club.people[:3])
    assert "already has a tournament" in await club.command(club.bob, "tournament")
    assert "already in" in await club.press(club.bob, club.table, "Join")
    assert "at least 4" in await club.press(club.ann, club.table, "Start")
    await club.press(club.mod, club.table, "Join")
    for label in ("Start", "Cancel"):
        assert "Only the organiser" in await club.press(club.bob, club.table, label)
    sheet = club.table
    await club.press(club.ann, sheet, "Start")
    assert "already started" in await club.press(club.di, sheet, "Join")
    await club.press(club.mod, await club.command(club.mod, "forget-me"), "Forget me")
    for person in (club.ann, club.mod):
        assert "who isn't in it" in await club.press(person, club.table, "Cancel")
    other = club.member("Other", manage_messages=True)
    question = await club.press(other, club.table, "Cancel")
    assert "goes ahead" in await club.press(other, question, "Keep it")
    assert "### Final" in club.table
    await club.press(other, await club.press(other, club.table, "Cancel"), "Cancel tournament")
    assert "`/eights tournament` opens a new one" in club.table
    assert "was cancelled" in club.table
    with club.inside(club.threads()[0]):
        assert "was stopped" in club.table


async def test_managers_can_limit_who_may_organise(club):
    role = club.guild.create_role("Hosts")
    page = await club.press(club.mod, await club.command(club.mod, "settings"), "More settings")
    await club.choose(club.mod, page, "organisers", role)
    assert f"Only <@&{role.id}>" in await club.command(club.ann, "tournament")
    host = club.guild.add_member(club.env.create_user("Host"), roles=[role])
    assert "Tournament" in await club.command(host, "tournament")


async def test_what_cannot_work_is_refused_before_sign_up(club):
    for options, reason in (
        ({"table-size": 7}, "from 2 to 6"),
        ({"starts-in": 0}, "1 to 10,080"),
        ({"rules": "Draw One", "table-size": 5}, "at most 4"),
    ):
        assert reason in await club.command(club.ann, "tournament", **options)
    club.env.backend.create_thread(club.channel.id, "side", club.ann.id)
    with club.inside(club.threads()[0]):
        assert "can't make threads here" in await club.command(club.ann, "tournament")
    barred = {club.guild.me: discord.PermissionOverwrite(create_public_threads=False)}
    with club.inside(club.guild.create_text_channel("plain", overwrites=barred)):
        assert "I need Create Public Threads" in await club.command(club.ann, "tournament")


async def test_forget_me_works_mid_tournament(club, tmp_path):
    zed = club.ann = club.people[0] = club.member("Zebedee")
    await start(club, 4)
    await club.press(zed, await club.command(zed, "forget-me"), "Forget me")
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("club.db*"))
    assert not any(trace in stored for trace in (b"Zebedee", str(zed.id).encode()))
    assert "Through: Di" in club.table
