"""The leaderboard, stats, history, seasons and being forgotten."""

import re

import pytest

from bot.store.recount import rebuild_standings
from tests.club import PAUSE
from tests.play.scenes import STOCK, ann_leads_80_0, beat, both_go_away, order, play
from tests.rigging import rig

DAY = 24 * 3600


async def test_an_empty_leaderboard_and_history_say_how_to_start(club):
    for name in ("leaderboard", "history", "stats"):
        assert "/eights start" in await club.command(club.ann, name)


async def test_ratings_move_with_each_match_and_are_provisional_under_three(club):
    await beat(club, club.ann, club.bob)
    gain = int(re.search(r"Ann · 10 pts · ▲(\d+)", club.table.words)[1])
    assert f"Bob · ▼{gain}" in club.table
    board = await club.press(club.bob, club.table, "Leaderboard")
    assert f"1. Ann · {1000 + gain}?" in board
    assert f"You're #2 with {1000 - gain}?" in board
    await beat(club, club.ann, club.bob)
    assert "?" in await club.command(club.ann, "leaderboard")
    await beat(club, club.ann, club.bob)
    assert "?" not in await club.command(club.ann, "leaderboard")


async def test_the_board_switches_to_wins_or_points_and_to_the_week_or_month(club):
    await beat(club, club.cy, club.bob, "8♣")
    await club.wait(32 * DAY)
    await beat(club, club.ann, club.bob)
    await beat(club, club.ann, club.bob)
    board = await club.command(club.ann, "leaderboard")
    for ranking, expected in {
        "wins season": ["Ann", "Cy", "Bob"],
        "points season": ["Cy", "Ann", "Bob"],
        "points month": ["Ann", "Bob"],
        "wins week": ["Ann", "Bob"],
    }.items():
        assert order(await club.choose(club.ann, board, "ranking", f"{ranking} 1")) == expected


async def test_the_board_has_pages_and_the_askers_own_place(club):
    crowd = [club.member(f"P{n}") for n in range(11)]
    for person in crowd:
        await beat(club, person, club.bob)
    first = await club.command(crowd[-1], "leaderboard")
    assert len(order(first)) == 10
    assert "You're #12" in first
    last = await club.press(club.bob, first, "Next")
    assert order(last) == ["P9", "P10"]
    assert "Next" not in last.enabled
    assert order(await club.press(club.bob, last, "Previous")) == order(first)


async def test_stats(club):
    await beat(club, club.ann, club.bob, "8♣")
    await beat(club, club.ann, club.cy)
    await beat(club, club.bob, club.ann)
    await beat(club, club.ann, club.bob)
    page = await club.command(club.bob, "stats", member=club.ann)
    for line in (
        "#1 of 3",
        "Won 3 of 4 matches",
        "Won 3 hands and 70 points",
        "Best hand: 50 points",
        "1 now, 2 at best",
        "Against you: 2 won, 1 lost",
    ):
        assert line in page


async def test_history_opens_each_matchs_score_sheet(club):
    await club.begin(2)
    await club.play_out()
    hands = await club.db.read("SELECT number, points FROM hands")
    for _ in range(5):
        await beat(club, club.cy, club.di)
    older = await club.press(club.di, await club.command(club.di, "history"), "Older")
    sheet = await club.press(club.di, older, "Scores")
    assert len(hands) > 1
    assert re.findall(r"`(\d+)` \w+ \+(\d+)", sheet.words) == [(str(n), str(p)) for n, p in hands]
    assert (await club.press(club.di, sheet, "Back")).words == older.words


