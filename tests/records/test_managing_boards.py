"""Who is listed where on the boards, and a manager's remedies against a second account."""

from bot.store import recount
from bot.store.recount import rebuild_standings
from cogs.records import voiding
from tests.play.scenes import STOCK, beat, board, forfeit, more_settings, order
from tests.rigging import rig

DAY = 24 * 3600


async def latest_sheet(club, person):
    history = await club.command(person, "history")
    [(match_id,)] = await club.db.read("SELECT id FROM matches ORDER BY serial DESC LIMIT 1")
    return await club.press(person, history, custom_id=f"c8:{match_id}:0:sheet:0")


def rename(club, person, name):
    club.env.backend.get_member(club.guild.id, person.id).nick = name


async def test_a_voided_match_leaves_the_ratings_as_if_it_had_never_been_played(club):
    await beat(club, club.ann, club.mod)
    assert "Void" not in (await latest_sheet(club, club.ann)).buttons
    question = await club.press(club.mod, await latest_sheet(club, club.mod), "Void")
    assert "Score sheet" in await club.press(club.mod, question, "Cancel")
    await beat(club, club.cy, club.ann)
    assert "Manage Server" in await club.press(club.ann, question, "Void match")
    assert (await board(club))["Cy"] > (1, 53)

    sheet = await club.press(club.mod, question, "Void match")
    assert "Voided by Mod" in sheet
    assert "▲" not in sheet
    assert "Void" not in sheet.buttons
    assert await board(club) == {"Cy": (1, 53), "Ann": (0, -53)}
    assert "▲53" in await latest_sheet(club, club.ann)
    assert "Voided by Mod" in await club.command(club.bob, "history")
    stats = await club.command(club.mod, "stats", member=club.ann)
    assert "Won 0 of 1 match" in stats
    assert "Against you" not in stats
    assert "nothing to void" in await club.press(club.mod, question, "Void match")
    assert await rebuild_standings(club.db) == 1
    assert await board(club) == {"Cy": (1, 53), "Ann": (0, -53)}

    await club.press(club.mod, await club.command(club.mod, "forget-me"), "Forget me")
    assert "Voided by Former player" in await club.command(club.bob, "history")


async def test_a_void_in_many_batches_gives_what_a_rebuild_does(club, monkeypatch):
    monkeypatch.setattr(recount, "MATCHES_A_READ", 2)
    monkeypatch.setattr(voiding, "CORRECTIONS_A_WRITE", 1)
    await beat(club, club.ann, club.bob)
    question = await club.press(club.mod, await latest_sheet(club, club.mod), "Void")
    for winner, loser in ((club.cy, club.ann), (club.di, club.cy), (club.bob, club.di)):
        await beat(club, winner, loser)
        await club.wait(4 * DAY)
    await club.press(club.mod, question, "Void match")
    stored = [await club.db.read(f"SELECT * FROM {name}") for name in ("standings", "results")]
    assert await rebuild_standings(club.db) == 3
    assert [await club.db.read(f"SELECT * FROM {n}") for n in ("standings", "results")] == stored


async def test_void_takes_a_matchs_walk_outs_with_it(club):
    for _ in range(3):
        await forfeit(club, club.ann, club.bob)
    question = await club.press(club.mod, await latest_sheet(club, club.mod), "Void")
    await club.press(club.mod, question, "Void match")
    await club.command(club.bob, "start")
    assert "casual" not in club.table.words.lower()
    assert len(await club.db.read("SELECT 1 FROM walk_outs")) == 2


async def test_a_voided_match_is_no_win_against_its_computers(club):
    await club.deal(rig("3♥ 4♥", "5♥ K♣", "6♥ Q♣", top="9♥", stock=STOCK), computers=1, target=0)
    await club.play_out()
    assert "Normal: 1 won" in await club.command(club.ann, "stats")
    question = await club.press(club.mod, await latest_sheet(club, club.mod), "Void")
    await club.press(club.mod, question, "Void match")
    assert "Normal" not in await club.command(club.ann, "stats")


