"""The people of a tournament, who follow its message and play in its threads."""

import re

from tests.loopback.friends import FIRST_CHANNEL, HeldFriends


class Field(HeldFriends):
    """`table` is the tournament's own message."""

    def __init__(self, held, number, size, **options):
        super().__init__(held, number, size, **options)
        self.people = [1000 * self.channel_id + n for n in range(size)]
        self._heats = {}

    @property
    def threads(self):
        return self.discord.threads(self.channel_id)

    @property
    def heats(self):
        """The friends in each thread that there has been."""
        for thread in self.threads:
            if thread.id not in self._heats:
                self._heats[thread.id] = HeldFriends(self.held, thread.id - FIRST_CHANNEL, 0)
            heat = self._heats[thread.id]
            if heat.table and not heat.people:
                heat.people = sorted({int(n) for n in re.findall(r"P(\d+)", heat.table.words)})
        return list(self._heats.values())

    @property
    def over(self):
        return any("champion" in message.words for message in self.public)

    async def sign_up(self):
        await self.command(self.people[0], "tournament", **self.options)
        for person in self.people:
            await self.press(person, self.table, "Join")

    async def start(self):
        await self.press(self.people[0], self.table, "Start")

    async def step(self):
        """A press at each table in play, or a second's wait if there is none."""
        playing = [heat for heat in self.heats if heat.table and not heat.finished]
        for heat in playing:
            await heat.step()
        await self.held.pass_time(0.1 if playing else 1)

    async def play_out(self):
        while not self.over:
            await self.step()
