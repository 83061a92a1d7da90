"""A message on the loopback Discord."""

from dataclasses import dataclass, field

from tests.loopback.gateway import BOT
from tests.player import Screen

EPHEMERAL, V2 = 1 << 6, 1 << 15


@dataclass
class Message(Screen):
    id: int
    channel_id: int
    viewer: int | None  # of an ephemeral message
    components: list
    content: str = ""
    files: list = field(default_factory=list)  # the bytes of each attachment

    def edit(self, components):
        self.components = components
        for cached in ("words", "buttons", "enabled"):
            vars(self).pop(cached, None)

    def payload(self):
        return {
            "id": str(self.id),
            "channel_id": str(self.channel_id),
            "author": BOT,
            "content": self.content,
            "timestamp": "2026-01-01T00:00:00+00:00",
            "edited_timestamp": None,
            "tts": False,
            "mention_everyone": False,
            "mentions": [],
            "mention_roles": [],
            "attachments": [],
            "embeds": [],
            "pinned": False,
            "type": 0,
            "flags": (0 if self.content else V2) | (EPHEMERAL if self.viewer else 0),
            "components": self.components,
        }
