"""Rules that a server keeps under a name."""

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
    assert "Friday · Rated" in club.table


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
    assert "Oma · to 50" in club.table
    assert await club.db.read("SELECT terms FROM servers") == [(None,)]


async def test_a_manager_who_hosts_saves_from_the_options(club):
    club.ann = club.mod
    await club.lobby(1, rules="Switch")
    page = await club.press(club.mod, await club.more_options(), "Saved rules")
    page = await club.fill_in(club.mod, page, SAVE, "Oma")
    assert "Who can join" in await club.press(club.mod, page, "Back")
    assert "Oma · Rated" in club.table
