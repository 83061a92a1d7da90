"""How well a computer plays."""

from enum import StrEnum


class Level(StrEnum):
    EASY = "Easy"
    NORMAL = "Normal"
    EXPERT = "Expert"
