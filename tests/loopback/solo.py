"""One person at the daily deal on the loopback Discord, who goes only by what the screen shows."""

from tests import reading
from tests.loopback.friends import Friends
from tests.loopback.process import until


class Solo(Friends):
    def __init__(self, discord, number, person, **place):
        super().__init__(discord, number, **place)
        self.person = person
        self.message = None

    @property
    def finished(self):
        return "Share" in self.message.enabled

    async def open(self):
        one = await self.command(self.person, "daily")
        await until(lambda: one.original)
        self.message = self.messages[one.original]
        await until(lambda: self.message.enabled)  # the first deal of all takes a while

    async def press_something(self):
        """Play the first card that fits, name the first suit, draw, or try again."""
        label = "Try again"
        if label not in self.message.enabled:
            label = reading.next_press(self.message.components)
        await self.press(self.person, self.message, label)

    async def play_out(self):
        while not self.finished:
            await self.press_something()


class HeldSolo(Solo):
    """Beside a bot whose clocks are held. They wait until it is idle, and never by the clock."""

    def __init__(self, held, number, person):
        super().__init__(held.discord, number, person)
        self.held = held

    async def _hear(self, one):
        await self.held.settle()
        if not one.spoke.is_set():
            # A worker is finding the deal. The bot defers its answer only once time has passed.
            await self.held.pass_time(2.5)
