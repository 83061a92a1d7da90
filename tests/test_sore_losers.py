"""Whatever adversarial players do in a series of matches, walking out never pays.

The tables, their clock and the database are the real ones. Only the passing of time is simulated.
"""

import asyncio
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from math import inf
from random import Random

from bot.engine.views import seat_view
from bot.live.downtime import Downtime
from bot.players.levels import Level
from bot.players.normal import advise
from bot.players.thinker import Thinker
from bot.plumbing.tasks import BackgroundTasks
from bot.store import walk_outs
from bot.store.database import open_database
from bot.store.ratings import count_match
from bot.store.records import Period
from bot.tables import attendance, endings, lobby, play, powers, seating
from bot.tables.live import TableContext
from bot.tables.policy import Ending
from bot.tables.refusals import Refused
from bot.tables.registry import TableRegistry
from bot.tables.seats import Person
from bot.tables.settling import settle
from bot.tables.snapshot import dump_table, load_table
from bot.tables.terms import Terms
from cogs.records import store
from cogs.records.views import Measure
from cogs.tournaments.rules.heats import POLICY

PEOPLE = {n: Person(n, f"P{n}", moderator=n == 1) for n in range(1, 6)}
BOARDS = [(measure, period) for measure in Measure for period in Period]
GUILD, DAY = 2, 24 * 3600


class SimulatedTime(BackgroundTasks):
    """Timers ring only when the test lets time pass."""

    def __init__(self):
        super().__init__()
        self.now, self._timers = 1.7e9, []

    def call_later(self, delay, ring):
        timer = asyncio.Future()  # it only has to be cancellable
        self._timers.append((self.now + delay, ring, timer))
        return timer

    async def ring_next(self):
        self._timers = [each for each in self._timers if not each[2].cancelled()]
        self._timers.sort(key=lambda each: each[0])
        due, ring, _ = self._timers.pop(0)
        self.now = max(self.now, due)
        ring()
        while self._running:
            await asyncio.gather(*self._running)


class NeverDown(Downtime):
    def steady_time(self):
        return self.now()

    def follow(self, outage_ended, deadline):
        pass