async def test_a_new_season_needs_confirming_and_leaves_the_old_one_readable(club):
    await beat(club, club.ann, club.bob)
    settings = await club.command(club.mod, "settings")
    question = await club.press(club.mod, settings, "Start season 2")
    await club.press(club.mod, question, "Cancel")
    assert order(await club.command(club.ann, "leaderboard")) == ["Ann", "Bob"]
    await club.at_once(*[(club.mod, question, question.buttons["Start new season"])] * 2)
    board = await club.command(club.ann, "leaderboard")
    assert "Season 2\nNobody" in board
    assert order(await club.choose(club.ann, board, ":season", "rating season 1")) == ["Ann", "Bob"]
    stats = await club.command(club.bob, "stats", member=club.ann)
    old = await club.choose(club.bob, stats, ":season", f"{club.ann.id} 1 Ann")
    assert "## Ann" in old
    assert "Won 1 of 1" in old


async def test_nothing_from_one_server_shows_in_another(club):
    await beat(club, club.ann, club.bob)
    sheet = (await club.command(club.ann, "history")).buttons["Scores"]
    await club.choose(club.mod, await club.command(club.mod, "settings"), "target", "50")
    club.guild = club.env.create_guild("Elsewhere")
    club.channel = club.guild.create_text_channel("cards")
    ann = club.guild.add_member(club.ann.user)
    assert "Nobody is here" in await club.command(ann, "leaderboard")
    assert "No matches" in await club.command(ann, "stats")
    assert "First to 100" in await club.command(ann, "rules")
    assert "None yet" in (history := await club.command(ann, "history"))
    assert "don't know" in await club.press(ann, history, custom_id=sheet)


async def test_forget_me_erases_a_person_from_the_files_and_keeps_the_others_whole(club, tmp_path):
    zed = club.people[1] = club.member("Zebedee")
    await beat(club, zed, club.ann)
    await beat(club, club.ann, club.cy)
    await club.begin(3)
    question = await club.command(zed, "forget-me")
    assert "Nothing was erased" in await club.press(zed, question, "Cancel")
    standings = "SELECT * FROM standings WHERE user_id > 0 AND name != 'Zebedee' ORDER BY 3, 4"
    others = await club.db.read(standings)

    assert "erased" in await club.press(zed, question, "Forget me")
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("club.db*"))
    assert b"Ann" in stored
    for trace in (b"Zebedee", str(zed.id).encode(), zed.id.to_bytes(8)):
        assert trace not in stored
    assert "Former player" in club.table
    assert "Former player" in await club.command(club.ann, "history")
    assert order(await club.command(club.ann, "leaderboard")) == ["Ann", "Cy"]
    await rebuild_standings(club.db)
    assert await club.db.read(standings) == others
    await club.play_out()
    assert "wins!" in club.table


async def test_ratings_are_rebuilt_from_the_results(club):
    for winner, loser in ((club.ann, club.bob), (club.bob, club.cy), (club.cy, club.ann)):
        await beat(club, winner, loser)
    stored = [await club.db.read(f"SELECT * FROM {name}") for name in ("standings", "results")]
    await club.db.write("UPDATE standings SET rating = 0, mu = 0, wins = 9")
    await club.db.write("UPDATE results SET rating_change = 0")
    assert await rebuild_standings(club.db) == 3
    assert [await club.db.read(f"SELECT * FROM {n}") for n in ("standings", "results")] == stored


async def test_provisional_ratings_are_listed_below_established_ones(club):
    for _ in range(5):
        await beat(club, club.ann, club.bob)
    await beat(club, club.cy, club.di)
    words = (await club.command(club.cy, "leaderboard")).words
    assert words.index("Ann") < words.index("Bob") < words.index("Cy") < words.index("Di")
    assert "You're #3" in words


async def test_a_manager_takes_someone_off_the_boards_and_puts_them_back(club):
    await beat(club, club.ann, club.bob)
    before = await club.command(club.bob, "leaderboard")
    page = await club.press(club.mod, await club.command(club.mod, "settings"), "More settings")
    page = await club.choose(club.mod, page, ":unlist", str(club.ann.id))
    after = await club.command(club.bob, "leaderboard")
    assert "Ann" not in after
    assert "1. Bob" in after
    assert "Manage Server" in await club.choose(club.ann, page, ":list", str(club.ann.id))
    await club.choose(club.mod, page, ":list", str(club.ann.id))
    assert (await club.command(club.bob, "leaderboard")).words == before.words


