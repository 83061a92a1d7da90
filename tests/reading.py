"""Reading a message's components as a player would."""

import re

from bot.screens.ids import HAND_ID

AS_TEXT = "\N{VARIATION SELECTOR-15}"
DRAWN = " •"
CARD = re.compile(r"(?:10|[2-9AJQK])[♠♥♦♣]")


def is_hand(components):
    return bool(components) and components[0].get("id") == HAND_ID


def parts(components):
    """Every component, with those inside it."""
    for part in components:
        yield part
        yield from parts(part.get("components", []))
        if accessory := part.get("accessory"):
            yield accessory


def markdown(components):
    return "\n".join(part["content"] for part in parts(components) if part["type"] == 10)


def words(components):
    """The text, without emphasis or pictures."""
    without_picture_lines = re.sub(r"\n(## )?(<:\w+:\d+>)+( \+)?(?=\n|$)", "", markdown(components))
    plain = re.sub(rf"<:\w+:\d+> ?|\*|{AS_TEXT}", "", without_picture_lines)
    return plain.replace("\N{FIGURE SPACE}", " ")


def pictured(components):
    """The cards that the text shows as pictures, in order."""
    suits = dict(zip("SHDC", "♠♥♦♣", strict=True))
    found = re.findall(r"<:c8_(10|[2-9AJQK])([SHDC])\w*:", markdown(components))
    return [rank + suits[suit] for rank, suit in found]


def large_picture(components):
    """The picture that stands beside the text, or None."""
    return next((part for part in parts(components) if part["type"] == 11), None)


def buttons(components, enabled=False):
    """The custom id of each button by its label. With `enabled`, only those that work."""
    found = (part for part in parts(components) if part["type"] == 2)
    shown = (button for button in found if not (enabled and button.get("disabled")))
    return {_label(button): button["custom_id"] for button in shown}


def just_drawn(components):
    """The labels of the buttons that are marked as just drawn."""
    return [_label(part) for part in parts(components) if part.get("label", "").endswith(DRAWN)]


def _label(button):
    return button["label"].replace(AS_TEXT, "").removesuffix(DRAWN)


def choices(form):
    """Whether each choice of a form of switches is ticked, by its value."""
    groups = (field["component"] for field in form["components"])
    return {option["value"]: option["default"] for group in groups for option in group["options"]}


def next_press(components):
    """The label that a plain player presses on a hand, or None if it is not their turn."""
    live = buttons(components, enabled=True)
    wanted = (r":(play|pick-suit)[: ]", r":draw\b")
    for kind in wanted:
        for label, custom_id in live.items():
            if re.search(kind, custom_id):
                return label
    return None


def first_of(live):
    """Like `next_press`, for a browser, which sees the labels of buttons but not their ids."""
    wanted = (CARD, re.compile("Joker"), re.compile(".*Spades"), re.compile("Draw|Take"))
    return next((label for kind in wanted for label in live if kind.match(label)), None)


def check_limits(components):
    """Assert that a message is within Discord's limits."""
    every = list(parts(components))
    ids = [part["custom_id"] for part in every if "custom_id" in part]
    text = markdown(components)
    assert len(every) <= 40
    assert len(text) <= 4000
    assert len(text.encode()) <= 10_000
    assert len(set(ids)) == len(ids)
    assert all(len(custom_id) <= 100 for custom_id in ids)
    assert all(len(part.get("label", "")) <= 80 for part in every)
    assert all(len(part["components"]) <= 5 for part in every if part["type"] == 1)
    assert all(len(part.get("placeholder", "")) <= 150 for part in every)
    for options in (part["options"] for part in every if "options" in part):
        assert 1 <= len({option["value"] for option in options}) == len(options) <= 25
        assert all(len(str(words)) <= 100 for option in options for words in option.values())
