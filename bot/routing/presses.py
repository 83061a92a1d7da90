"""Reading a press: its custom id, and whatever was picked or typed, become typed values.

A `Route` describes one kind of button or menu, much as a web framework's route describes a URL:

    Route(Action.PLAY, play_cards, "{cards} {suit}")

Each name in braces is a parameter of the handler. Pydantic converts the text to that parameter's
annotation, so a handler is only ever called with valid values.
"""

import re
from collections.abc import Awaitable, Callable, Container, Mapping
from functools import cache
from typing import Annotated, Any, NamedTuple, cast, get_type_hints

import discord
from pydantic import AfterValidator, BeforeValidator, Field, TypeAdapter

from bot.engine.cards import Card
from bot.screens.ids import Word
from bot.tables.refusals import Refused, Why

_CUSTOM_ID = re.compile(r"c8:([0-9]{1,19}):([0-9]{1,9}):([a-z-]+):(.*?)(?:~[0-9]+)?")
_LARGEST_IN_SQLITE = 2**63 - 1

# These two annotate handlers' parameters: an id, season or page, and cards such as "4♥,4♣".
Number = Annotated[int, Field(ge=0, le=_LARGEST_IN_SQLITE)]
Cards = Annotated[tuple[Card, ...], BeforeValidator(lambda text: text.split(","))]


def one_of(allowed: Container[object]) -> AfterValidator:
    """An annotation for a parameter that accepts only the given values."""

    def check(value: object) -> object:
        if value not in allowed:
            raise ValueError(f"{value!r} is not on offer")
        return value

    return AfterValidator(check)


class Press(NamedTuple):
    """The parts that every custom id has. `screens/ids.py` says what they mean."""

    subject_id: int
    number: int
    action: str


class Unparsed(NamedTuple):
    """The parts of a press that only its route can read."""

    detail: str
    values: list[str]  # picked in a menu, or typed in a form


class Route:
    """One kind of button, menu or form, and the handler that it calls.

    `detail` is the pattern of the custom id's last part. A menu with one choice, or a form with
    one line, also has the pattern of its value in `picked`. A menu or form with any number of
    choices names in `all_picked` the parameter that takes them all. `{_}` is text to be ignored.

    A move counts towards flooding only when it is refused, so that valid play is never slowed.
    """

    def __init__(
        self,
        action: Word,
        handler: Callable[..., Awaitable[object]],
        detail: str = "",
        *,
        picked: str = "",
        all_picked: str = "",
        is_move: bool = False,
    ) -> None:
        self.action = action
        self.handler = handler
        self.is_move = is_move
        self.detail = detail
        self._list_parameter = all_picked
        self._patterns = [_compile(detail)]
        if picked:
            self._patterns.append(_compile(picked))
        names = [name for pattern in self._patterns for name in pattern.groupindex]
        if all_picked:
            names.append(all_picked)
        annotations = get_type_hints(handler, include_extras=True)
        self._converters = {name: _converter(annotations[name]) for name in names}

    def arguments(self, unparsed: Unparsed) -> Mapping[str, object] | None:
        """The handler's keyword arguments, or None if the press does not fit this route."""
        fields: dict[str, object] = {}
        texts = [unparsed.detail]
        if self._list_parameter:
            fields[self._list_parameter] = unparsed.values
        else:
            texts += unparsed.values
        if len(texts) != len(self._patterns):
            return None
        for pattern, text in zip(self._patterns, texts, strict=True):
            found = pattern.fullmatch(text)
            if not found:
                return None
            fields.update(found.groupdict())
        try:
            return {name: self._converters[name](raw) for name, raw in fields.items()}
        except ValueError:
            return None


def read_press(interaction: discord.Interaction) -> tuple[Press, Unparsed]:
    """Split up a press's custom id, and collect its values. An id that is not ours is refused."""
    data = cast("dict[str, Any]", interaction.data)
    found = _CUSTOM_ID.fullmatch(data.get("custom_id", ""))
    if not found or int(found[1]) > _LARGEST_IN_SQLITE:
        raise Refused(Why.UNKNOWN_BUTTON)
    subject_id, number, action, detail = found.groups()
    try:
        return Press(int(subject_id), int(number), action), Unparsed(detail, _values(data))
    except KeyError:
        raise Refused(Why.UNKNOWN_BUTTON) from None


def _values(data: dict[str, Any]) -> list[str]:
    """What was typed in a form or picked in a menu. Bots are left out, since they cannot play."""
    if "components" in data:
        return _form_values(data["components"])
    values: list[str] = data.get("values", [])
    if "resolved" not in data:
        return values
    users = data["resolved"].get("users", {})
    return [value for value in values if not users.get(value, {}).get("bot")]


def _form_values(fields: list[dict[str, Any]]) -> list[str]:
    """The values of all a form's fields, in one list. Checkboxes give any number of them."""
    values = []
    for field in fields:
        answer = field["component"]
        if answer.get("value") is not None:
            values.append(answer["value"])
        values += answer.get("values", [])
    return values


def _compile(pattern: str) -> re.Pattern[str]:
    """Turn a route's pattern into a regular expression, with a group for each name in braces."""
    literal = re.escape(pattern).replace(r"\{_\}", ".*?")
    return re.compile(re.sub(r"\\{(\w+)\\}", r"(?P<\1>.*?)", literal), re.DOTALL)


@cache
def _converter(annotation: type) -> Callable[[object], object]:
    """A function that converts text to the given type, or raises ValueError."""
    return TypeAdapter(annotation).validator.validate_python