async def test_someone_forgotten_keeps_their_place_in_a_closed_season(club):
    await beat(club, club.cy, club.di)
    await club.press(club.cy, await club.command(club.cy, "forget-me"), "Forget me")
    await beat(club, club.ann, club.bob)
    question = await club.press(
        club.mod, await club.command(club.mod, "settings"), "Start season 2"
    )
    await club.press(club.mod, question, "Start new season")
    await club.press(club.ann, await club.command(club.ann, "forget-me"), "Forget me")
    page = await club.command(club.bob, "leaderboard")
    old = await club.choose(club.bob, page, ":season", "rating season 1")
    assert old.words.count("Former player") == 1
    assert "1. Former player" in old
    assert "You're #2" in old


async def test_one_win_against_three_computers_is_one(club):
    await club.deal(rig("3♥", "K♣", "Q♣", "J♣", top="9♥", stock=STOCK), computers=3, target=0)
    await club.tap(club.ann, "3♥")
    assert "Normal: 1 won, 0 lost" in await club.command(club.ann, "stats")


async def test_history_names_opponents_and_season_and_no_winner_of_an_abandoned_match(club):
    await ann_leads_80_0(club)
    await both_go_away(club)
    await club.command(club.cy, "stop")
    assert "🏆" not in (abandoned := await club.command(club.cy, "history"))
    assert "Ann and Bob" in abandoned
    await beat(club, club.cy, club.di)
    assert "🏆 Cy\nagainst Di\n-# Classic · one hand · Rated · Season 1" in await club.command(
        club.cy, "history"
    )


async def test_results_go_to_the_season_in_play_and_an_old_question_says_it_is_old(club):
    question = await club.press(
        club.mod, await club.command(club.mod, "settings"), "Start season 2"
    )
    assert "Season 2 has begun" in await club.press(club.mod, question, "Start new season")
    assert "out of date" in await club.press(club.mod, question, "Start new season")
    await beat(club, club.ann, club.bob)
    assert "Season 2\n1. Ann" in await club.command(club.ann, "leaderboard")
    stats = await club.command(club.ann, "stats", member=club.cy)
    assert "## Cy\n-# Season 1" in await club.choose(
        club.ann, stats, ":season", f"{club.cy.id} 1 Cy"
    )


async def test_the_weekly_board_says_when_it_resets(club):
    page = await club.command(club.ann, "leaderboard")
    assert "resets" not in page
    monday_5_january = 1767571200
    assert f"resets <t:{monday_5_january}:R>" in await club.choose(
        club.ann, page, "ranking", "wins week 1"
    )


@pytest.mark.parametrize("claims", [True, False])
async def test_a_computer_is_beaten_only_by_playing_to_the_end(club, claims):
    hand = rig("3♥ 4♥", "5♥ K♣", "6♥ Q♣", top="9♥", stock=STOCK)
    await club.deal(hand, computers=1, target=0)
    await play(club, "3♥", "5♥")
    await club.wait(PAUSE)
    await club.command(club.bob, "leave")
    await club.tap(club.ann, "Claim win" if claims else "4♥")
    assert "🥈 🤖 Pip\n" in club.table
    stats = await club.command(club.ann, "stats")
    assert "Won 1 of 1 match" in stats
    assert ("Normal: 1 won" in stats) != claims


async def test_the_board_and_stats_leave_out_what_is_still_zero(club):
    await beat(club, club.ann, club.bob)
    board = await club.command(club.bob, "leaderboard")
    assert re.search(r"Bob · \d+\?\n-# 1 match\n", board.words)
    stats = await club.command(club.bob, "stats")
    assert stats.words.endswith("Won 0 of 1 match")