async def test_voiding_starts_again_if_someone_is_forgotten_meanwhile(club, monkeypatch):
    await beat(club, club.cy, club.di)
    await beat(club, club.ann, club.bob)
    question = await club.press(club.mod, await latest_sheet(club, club.mod), "Void")
    catch_up = recount.Recount.catch_up

    async def then_forget_cy(*arguments):
        monkeypatch.undo()
        await catch_up(*arguments)
        await club.env.bot.services.tables.forget(club.cy.id, -5)

    monkeypatch.setattr(recount.Recount, "catch_up", then_forget_cy)
    await club.press(club.mod, question, "Void match")
    assert await board(club) == {"Former player": (1, 53), "Di": (0, -53)}


async def test_someone_who_left_the_server_can_be_taken_off_the_boards(club):
    await beat(club, club.ann, club.bob)
    club.guild.remove_member(club.ann)
    await club.choose(club.mod, await more_settings(club), ":unlist", str(club.ann.id))
    assert order(await club.command(club.bob, "leaderboard")) == ["Bob"]


async def test_a_long_board_is_offered_a_page_at_a_time(club):
    await beat(club, club.ann, club.bob)
    for n in range(1, 25):
        await club.db.write(
            "INSERT INTO standings SELECT guild_id, season, period, ?, 'P', 1, 0, 0, 0, 0, 0, 0,"
            " 25, 8, 1000, 1, 0 FROM standings WHERE user_id = ?",
            (n, club.ann.id),
        )
    page = await club.press(club.mod, await more_settings(club), "Next · page 1 of 2")
    assert [each["label"] for each in page.menu(":unlist")["options"]] == ["26. Bob"]


async def test_whoever_is_off_the_boards_is_told_so_and_stays_off_when_forgotten(club):
    await beat(club, club.ann, club.bob)
    await club.choose(club.mod, await more_settings(club), ":unlist", str(club.ann.id))
    assert "A manager has taken you off" in await club.command(club.ann, "leaderboard")
    assert "Taken off this season's boards" in await club.command(club.ann, "stats")
    await club.press(club.ann, await club.command(club.ann, "forget-me"), "Forget me")
    await beat(club, club.ann, club.bob)
    assert order(await club.command(club.bob, "leaderboard")) == ["Bob"]
    await club.choose(club.mod, await more_settings(club), ":list", str(club.ann.id))
    await club.wait(30 * DAY)
    assert "Ann" in order(await club.command(club.bob, "leaderboard"))


async def test_the_provisional_and_the_idle_are_listed_below_with_no_medal(club):
    for _ in range(3):
        await beat(club, club.ann, club.bob)
    await club.wait(59 * DAY)
    for _ in range(2):
        await beat(club, club.cy, club.di)
    page = await club.command(club.ann, "leaderboard")
    assert order(page) == ["Ann", "Bob", "Cy", "Di"]
    assert "🥇 Ann" in page
    assert "3. Cy" in page

    await club.wait(2 * DAY)
    await forfeit(club, club.cy, club.ann)  # which does not make Ann active again
    page = await club.command(club.ann, "leaderboard")
    assert order(page) == ["Cy", "Ann", "Di", "Bob"]
    assert "2. Ann" in page
    assert page.words.count(" 💤\n") == 2


async def test_nobody_becomes_idle_in_a_season_that_has_ended(club):
    for _ in range(3):
        await beat(club, club.ann, club.bob)
    settings = await club.command(club.mod, "settings")
    question = await club.press(club.mod, settings, "Start season 2")
    await club.press(club.mod, question, "Start new season")
    await club.wait(61 * DAY)
    page = await club.command(club.bob, "leaderboard")
    assert "🥇 Ann" in await club.choose(club.bob, page, ":season", "rating season 1")


async def test_a_board_shows_the_name_that_a_person_last_pressed_under(club):
    await beat(club, club.ann, club.bob)
    rename(club, club.ann, "Annie")
    await club.command(club.ann, "rules")
    assert order(await club.command(club.bob, "leaderboard")) == ["Annie", "Bob"]
    await rebuild_standings(club.db)
    assert order(await club.command(club.bob, "leaderboard")) == ["Annie", "Bob"]
