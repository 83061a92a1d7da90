"""Time in which players could not act. Every table is given it back."""

import time
from collections import Counter
from collections.abc import Callable

from bot.events import Listeners

API = None  # as a cause; the others are shards, by number
STEP_SECONDS = 10

Cause = int | None


class Downtime:
    def __init__(self, now: Callable[[], float], shard_of: Callable[[int], int]) -> None:
        self.ended: Listeners[()] = Listeners()
        self._now = now
        self._shard_of = shard_of
        self._since: dict[Cause, float] = {}
        self._lost: Counter[Cause] = Counter()
        self._steps = 0.0
        self._offset: float | None = None

    def begin(self, cause: Cause, ago: float = 0) -> None:
        self._since.setdefault(cause, time.monotonic() - ago)

    def end(self, cause: Cause) -> None:
        if cause in self._since:
            self._lost[cause] += round(time.monotonic() - self._since.pop(cause))
            self.ended.notify()

    def holds(self, guild_id: int) -> bool:
        return API in self._since or self._shard_of(guild_id) in self._since

    def lost(self, guild_id: int) -> float:
        """A running total, in seconds. A step of the system clock counts, either way."""
        steady = time.monotonic()
        offset = self._now() - steady
        if self._offset is not None and abs(offset - self._offset) > STEP_SECONDS:
            self._steps += offset - self._offset
        self._offset = offset
        causes = API, self._shard_of(guild_id)
        return self._steps + sum(
            self._lost[cause] + steady - self._since.get(cause, steady) for cause in causes
        )
