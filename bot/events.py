"""Telling the layers above that something happened, without knowing them."""

from collections.abc import Callable
from typing import Generic, TypeVarTuple

Ts = TypeVarTuple("Ts")


class Listeners(Generic[*Ts]):
    def __init__(self) -> None:
        self._listeners: list[Callable[[*Ts], object]] = []

    def add(self, listener: Callable[[*Ts], object]) -> None:
        self._listeners.append(listener)

    def notify(self, *details: *Ts) -> None:
        for listener in self._listeners:
            listener(*details)
