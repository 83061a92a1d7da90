"""Whatever people do, in any order, a table can move on or close, and its result counts once."""

from random import Random

import pytest

from bot.engine.rules import Preset
from bot.screens.table import table_screen
from bot.tables.attendance import with_silences_moved
from bot.tables.snapshot import load_table
from tests import reading
from tests.club import open_club


def without_times(table):
    """Time given back after a restart is saved only with the next change, so times may differ."""
    return table.match, with_silences_moved(table, lambda since: 1.0).seats


class Night:
    def __init__(self, club, rng):
        self.club, self.rng = club, rng
        self.people = club.people[:4]
        self.old = []  # screens that someone still has open

    async def start(self):
        rules = self.rng.choice(list(Preset)).value
        options = {"rules": rules, "target": 20, "computers": self.rng.randrange(2)}
        await self.club.command(self.rng.choice(self.people), "start", **options)

    async def press(self):
        person = self.rng.choice(self.people)
        seen = self.rng.choice([self.club.table, *self.club.private(person)[-2:]])
        self.old.append((person, seen))
        await self._press_anything(person, seen)

    async def press_outdated(self):
        if self.old:
            await self._press_anything(*self.rng.choice(self.old))

    async def play_on(self):
        for _ in range(8):
            if (state := self.club.state) and state.match and state.present:
                if (seat := state.on_turn) and seat.attended:
                    person = next(p for p in self.people if p.id == seat.user_id)
                    hand = await self.club.command(person, "hand")
                    self.old.append((person, hand))
                    hand = await self.club.press(person, hand, reading.next_press(hand.components))
                    if "Name a suit" in hand:
                        await self.club.press(person, hand, reading.next_press(hand.components))
                else:
                    await self.club.step()

    async def fill_and_deal(self):
        for person in self.people:
            if "Start" in self.club.table.buttons:
                await self.club.press(person, self.club.table, "Join")
        for person in self.people:
            if "Start" in self.club.table.buttons:
                await self.club.press(person, self.club.table, "Start")

    async def command(self):
        name = self.rng.choice(["leave", "leave", "stop", "table", "hand"])
        await self.club.command(self.rng.choice(self.people), name)

    async def kick(self):
        kicker = self.rng.choice([self.club.mod, *self.people])
        await self.club.command(kicker, "kick", member=self.rng.choice(self.people))

    async def wait(self):
        await self.club.wait(self.rng.choice([10, 20, 90]))

    async def _press_anything(self, person, seen):
        if seen.enabled and seen.id in self.club.env.backend.messages[self.club.channel.id]:
            await self.club.press(person, seen, self.rng.choice(list(seen.enabled)))

    async def check(self):
        club = self.club
        saved = [load_table(row[0]) for row in await club.db.read("SELECT snapshot FROM tables")]
        assert [without_times(t) for t in saved] == [without_times(t) for t in [club.state] if t]
        if club.state:
            services = club.env.bot.services
            truth = table_screen(services.tables.get(club.state.id).view, services.emoji.pictures)
            assert club.table.words == reading.words(truth)
            assert len(club.turn_mentions()) <= 1


@pytest.mark.parametrize("seed", range(6))
async def test_any_night(tmp_path, caplog, seed):
    rng = Random(seed)
    async with open_club(tmp_path / "night.db", seed) as club:
        night = Night(club, rng)
        acts = [night.press] * 4 + [night.play_on] * 4 + [night.press_outdated, night.wait] * 2
        acts += [night.fill_and_deal, night.command, night.kick, club.restart]
        for step in range(70):
            await club.wait(10 * (step % 5 == 0))  # people who never paused would be a flood
            await (rng.choice(acts) if club.state else night.start)()
            await night.check()

        # Then everyone walks away.
        for seconds in [90] * 25 + [24 * 3600]:
            await club.wait(seconds)
        assert not club.state
        finals = [seen for seen in club.public() if "Rematch" in seen.buttons]
        recorded = await club.db.read("SELECT id FROM matches ORDER BY serial")
        assert [seen.buttons["Rematch"].split(":")[1] for seen in finals] == [
            str(match_id) for (match_id,) in recorded
        ]
    assert not [record for record in caplog.records if record.exc_info]
