"""Events, which let a layer tell those above it what happened without importing them."""

from collections.abc import Callable
from typing import Generic, TypeVarTuple

Ts = TypeVarTuple("Ts")


class Listeners(Generic[*Ts]):
    """The functions to call when one kind of event happens. `Ts` are the types of its details."""

    def __init__(self) -> None:
        self._listeners: list[Callable[[*Ts], object]] = []

    def add(self, listener: Callable[[*Ts], object]) -> None:
        self._listeners.append(listener)

    def notify(self, *details: *Ts) -> None:
        """Call every listener now, in the order in which they were added."""
        for listener in self._listeners:
            listener(*details)
