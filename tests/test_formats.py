"""A change that would break a saved game fails here. `tests.formats.record` pins a new format."""

import json
import shutil
import sqlite3
from contextlib import closing
from copy import deepcopy
from dataclasses import fields, is_dataclass
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from bot.store import posts
from bot.store.database import open_database
from bot.store.recount import rebuild_standings
from bot.tables.seats import Absence, Absent, Attendance, Start
from bot.tables.snapshot import Unreadable, load_table
from bot.tables.upgrades import FORMAT
from cogs.tournaments.rules import heats
from tests.formats.examples import CODECS, default_of, shapes, stored_types
from tests.formats.saved_forms import FOLDER, FORMAT_1, FORMAT_2, KINDS, load, objects_in

PINNED = json.loads((FOLDER / f"{FORMAT}/snapshots.json").read_text("utf-8"))


def fields_set(value):
    if is_dataclass(value):
        for field in fields(value):
            if (held := getattr(value, field.name)) != default_of(field):
                yield f"{type(value).__name__}.{field.name}"
                yield from fields_set(held)
    elif isinstance(value, tuple):
        for item in value:
            yield from fields_set(item)


def leaves(saved, path=""):
    if isinstance(saved, dict | list) and saved:
        for key, inner in saved.items() if isinstance(saved, dict) else enumerate(saved):
            yield from leaves(inner, f"{path}/{key}")
    else:
        yield path, json.dumps(saved)


def test_the_pinned_snapshots_hold_every_stored_field():
    held = {f for name, saved in PINNED["examples"].items() for f in fields_set(load(name, saved))}
    classes = filter(is_dataclass, stored_types().values())
    assert held == {f"{kind.__name__}.{field.name}" for kind in classes for field in fields(kind)}


@pytest.mark.parametrize("name", KINDS)
def test_a_pinned_snapshot_is_saved_again_unchanged(name):
    saved = PINNED["examples"][name]
    assert json.loads(CODECS[KINDS[name]][0](load(name, saved))) == saved


def test_the_formats_defaults_and_words_are_as_pinned():
    assert shapes() == PINNED["shapes"]


@pytest.mark.parametrize("name", KINDS)
def test_a_snapshot_with_an_unknown_key_at_any_depth_is_refused(name):
    saved = json.loads(json.dumps(PINNED["examples"][name]))
    for inner in list(objects_in(saved)):
        inner["mystery"] = 1
        with pytest.raises(Unreadable, match="mystery"):
            load(name, saved)
        del inner["mystery"]


@pytest.mark.parametrize("name", FORMAT_1)
def test_every_field_of_format_1_keeps_its_value(name):
    loaded = TypeAdapter(KINDS[name]).dump_python(load(name, FORMAT_1[name]), mode="json")
    lost = {path for path, _ in set(leaves(FORMAT_1[name]["state"])) - set(leaves(loaded))}
    # These became roles, which `test_role_upgrade.py` checks.
    lost = {path for path in lost if not path.endswith(("/rules/actions/0", "/rules/stacking"))}
    moved = {"/message_id", "/nudge/turn_number", "/nudge/move_number", "/nudge/message_id"}
    moved |= {f"/seats/0/{field}" for field in ("presence", "missed", "departure")} | {"/barred/0"}
    assert lost == ({"/terms_changed", *moved} if name == "Table" else set())


def old_table(format_, seats, **more):
    """A table in play as an earlier format saved it, with its one finished hand."""
    state = deepcopy({1: FORMAT_1, 2: FORMAT_2}[format_]["Table"]["state"])
    kept = ("id", "guild_id", "channel_id", "host_id", "terms", "match")
    seats = [{"name": "P", "user_id": 11 + n, **seat} for n, seat in enumerate(seats)]
    state = {key: state[key] for key in kept} | {"seats": seats, **more}
    return load("Table", {"format": format_, "state": state})


@pytest.mark.parametrize(
    ("seat", "more", "attendance"),
    [
        ({}, {}, Attendance()),
        ({"moved": True, "missed": 1}, {}, Attendance(moved=True, missed=1)),
        ({"late": True}, {}, Attendance(Start.STOOD_IN)),
        (
            {"presence": "away", "departure": 2, "excused": True},
            {},
            Attendance(absence=Absence(Absent.AWAY, 2), excused=True),
        ),
        ({"presence": "kicked"}, {"barred": [11]}, Attendance(absence=Absence(Absent.KICKED, 0))),
        ({"presence": "kicked"}, {}, Attendance(absence=Absence(Absent.WITHDRAWN, 0))),
    ],
)
def test_a_seat_of_format_2_keeps_its_attendance(seat, more, attendance):
    assert old_table(2, [seat, {}], **more).seats[0].attendance == attendance


