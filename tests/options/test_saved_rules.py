"""Rules that a server keeps under a name."""

from bot.engine.rules import PRESETS, Preset
from bot.store import servers
from bot.tables.snapshot import dump_terms, load_terms
from bot.tables.terms import Terms
from cogs.options import store
from tests.play.scenes import beat

SAVE = "Save current rules"


async def saved_rules(club, game="Classic"):
    """A manager makes a game the server's default, and opens the page of saved rules."""
    settings = await club.choose(club.mod, await club.command(club.mod, "settings"), "preset", game)
    return await club.press(club.mod, settings, "Saved rules")


async def test_a_manager_saves_five_sets_that_any_host_can_pick(club):
    page = await saved_rules(club, "Action")
    for name in ("**Oma** @everyone", "b", "c", "d", "e"):
        assert "Saved as" in await club.fill_in(club.mod, page, SAVE, name)
    assert "can keep 5" in await club.fill_in(club.mod, page, SAVE, "f")
    assert "can be seen" in await club.fill_in(club.mod, page, SAVE, "\u3164")
    assert "Replace it" in (await club.fill_in(club.mod, page, SAVE, "e")).buttons

    await club.lobby(1, rules="Classic")
    panel = await club.press(club.ann, club.table, "Options")
    assert (await club.choose(club.ann, panel, "preset", "saved 1")).ticked("preset") == ["saved 1"]
    assert "Twos, jacks, aces" in club.table
    assert r"\*\*Oma\*\* \@" in str(club.table.components).replace("\\\\", "\\")


async def test_a_taken_name_is_replaced_only_after_a_question(club):
    await club.fill_in(club.mod, await saved_rules(club, "Pesten"), SAVE, "Friday")
    question = await club.fill_in(club.mod, await saved_rules(club, "Switch"), SAVE, "Friday")
    assert "Replace it?\n-# Pesten" in question
    assert "Friday\n-# Pesten" in await club.press(club.mod, question, "Keep it")
    assert "Manage Server" in await club.press(club.ann, question, "Replace it")
    assert "Friday\n-# Switch" in await club.press(club.mod, question, "Replace it")


async def test_a_set_is_deleted_only_after_a_question(club):
    page = await club.fill_in(club.mod, await saved_rules(club), SAVE, "Friday")
    await club.lobby(1)
    panel = await club.press(club.ann, club.table, "Options")
    question = await club.choose(club.mod, page, "delete", "1")
    assert "Friday" in await club.press(club.mod, question, "Keep it")
    assert "Friday" not in await club.press(club.mod, question, "Delete it")
    assert "has been deleted" in await club.choose(club.ann, panel, "preset", "saved 1")


async def test_new_tables_show_the_name_that_the_defaults_were_saved_under(club):
    await club.fill_in(club.mod, await saved_rules(club, "Pesten"), SAVE, "Friday")
    await club.lobby(1)
    assert "Friday (Pesten) · Rated" in club.table


async def test_a_manager_saves_the_rules_of_someone_elses_lobby(club):
    await club.lobby(rules="Mau-Mau", target=50)
    await club.switch_on("several")
    assert "Saved rules" not in (await club.more_options()).buttons
    assert not (await club.press(club.bob, club.table, "Options")).buttons
    offer = await club.press(club.mod, club.table, "Options")
    page = await club.fill_in(
        club.mod, await club.press(club.mod, offer, "Saved rules"), SAVE, "Oma"
    )
    assert "Oma\n-# Mau-Mau · Play several of a rank" in page
    assert "not the length" in page
    assert "Oma (Mau-Mau) · to 50" in club.table
    assert await club.db.read("SELECT terms FROM servers") == [(None,)]


async def test_a_manager_who_hosts_saves_from_the_options(club):
    club.ann = club.mod
    await club.lobby(1, rules="Switch")
    page = await club.press(club.mod, await club.more_options(), "Saved rules")
    page = await club.fill_in(club.mod, page, SAVE, "Oma")
    assert "Who can join" in await club.press(club.mod, page, "Back")
    assert "Oma (Switch) · Rated" in club.table


async def games_menu(club):
    panel = await club.press(club.ann, club.table, "Options")
    return [each["label"] for each in panel.menu("preset")["options"]]


