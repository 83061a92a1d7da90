"""One person at the daily deal on the loopback Discord, who goes only by what the screen shows."""

from tests import reading
from tests.loopback.friends import Friends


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
        self.message = self.messages[one.original]

    async def press_something(self):
        """Play the first card that fits, name the first suit, or draw."""
        await self.press(self.person, self.message, reading.next_press(self.message.components))