def test_a_table_of_format_2_keeps_its_latecomers_its_kicks_and_its_referee():
    queue = [{"name": "Cy", "user_id": 13, "late": True}]
    table = old_table(2, [{}, {}], queue=queue, barred=[14], marks=[15], refereed=True)
    assert table.queue[0].attendance == Attendance(Start.LATECOMER)
    assert (table.kicked, table.forgotten, table.policy) == ({14}, {15}, heats.POLICY)


def test_a_paused_table_of_format_1_has_rated_seats_and_excuses_those_away():
    table = old_table(1, [{"presence": "away", "departure": 1}, {}], paused_at=5, barred=[14])
    away = Attendance(moved=True, absence=Absence(Absent.AWAY, 1), excused=True)
    assert [seat.attendance for seat in table.seats] == [away, Attendance(moved=True)]
    assert table.kicked == {14}


@pytest.mark.parametrize("name", FORMAT_2)
def test_every_kind_that_format_2_stored_still_loads(name):
    assert isinstance(load(name, FORMAT_2[name]), KINDS[name])


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"format":1}', '{"format":1,"state":[]}'])
def test_a_snapshot_of_no_format_is_unreadable(text):
    with pytest.raises(Unreadable):
        load_table(text)


@pytest.fixture
def format_1(tmp_path):
    return Path(shutil.copy(FOLDER / "1/games.db", tmp_path))


async def test_format_1s_message_ids_move_to_their_own_table(format_1):
    with closing(sqlite3.connect(format_1)) as old, old:
        row = (json.dumps(FORMAT_1["Table"]),)
        old.execute("INSERT INTO tables VALUES (1, 2, 3, 0, 0, NULL, NULL, ?)", row)
        old.execute("INSERT INTO tables VALUES (2, 2, 4, 1, 0, NULL, NULL, 'damaged')")
    async with open_database(format_1) as db:
        assert (await posts.load_all(db))[1] == posts.Posts(77, 78, 9, 12)


async def test_format_1s_results_keep_their_wins_and_ratings_through_a_rebuild(format_1):
    """`results-1.json` has results that today's rules would treat otherwise, as it rated them."""
    stored = json.loads((FOLDER / "results-1.json").read_text())
    with closing(sqlite3.connect(format_1)) as old, old:
        for table, rows in stored.items():
            old.execute(f"DELETE FROM {table}")
            old.executemany(f"INSERT INTO {table} VALUES ({','.join('?' * len(rows[0]))})", rows)
    async with open_database(format_1) as db:
        await db.write("UPDATE results SET rating_change = 0 WHERE rating_change IS NOT NULL")
        await rebuild_standings(db)
        for table in ("standings", "results"):
            rebuilt = [
                list(row[: len(stored[table][0])])
                for row in await db.read(f"SELECT * FROM {table}")
            ]
            assert rebuilt == [pytest.approx(row) for row in stored[table]]


async def test_an_upgrade_counts_an_unpaid_forfeit_and_only_a_rebuild_rates_it(tmp_path):
    path = Path(shutil.copy(FOLDER / "2/games.db", tmp_path))
    totals = "SELECT user_id, period, matches, wins, points, hands_won, best_hand FROM standings"
    ratings = "SELECT rating FROM standings WHERE period = 'season' AND wins"
    with closing(sqlite3.connect(path)) as old, old:
        counted, paid = old.execute(totals).fetchall(), old.execute(ratings).fetchall()
        # This is how format 2 recorded a forfeit that had already paid that day.
        old.execute("DELETE FROM standings WHERE wins")
        old.execute("UPDATE results SET repeats = 7, won = 0, rating_change = NULL WHERE won")
    async with open_database(path) as db:
        assert await db.read(totals) == counted
        assert set(await db.read(ratings)) == {(1000,)}
        await rebuild_standings(db)
        assert await db.read(ratings) == paid


async def test_an_upgrade_knows_who_has_played_to_the_end_and_when(tmp_path):
    completed = "SELECT user_id, period, completed, completed_at FROM standings"
    async with open_database(Path(shutil.copy(FOLDER / "2/games.db", tmp_path))) as db:
        upgraded = await db.read(completed)
        await rebuild_standings(db)
        assert await db.read(completed) == upgraded
    assert any(row[2] for row in upgraded)