async def replace_from_a_lobby(club, name, game):
    with club.inside(club.guild.create_text_channel("other")):
        await club.command(club.di, "start", rules=game)
        offer = await club.press(club.mod, club.table, "Options")
        page = await club.press(club.mod, offer, "Saved rules")
        question = await club.fill_in(club.mod, page, SAVE, name)
        await club.press(club.mod, question, "Replace it")


async def test_new_tables_follow_a_set_that_was_replaced(club):
    await club.fill_in(club.mod, await saved_rules(club, "Pesten"), SAVE, "Family")
    await replace_from_a_lobby(club, "Family", "Switch")
    await club.lobby(1)
    assert "Family (Switch) · Rated" in club.table
    assert (await games_menu(club)).count("Family") == 1


async def test_an_open_lobby_keeps_its_rules_but_not_the_name_of_a_replaced_set(club):
    await club.fill_in(club.mod, await saved_rules(club, "Pesten"), SAVE, "Family")
    await club.lobby(2)
    await replace_from_a_lobby(club, "Family", "Switch")
    assert "Pesten · Rated" in club.table
    assert "Family" not in club.table
    assert (await games_menu(club)).count("Family") == 1


async def test_a_deleted_set_leaves_its_name_nowhere(club):
    page = await club.fill_in(club.mod, await saved_rules(club), SAVE, "Family")
    await beat(club, club.ann, club.bob)
    ended = club.table
    await club.press(club.mod, await club.choose(club.mod, page, "delete", "1"), "Delete it")
    await club.press(club.ann, ended, "Rematch")
    assert "Join" in club.table.buttons
    assert "Family" not in club.table
    assert "Family" not in str((await club.command(club.mod, "settings")).components)


async def test_a_name_is_one_set_in_any_letter_case_and_never_a_game(club):
    page = await club.fill_in(club.mod, await saved_rules(club), SAVE, "Große Runde Ü")
    question = await club.fill_in(club.mod, page, SAVE, "GROSSE runde ü")
    assert "a set called Große Runde Ü" in question
    for name in ("classic", "MAU-MAU", "Klassisch"):
        assert "one of my games" in await club.fill_in(club.mod, page, SAVE, name)
    assert await club.db.read("SELECT name FROM rule_sets") == [("Große Runde Ü",)]


async def test_stored_sets_that_share_a_name_are_numbered_and_none_is_lost(club):
    stored = ["Émile", "émile", "émile 2", "classic", "x" * 32, "X" * 32]
    games = [PRESETS[game] for game in list(Preset)[:6]]
    for name, rules in zip(stored, games, strict=True):
        await club.db.write(
            "INSERT INTO rule_sets (guild_id, name, terms) VALUES (?, ?, ?)",
            (club.guild.id, name, dump_terms(Terms(rules, title=name))),
        )
    await store.edit_terms(
        club.db, club.guild.id, lambda _: dump_terms(Terms(games[1], title="émile"))
    )
    for _ in range(2):
        await club.restart()
        sets = await servers.rule_sets(club.db, club.guild.id)
        names = ["Émile", "émile 3", "émile 2", "classic 2", "x" * 32, "X" * 30 + " 2"]
        assert [each.name for each in sets] == names
        assert [load_terms(each.terms).rules for each in sets] == games
    await club.lobby(1)
    assert "émile 3 (Draw One)" in club.table


async def test_countdowns_length_is_no_edit_and_keeps_a_sets_name(club):
    await club.lobby(1, rules="Countdown")
    panel = await club.press(club.ann, club.table, "Options")
    panel = await club.choose(club.ann, panel, "countdown", "5")
    assert panel.ticked("preset") == ["Countdown"]
    assert "None yet. This is Countdown." in await club.more_options()

    await club.fill_in(club.mod, await saved_rules(club, "Countdown"), SAVE, "Family")
    panel = await club.press(club.ann, club.table, "Options")
    await club.choose(club.ann, panel, "preset", "saved 1")
    assert (await club.choose(club.ann, panel, "countdown", "4")).ticked("preset") == ["saved 1"]
    assert "Family (Countdown)" in club.table
