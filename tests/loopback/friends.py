"""Friends in one channel of the loopback Discord, who go only by what their screens show."""

import asyncio
import re
from contextlib import suppress

from tests import reading
from tests.loopback.process import PATIENCE, until

ON_TURN = re.compile(r"▶️ P(\d+)")
GIVE_UP_SECONDS = 5  # on a press with no answer, as after a kill


class Friends:
    def __init__(self, discord, number, size=2, guild_id=1 << 23, **options):
        self.discord, self.guild_id, self.options = discord, guild_id, options
        self.channel_id = 1000 + number
        self.people = [10 * self.channel_id + n for n in range(size)]
        self.presses = []
        self.made = []  # the custom id of each move that was answered as made
        self.waiting = None

    @property
    def messages(self):
        return self.discord.messages[self.channel_id]

    @property
    def table(self):
        public = (m for m in reversed(self.messages.values()) if not (m.viewer or m.content))
        return next((m for m in public if "has moved" not in m.words), None)

    @property
    def finished(self):
        return bool(self.table and "Rematch" in self.table.enabled)

    @property
    def on_turn(self):
        found = self.table and ON_TURN.search(self.table.words)
        return int(found[1]) if found else None

    def hand(self, person):
        own = (m for m in reversed(self.messages.values()) if m.viewer == person)
        return next((m for m in own if m.enabled), None)

    async def lit_hand(self):
        """The next hand that can draw."""

        def lit():
            return next((m for m in self.messages.values() if "Draw" in m.enabled), None)

        return await until(lit)

    async def draw(self, hand=None):
        hand = hand or await self.lit_hand()
        return await self.press(hand.viewer, hand, "Draw")

    async def command(self, person, name, **options):
        given = [
            {"name": key, "type": 4 if isinstance(value, int) else 3, "value": value}
            for key, value in options.items()
        ]
        subcommand = {"name": name, "type": 1, "options": given}
        return await self.ask(person, {"name": "eights", "type": 1, "options": [subcommand]})

    async def press(self, person, message, label):
        custom_id = message.enabled[label]
        one = await self.ask(person, {"custom_id": custom_id, "component_type": 2}, message)
        is_hand = one and one.said and reading.buttons(one.said[0])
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

    async def play_out(self):
        while not self.finished:
            await self.move()

    async def step(self):
        table, host = self.table, self.people[0]
        if not table:
            await self.command(host, "start", **self.options)
        elif "Start" in table.enabled:
            missing = [person for person in self.people if f"P{person}" not in table.words]
            await self.press(*((missing[0], table, "Join") if missing else (host, table, "Start")))
        elif "Next hand" in table.enabled:
            await self.press(host, table, "Next hand")
        elif not await self._take_turn(table):
            await self._look_again(table)

    async def _take_turn(self, table):
        person = self.on_turn
        hand = person and self.hand(person)
        label = hand and ("Last card!" in hand.enabled or reading.next_press(hand.components))
        if label:
            one = await self.press(person, hand, "Last card!" if label is True else label)
            return one and "⚠️" not in one.words
        return False

    async def _look_again(self, table):
        changed = self.discord.changed[self.channel_id]
        changed.clear()
        try:
            await asyncio.wait_for(changed.wait(), 1)
        except TimeoutError:
            if "My hand" in table.enabled:
                await self.press(self.on_turn or self.people[0], table, "My hand")

    async def ask(self, person, data, message=None):
        one = await self.discord.interact(self.guild_id, self.channel_id, person, data, message)
        if not one:
            await asyncio.sleep(0.05)
            return None
        self.presses.append(one)
        self.waiting = one
        with suppress(TimeoutError):
            await asyncio.wait_for(one.spoke.wait(), GIVE_UP_SECONDS)
        return one

    def stop_waiting(self):
        if self.waiting:
            self.waiting.spoke.set()
