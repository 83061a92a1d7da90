"""Discord's Components V2, as the plain data that is sent.

Plain data can be compared, which is how an edit that changes nothing is avoided. Labels are cut to
Discord's limits, so that a long translation cannot fail a whole message.
"""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from itertools import count
from typing import Any, NamedTuple

import orjson

Component = dict[str, Any]
Layout = list[Component]
Form = dict[str, Any]  # Discord calls this a modal.

MENU_SIZE = 25  # the most options that Discord allows in a menu
MOST_COMPONENTS = 40  # in one message, counting those inside others

FELT = 0x1F8B4C
GOLD = 0xF1C40F
GREY = 0x80848E


class Style(IntEnum):
    PRIMARY = 1
    PLAIN = 2
    GO = 3
    DANGER = 4


class Mention(NamedTuple):
    words: str
    user_ids: tuple[int, ...]
    rows: Layout
    role_id: int | None = None  # a role to notify too


def fingerprint(layout: Layout) -> int:
    """A hash of a layout. It is kept instead of the layout, which would take far more memory."""
    return hash(orjson.dumps(layout))


def panel(*parts: Component | None, colour: int = GREY) -> Layout:
    """A whole message: one container with a coloured edge. Parts that are None are left out."""
    return [{"type": 17, "accent_color": colour, "components": [part for part in parts if part]}]


def room_left(*parts: Component | None) -> int:
    """How many more components a panel with these parts can take."""
    return MOST_COMPONENTS - _count({"components": parts})


def _count(part: Component | None) -> int:
    """How many components this is, with all those inside it."""
    if not part:
        return 0
    if "components" not in part:
        return 1
    return 1 + sum(map(_count, part["components"])) + _count(part.get("accessory"))


def text(*lines: str | None) -> Component | None:
    """A block of text from the lines that are not empty, or None if there are none."""
    content = "\n".join(line for line in lines if line)
    if not content:
        return None
    return {"type": 10, "content": content}


def bold(words: str) -> str:
    return f"**{words}**"


def small(line: str | None) -> str:
    """A line in small print, or an empty string if there is no line."""
    if not line:
        return ""
    return f"-# {line}"


def divider() -> Component:
    return {"type": 14}


def beside(words: Component | None, accessory: Component | None) -> Component | None:
    """Text with a button or a picture beside it, or the text alone if there is none."""
    if not accessory:
        return words
    return {"type": 9, "components": [words], "accessory": accessory}


def thumbnail(url: str, description: str) -> Component:
    """A small picture for `beside`, with a description for screen readers."""
    return {"type": 11, "media": {"url": url}, "description": description}


def button(
    label: str,
    custom_id: str,
    style: Style = Style.PLAIN,
    *,
    disabled: bool = False,
    emoji: Component | None = None,
) -> Component:
    made: Component = {"type": 2, "style": int(style), "label": label[:80], "custom_id": custom_id}
    if disabled:
        made["disabled"] = True
    if emoji:
        made["emoji"] = emoji
    return made


def row(*items: Component | None) -> Component | None:
    """A row of the items that are not None, or None if there are none."""
    shown = [item for item in items if item]
    if not shown:
        return None
    return {"type": 1, "components": shown}


def rows(buttons: Sequence[Component], width: int) -> list[Component | None]:
    return [row(*buttons[start : start + width]) for start in range(0, len(buttons), width)]


def option(label: str, value: object, *, chosen: bool = False, about: str = "") -> Component:
    made = {"label": label[:100], "value": str(value), "default": chosen}
    if about:
        made["description"] = about[:100]
    return made


def menu(custom_id: str, placeholder: str, options: Iterable[Component]) -> Component | None:
    """A row with a menu from which one option is picked."""
    select = {"type": 3, "custom_id": custom_id, "placeholder": placeholder[:150]}
    return row({**select, "options": list(options)})


def people_menu(custom_id: str, placeholder: str, most: int = 1) -> Component | None:
    select = {"type": 5, "custom_id": custom_id, "placeholder": placeholder[:150]}
    return row({**select, "max_values": most})


def role_menu(custom_id: str, placeholder: str, role_id: int | None) -> Component | None:
    select = {"type": 6, "custom_id": custom_id, "placeholder": placeholder[:150]}
    chosen = []
    if role_id:
        chosen.append({"id": str(role_id), "type": "role"})
    return row({**select, "min_values": 0, "default_values": chosen})


def channel_menu(custom_id: str, placeholder: str, channel_id: int | None) -> Component | None:
    """A menu of a server's text and announcement channels, which may be left empty."""
    select = {"type": 8, "custom_id": custom_id, "placeholder": placeholder[:150]}
    chosen = []
    if channel_id:
        chosen.append({"id": str(channel_id), "type": "channel"})
    return row({**select, "channel_types": [0, 5], "min_values": 0, "default_values": chosen})


def form(custom_id: str, title: str, label: str, longest: int) -> Form:
    """A modal that asks for one line."""
    return form_of(custom_id, title, [text_field("line", label, longest)])


def form_of(custom_id: str, title: str, fields: Sequence[Component]) -> Form:
    """A modal of up to five labelled fields."""
    return {"custom_id": custom_id, "title": title[:45], "components": list(fields)}


def text_field(name: str, label: str, longest: int, filled: str = "") -> Component:
    """A labelled part of a form in which one line is typed."""
    line = {"type": 4, "custom_id": name, "style": 1, "max_length": longest}
    if filled:
        line["value"] = filled
    return _labelled(label, line)


def checkboxes(name: str, label: str, options: Sequence[Component]) -> Component:
    """A labelled part of a form in which any of the options can be ticked, or none."""
    group = {"type": 22, "custom_id": name, "options": list(options), "required": False}
    return _labelled(label, {**group, "min_values": 0, "max_values": len(options)})


def radio_buttons(name: str, label: str, options: Sequence[Component]) -> Component:
    """A labelled part of a form in which exactly one of the options is chosen."""
    return _labelled(label, {"type": 21, "custom_id": name, "options": list(options)})


def _labelled(label: str, field: Component) -> Component:
    return {"type": 18, "label": label[:45], "component": field}


def warning(words: str) -> str:
    """The words after a warning sign, or an empty string if there are no words."""
    if not words:
        return ""
    return f"⚠️ {words}"


def renumbered(layout: Layout, seed: int) -> Layout:
    """The layout with new numbers for its menus, which differ for each seed.

    A client keeps showing what was picked in a menu until its numeric id changes. A menu that
    Discord fills, with people or roles, needs a new custom id too, so that ends with the number.
    """
    numbers = count(seed % 1_000_003 * 100 + 1000)

    def renumber(part: Component) -> Component:
        if "placeholder" in part:
            numbered = {**part, "id": next(numbers)}
            if "options" not in part:
                numbered["custom_id"] += f"~{numbered['id']}"
            return numbered
        if inner := part.get("components"):
            return {**part, "components": list(map(renumber, inner))}
        return part

    return list(map(renumber, layout))


def notice(*lines: str | None) -> Layout:
    """A message of text alone."""
    return panel(text(*lines))


BUTTONS_A_ROW = 2  # More than two buttons with words on them would wrap on a phone.
