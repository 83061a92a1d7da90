"""Limiting how often something may be done, for each person or pair of people."""

import time
from collections import OrderedDict
from collections.abc import Hashable


class RateLimit:
    """Allows each key `most` uses in any period of `seconds`.

    It remembers only the keys that were used in the last such period, so it cannot keep growing.
    """

    def __init__(self, most: int, seconds: float) -> None:
        self._most = most
        self._seconds = seconds
        # The times of each key's latest uses. The key that was used longest ago comes first.
        self._uses: OrderedDict[Hashable, list[float]] = OrderedDict()

    def __len__(self) -> int:
        """Return how many keys are remembered."""
        return len(self._uses)

    def seconds_to_wait(self, key: Hashable) -> float:
        """Return how long it is until this key may be used again, which is 0 if it may now."""
        uses = self._uses.get(key, [])
        if len(uses) < self._most:
            return 0
        return max(0, uses[0] + self._seconds - time.monotonic())

    def allow(self, key: Hashable) -> bool:
        """Count one use of this key and return True, or return False if it is at its limit."""
        if self.seconds_to_wait(key):
            return False
        self.record(key)
        return True

    def clear(self, key: Hashable) -> None:
        self._uses.pop(key, None)

    def record(self, key: Hashable) -> None:
        """Count one use of this key."""
        now = time.monotonic()
        earlier_uses = self._uses.pop(key, [])
        self._uses[key] = [*earlier_uses, now][-self._most :]
        self._forget_keys_unused_since(now - self._seconds)

    def _forget_keys_unused_since(self, cutoff: float) -> None:
        while self._uses:
            key, uses = next(iter(self._uses.items()))
            if uses[-1] > cutoff:
                return
            del self._uses[key]
