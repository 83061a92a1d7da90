"""Rendering a message only when something that it shows has changed."""

from typing import Any, NamedTuple, Protocol, TypeVar

from bot.languages import speaking
from bot.screens.layout import Layout, fingerprint
from bot.screens.pictures import Pictures
from bot.transport.emoji import EmojiUploader

View = TypeVar("View")


class Content(Protocol[View]):
    """What one message shows."""

    @property
    def language(self) -> str: ...

    def view(self) -> View:
        """Return all that the message depends on. An equal view is not rendered again."""

    def render(self, view: View, pictures: Pictures) -> Layout: ...


class Rendered(NamedTuple):
    layout: Layout
    fingerprint: int


class Renderer:
    def __init__(self, content: Content[Any], emoji: EmojiUploader) -> None:
        self._content = content
        self._emoji = emoji
        self._inputs: tuple[object, Pictures, str] | None = None
        self._fingerprint = 0
        self._layout: Layout | None = None

    def fingerprint(self) -> int:
        """Return the fingerprint of what the message should show now."""
        inputs = self._content.view(), self._emoji.pictures, self._content.language
        if inputs != self._inputs:
            self._render(*inputs)
        # Take the new inputs even if they are equal, so that an older view can be freed.
        self._inputs = inputs
        return self._fingerprint

    def current(self) -> Rendered:
        """Return what the message should show now."""
        self.fingerprint()
        layout = self._layout
        if layout is None:
            content = self._content
            layout = self._render(content.view(), self._emoji.pictures, content.language)
        return Rendered(layout, self._fingerprint)

    def free_layout(self) -> None:
        """Keep only the fingerprint of a layout that has been shown, to save memory."""
        self._layout = None

    def _render(self, view: object, pictures: Pictures, language: str) -> Layout:
        with speaking(language):
            layout = self._content.render(view, pictures)
        self._layout = layout
        self._fingerprint = fingerprint(layout)
        return layout
