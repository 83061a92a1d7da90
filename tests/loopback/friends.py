"""Friends in one channel of the loopback Discord, who go only by what their screens show."""

import asyncio
import re
from contextlib import suppress

from tests import reading
from tests.loopback.process import PATIENCE, until
from tests.player import Player

ON_TURN = re.compile(r"▶️ P(\d+)")
DEADLINE = re.compile(r"<t:(\d+):R>")
FIRST_CHANNEL = 1000


class Friends(Player):
    patience = PATIENCE  # for the answer to a press

    def __init__(self, discord, number, size=2, guild_id=1 << 23, **options):
        self.discord, self.guild_id, self.options = discord, guild_id, options
        self.channel_id = FIRST_CHANNEL + number
        if self.channel_id not in discord.channels:
            discord.add_channel(self.channel_id, guild_id)
        self.people = [10 * self.channel_id + n for n in range(size)]
        self.presses = []
        self.made = []  # the custom id of each move that was answered as made
        self.waiting = None

    @property
    def messages(self):
        return self.discord.messages[self.channel_id]

    @property
    def table(self):
        return next((m for m in reversed(self.public) if "has moved" not in m.words), None)

    @property
    def finished(self):
        return bool(self.table and "Leaderboard" in self.table.enabled)

    @property
    def on_turn(self):
        found = self.table and ON_TURN.search(self.table.words)
        return int(found[1]) if found else None

    @property
    def deadline(self):
        return int(DEADLINE.search(self.table.words)[1])

    @property
    def mentions(self):
        return [message for message in self.messages.values() if message.content]

    @property
    def public(self):
        return [m for m in self.messages.values() if not (m.viewer or m.content)]

    def private(self, person):
        """The messages that only this person can see, newest first."""
        return [m for m in reversed(self.messages.values()) if m.viewer == person]

    def hand(self, person):
        return next((m for m in self.private(person) if reading.is_hand(m.components)), None)

    async def lit_hand(self):
        """The next hand that can draw."""

        def lit():
            return next((m for m in self.messages.values() if "Draw" in m.enabled), None)

        return await until(lit)

    async def draw(self, hand=None):
        hand = hand or await self.lit_hand()
        return await self.press(hand.viewer, hand, "Draw")

    async def command(self, person, name, /, **options):
        if "turn-time" in options:  # it is text, and tests may give seconds as a number
            options["turn-time"] = str(options["turn-time"])
        given = [
            {"name": key, "type": 4 if isinstance(value, int) else 3, "value": value}
            for key, value in options.items()
        ]
        subcommand = {"name": name, "type": 1, "options": given}
        return await self.ask(person, {"name": "eights", "type": 1, "options": [subcommand]})

    async def press(self, person, message, label):
        custom_id = message.enabled[label]
        one = await self.ask(person, {"custom_id": custom_id, "component_type": 2}, message)
        is_hand = one and one.said and reading.is_hand(one.said[0])
        if is_hand and "⚠️" not in one.words and re.search(":(play|draw):", custom_id):
            self.made.append(custom_id)
        return one

    async def move(self):
        """The next move, with whatever it takes to get there. Gives the answer to it."""
        made = len(self.made)
        async with asyncio.timeout(PATIENCE):
            while len(self.made) == made and not self.finished:
                await self.step()
        return self.presses[-1]

    async def deal(self):
        while not self.table or "My hand" not in self.table.enabled:
            await self.step()

    async def play_out(self):
        while not self.finished:
            await self.move()

    async def step(self):
        table, host = self.table, self.people[0]
        if not table:
            await self.command(host, "start", **self.options)
        elif "Options" in table.enabled:  # a lobby
            missing = [person for person in self.people if f"P{person}" not in table.words]
            await self.press(*((missing[0], table, "Join") if missing else (host, table, "Start")))
        elif "Next hand" in table.enabled:
            await self.press(host, table, "Next hand")
        elif not (self.on_turn and await self.take_turn(self.on_turn)):
            await self._look_again(table)

    async def _look_again(self, table):
        changed = self.discord.changed[self.channel_id]
        changed.clear()
        await self._wait_a_little(changed)
        if not changed.is_set() and "My hand" in table.enabled:
            await self.press(self.on_turn or self.people[0], table, "My hand")

    async def _wait_a_little(self, changed):
        with suppress(TimeoutError):
            async with asyncio.timeout(1):
                await changed.wait()

    async def ask(self, person, data, message=None):
        one = await self.discord.interact(self.channel_id, person, data, message)
        if not one:
            await asyncio.sleep(0.05)
            return None
        self.presses.append(one)
        self.waiting = one
        await self._hear(one)
        return one

    async def _hear(self, one):
        with suppress(TimeoutError):
            async with asyncio.timeout(self.patience):
                await one.spoke.wait()

    def stop_waiting(self):
        if self.waiting:
            self.waiting.spoke.set()


class PersistentFriends(Friends):
    """Where presses get lost, as in a kill. They soon give up on an answer, and press again."""

    patience = 5


class HeldFriends(Friends):
    """Beside a bot whose clocks are held. They wait until it is idle, and never by the clock."""

    def __init__(self, held, number, *args, **options):
        super().__init__(held.discord, number, *args, **options)
        self.held = held

    async def _hear(self, one):
        await self.held.settle()

    async def _wait_a_little(self, changed):
        await self.held.pass_time(0.25)
