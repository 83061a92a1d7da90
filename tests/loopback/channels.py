"""Channels and threads, and what the bot may do in them."""

from dataclasses import dataclass

TEXT, VOICE, PUBLIC_THREAD, PRIVATE_THREAD = 0, 2, 11, 12
DM, GROUP_DM = 1, 3  # these have 0 for a server, which also puts them on shard 0
MANAGE_SERVER, VIEW, SEND, MANAGE_THREADS = 1 << 5, 1 << 10, 1 << 11, 1 << 34
CONNECT, CREATE_THREADS, SEND_IN_THREADS = 1 << 20, 1 << 35, 1 << 38
ATTACH_FILES, CREATE_EVENTS = 1 << 15, 1 << 44
MAY_PLAY = VIEW | SEND | CREATE_THREADS | SEND_IN_THREADS
INVITED = MAY_PLAY | ATTACH_FILES | CREATE_EVENTS  # what the invite link asks for


@dataclass
class Channel:
    id: int
    guild_id: int
    type: int = TEXT
    name: str = "cards"
    parent_id: int | None = None
    owner_id: int = 1
    locked: bool = False
    archived: bool = False
    visible: bool = True  # to the bot, which sees a private thread only once it has joined
    permissions: int = MAY_PLAY  # the bot's
    last_message_id: int | None = None
    installer: int | None = None  # whose own install brings the app here, where the bot is not
    bots_own: bool = False  # with an installer: this is their DM with the bot
    on_shard_0: bool = False  # its interactions go there, whatever its server's id

    @property
    def is_thread(self):
        return self.type in (PUBLIC_THREAD, PRIVATE_THREAD)

    def payload(self):
        fields = {
            "id": str(self.id),
            "guild_id": str(self.guild_id),
            "type": self.type,
            "name": self.name,
            "position": 0,
            "last_message_id": self.last_message_id and str(self.last_message_id),
        }
        if self.type in (DM, GROUP_DM):
            return {key: fields[key] for key in ("id", "type", "last_message_id")}
        if self.type == VOICE:
            return fields | {"bitrate": 64000, "user_limit": 0}
        if not self.is_thread:
            return fields
        return fields | {
            "parent_id": str(self.parent_id),
            "owner_id": str(self.owner_id),
            "message_count": int(bool(self.last_message_id)),
            "member_count": 1,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 1440,
                "archive_timestamp": "2026-01-01T00:00:00+00:00",
            },
        }
