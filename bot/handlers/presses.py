"""Reading a press: its custom id, and whatever was picked or typed."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, cast

import discord

from bot.engine.cards import Card
from bot.screens.ids import Action
from bot.tables.refusals import Refused, Why

_ID = re.compile(r"c8:([0-9]{1,19}):([0-9]{1,9}):([a-z-]+):(.*)")


class Press(NamedTuple):
    table_id: int
    number: int
    action: Action
    detail: str
    values: tuple[str, ...] = ()  # chosen in a menu, or typed in a form


def read_press(interaction: discord.Interaction) -> Press:
    data = cast("dict[str, Any]", interaction.data)
    with understood():
        if not (found := _ID.fullmatch(data["custom_id"])):
            raise ValueError
        typed = [field["component"]["value"] for field in data.get("components", ())]
        values = tuple(data.get("values", typed))
        return Press(number_in(found[1]), int(found[2]), Action(found[3]), found[4], values)


def ticked_before(interaction: discord.Interaction) -> set[str]:
    """What the pressed menu showed as chosen."""
    rows = (
        row
        for panel in getattr(interaction.message, "components", ())
        for row in getattr(panel, "children", ())
    )
    menus = (menu for row in rows for menu in getattr(row, "children", ()))
    pressed = (menu for menu in menus if getattr(menu, "custom_id", None) == interaction.custom_id)
    return {each.value for menu in pressed for each in getattr(menu, "options", ()) if each.default}


def people_picked(interaction: discord.Interaction, press: Press) -> list[int]:
    """Bots cannot play."""
    users = cast("dict[str, Any]", interaction.data).get("resolved", {}).get("users", {})
    with understood():
        return [number_in(id_) for id_ in press.values if not users.get(id_, {}).get("bot")]


def cards_in(text: str) -> tuple[Card, ...]:
    return tuple(map(Card, text.split(","))) if text else ()


def number_in(text: str) -> int:
    """One that SQLite can hold."""
    if not 0 <= (number := int(text)) < 2**63:
        raise ValueError(text)
    return number


@contextmanager
def understood() -> Iterator[None]:
    """Around the reading of an id's detail or a menu's values, which may be anything."""
    try:
        yield
    except (ValueError, LookupError):
        raise Refused(Why.UNKNOWN_BUTTON) from None