class Series:
    def __init__(self, db, seed):
        self.db, self.rng, self.time = db, Random(seed), SimulatedTime()
        downtime = NeverDown(db, self.time, lambda: self.time.now, lambda _: 0)
        context = TableContext(db, Thinker(0), self.rng, downtime.now, downtime, self.time, 1)
        context.changed.add(self.check_change)
        self.tables = TableRegistry(context)
        self.seen = Counter()

    @property
    def table(self):
        return self.live.table

    async def play_match(self, table_id):
        self.time.now += self.rng.choice([60, 60, 60, 3600, DAY, 61 * DAY])
        await self.deal(table_id)
        before, began = await self.places(), self.time.now
        await self.move(self.rng.choice([0, 6, 6]))
        acts = [self.move, self.idle, self.come_or_go, self.come_or_go, self.stop, self.kick]
        while not self.table.ending:
            await self.rng.choices([*acts, self.forget], [10] * len(acts) + [1])[0]()
            self.check_state()
        self.check_boards(before, await self.places(), began)
        self.seen[self.table.ending] += 1
        await self.tables.discard(self.live)

    async def deal(self, table_id):
        host, *guests = self.rng.sample(list(PEOPLE.values()), self.rng.randint(2, 4))
        computers = [Level.NORMAL] * self.rng.choice([0, 0, 1])
        table = lobby.open_lobby(table_id, GUILD, 3, host, Terms(target=20), computers)
        for person in guests:
            table = seating.join(table, person)
        if self.rng.random() < 0.3:
            table = replace(table, policy=POLICY)
        self.moved, self.voted = set(), set()
        self.live = await self.tables.open(lobby.first_deal(table, self.rng))
        for seat in self.table.people:
            until = await walk_outs.casual_until(self.db, GUILD, seat.user_id, self.time.now)
            assert seat.casual_until == until
            self.seen["casual seat"] += until is not None

    async def change(self, transition):
        with suppress(Refused):
            await self.live.change(transition)

    def anyone(self):
        return self.rng.choice(list(PEOPLE.values()))

    async def move(self, moves=None):
        for _ in range(self.rng.randint(1, 12) if moves is None else moves):
            if (seat := self.table.on_turn) and seat.attended:
                hand, person = self.table.match.hand, PEOPLE[seat.user_id]
                move = advise(seat_view(hand, hand.turn)).move
                self.moved.add(hand.turn)
                await self.live.change(
                    lambda t, m=move, p=person, n=hand.move_number: play.press(t, p, m, n)
                )
            elif not self.table.ending and not self.table.paused:
                await self.time.ring_next()

    async def idle(self):
        for _ in range(self.rng.randint(1, 6)):
            if not self.table.ending:
                await self.time.ring_next()

    async def come_or_go(self):
        person, act = self.anyone(), self.rng.choice([seating.join, seating.leave, powers.claim])
        await self.change(lambda table: act(table, person))

    async def stop(self):
        for person in self.rng.sample(list(PEOPLE.values()), self.rng.randint(1, 5)):
            if powers.moderates(self.table, person):
                continue
            self.voted = {person.id} | (self.voted if self.table.stop_votes else set())
            await self.change(lambda table, person=person: powers.stop(table, person))

    async def kick(self):
        person, other = self.anyone(), self.anyone()
        await self.change(lambda table: seating.kick(table, person, other.id))

    async def forget(self):
        person, now = self.anyone(), self.time.now
        was_casual = await walk_outs.casual_until(self.db, GUILD, person.id, now)
        await self.tables.forget(person.id, -1 - self.rng.getrandbits(62))
        assert not was_casual or await walk_outs.casual_until(self.db, GUILD, person.id, now)

    async def places(self):
        found = {}
        for measure, period in BOARDS:
            board = await store.leaderboard(self.db, GUILD, 0, self.time.now, measure, period)
            found[measure, period] = {row.totals.user_id: row.place for row in board.rows}
        return found

    def check_change(self, live, before):
        """A match that counts is stopped only if everyone agrees, and nobody has left."""
        if live.table.ending is Ending.STOPPED and before.counts and not before.ending:
            assert not any(seat.rated and seat.attendance.gone for seat in before.seats)
            assert all(seat.user_id in self.voted for seat in before.seats if seat.rated)

    def check_state(self):
        table = self.table
        assert load_table(dump_table(table)) == table
        assert len({seat.user_id for seat in table.people}) == len(table.people)
        if table.ending:
            assert endings.result_of(table) or not table.counts or table.ending is Ending.STOPPED
        for number, (won, change) in earned(table).items():
            seat = table.seats[number]
            assert number in self.moved
            assert seat.from_first_deal
            assert not seat.casual_until
            assert seat.attended or number == table.claimed_by or (not won and change <= 0)
        if table.counts and not table.ending:
            for number, seat in enumerate(table.seats):
                if seat.rated and not seat.attendance.gone:
                    self.check_leaving(number)

    def check_leaving(self, number):
        """Leaving now earns no more than staying could, and takes nothing from those who stay."""
        table = self.table
        person = PEOPLE[table.seats[number].user_id]
        left = settle(table, seating.leave(table, person), self.time.now)
        stayed = table
        if attendance.claimant(table) == number:
            assert left.claimed_by == number
            stayed = powers.claim(table, person)
        if_left, if_stayed = earned(left), earned(stayed)
        assert all(a <= b for a, b in zip(if_left[number], if_stayed[number], strict=True))
        for other, seat in enumerate(table.seats):
            if seat.rated and seat.attended and other != number:
                assert if_left[other] >= if_stayed[other]

    def check_boards(self, before, after, began):
        """On no board does a quitter pass an opponent who stayed."""
        seats = zip(self.table.seats, self.live.placings, strict=False)
        rated = [(seat, placing) for seat, placing in seats if placing.rated and seat.user_id > 0]
        quitters = [seat.user_id for seat, p in rated if p.absent and seat.attendance.gone]
        stayers = [seat.user_id for seat, p in rated if not p.absent]
        for measure, period in BOARDS:
            same_period = period.key(began) == period.key(self.time.now)
            if not same_period and measure is not Measure.RATING:
                before[measure, period] = {}
            was, now = before[measure, period], after[measure, period]
            for quitter in quitters:
                for stayer in stayers:
                    self.seen["quit"] += 1
                    if was.get(quitter, inf) >= was.get(stayer, inf):
                        assert now[quitter] >= now[stayer], (measure, period)


def earned(table):
    """Each rated seat's win and change of rating, were the match to close now."""
    result = endings.result_of(table if table.ending else endings.abandon(table))
    placings = result.placings if result else ()
    return {n: (placings[n].won, change) for n, change in count_match({}, placings, 0).items()}


async def test_sore_losers_gain_nothing(tmp_path, caplog):
    async with open_database(tmp_path / "series.db") as db:
        await db.write("PRAGMA synchronous = OFF")
        series = Series(db, seed=1)
        for table_id in range(1, 61):
            await series.play_match(table_id)
    assert not caplog.records
    for case in (
        Ending.WON,
        Ending.CLAIMED,
        Ending.STOPPED,
        Ending.ABANDONED,
        "casual seat",
        "quit",
    ):
        assert series.seen[case], case
