"""The champion's role, which the bot makes itself so that it gives no power."""

import sqlite3
from contextlib import closing

import discord
import pytest

from bot.store import schema, servers
from bot.store.database import open_database
from tests.play.crowning import crown, edit_role

ROLE_CALLS = "*/roles*"


def roles_named(club, name="Champion"):
    roles = club.env.backend.guilds[club.guild.id].roles.values()
    return [role for role in roles if role.name == name]


def holders(club, role):
    members = club.env.backend.guilds[club.guild.id].members
    return [club.person(id_).name for id_, each in members.items() if role.id in each.role_ids]


async def nights(club):
    return await club.press(club.mod, await club.command(club.mod, "settings"), "Game nights")


async def switch(club, label):
    return await club.press(club.mod, await nights(club), label)


async def forget(club, person):
    return await club.press(person, await club.command(person, "forget-me"), "Forget me")


async def test_the_bot_makes_a_role_without_permissions_and_moves_it(club):
    page = await nights(club)
    assert "Manage Server" in await club.press(club.ann, page, "Switch on")
    await club.at_once(*[(club.mod, page, page.enabled["Switch on"])] * 2)
    [role] = roles_named(club)
    [made] = [call for call in club.calls() if call.path.endswith("/roles")]
    assert made.json["permissions"] == "0"  # left out, Discord would copy @everyone's
    await crown(club, club.people[:4])
    assert holders(club, role) == ["Ann"]
    await club.restart()
    await crown(club, club.people[4:])
    assert holders(club, role) == ["Ed"]


async def test_switching_off_takes_it_back_and_on_again_makes_no_second(club):
    await switch(club, "Switch on")
    await crown(club, club.people[:4])
    await switch(club, "Switch off")
    [role] = roles_named(club)
    assert holders(club, role) == []
    await crown(club, club.people[4:])
    assert holders(club, role) == []
    assert await club.db.read("SELECT * FROM role_holders") == []
    await switch(club, "Switch on")
    assert roles_named(club) == [role]


async def test_a_role_that_could_not_be_taken_back_is_tried_again_at_the_next_start(club):
    await switch(club, "Switch on")
    await crown(club, club.people[:4])
    club.env.inject_error("DELETE", ROLE_CALLS, status=403, code=50013)
    assert "Manage Roles" in await switch(club, "Switch off")
    await club.restart()
    assert holders(club, *roles_named(club)) == []


async def test_a_champion_who_is_forgotten_loses_it(club):
    await switch(club, "Switch on")
    answer = await forget(club, await crown(club, club.people[:4]))
    assert "moderator" not in answer
    assert holders(club, *roles_named(club)) == []
    assert await club.db.read("SELECT * FROM role_holders") == []


async def test_a_champion_is_erased_and_told_even_if_discord_refuses(club):
    await switch(club, "Switch on")
    champion = await crown(club, club.people[:4])
    club.env.inject_error("DELETE", ROLE_CALLS, status=403, code=50013)
    answer = await forget(club, champion)
    assert "are erased" in answer
    assert "Ask a moderator" in answer
    assert await club.db.read("SELECT * FROM role_holders") == []


async def test_a_deleted_role_is_made_again_for_the_next_champion(club):
    await switch(club, "Switch on")
    club.env.backend.delete_role(club.guild.id, roles_named(club)[0].id)
    await crown(club, club.people[:4])
    assert holders(club, *roles_named(club)) == ["Ann"]


async def test_a_role_chosen_under_an_earlier_release_is_copied_and_taken_back(club):
    staff = club.guild.create_role("Monarch", permissions=discord.Permissions(kick_members=True))
    await edit_role(club, staff.id, color=0xABCDEF)
    club.env.backend.guilds[club.guild.id].members[club.di.id].role_ids.append(staff.id)
    await servers.choose(club.db, club.guild.id, "gives_champion_role", True)
    await club.db.write("UPDATE servers SET champion_role = ?", (staff.id,))
    await club.db.write(
        "INSERT INTO role_holders VALUES (?, ?, ?)", (staff.id, club.di.id, club.guild.id)
    )
    await club.restart()
    old, copy = roles_named(club, "Monarch")
    assert (copy.color, int(copy.permissions)) == (0xABCDEF, 0)
    assert (holders(club, old), holders(club, copy)) == ([], ["Di"])
    await crown(club, club.people[:4])
    assert (holders(club, old), holders(club, copy)) == ([], ["Ann"])


async def test_the_upgrade_switches_it_on_only_where_a_role_was_chosen(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "old.db")) as old:
        for migration in schema.MIGRATIONS[:3]:
            old.executescript(migration.read_text(encoding="utf-8"))
        old.executescript("INSERT INTO servers (guild_id, champion_role) VALUES (1, 7), (2, NULL)")
    async with open_database(path) as db:
        assert [(await servers.load(db, n)).gives_champion_role for n in (1, 2)] == [True, False]


@pytest.mark.parametrize(("code", "reason"), [(50013, "Manage Roles"), (60003, "requires 2FA")])
async def test_a_refusal_gives_its_true_reason_and_harms_nothing_else(club, code, reason):
    club.env.inject_error("POST", ROLE_CALLS, status=403, code=code)
    page = await switch(club, "Switch on")
    assert reason in page
    await club.press(club.mod, page, "Switch on")
    club.env.inject_error("PUT", ROLE_CALLS, status=403, code=code)
    await crown(club, club.people[:4])
    assert "Ann is the champion!" in club.table
    assert reason in list(club.messages())[-1].content
