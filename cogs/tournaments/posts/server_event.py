"""A long sign-up's entry in the server's Events."""

from datetime import UTC, datetime

from discord import EntityType, EventStatus, PrivacyLevel

from bot.languages import _, speaking
from bot.publishing.public_message import PublicMessage
from bot.publishing.retry import Job
from bot.screens.words import message_link
from bot.transport.api import Api
from bot.transport.internals import Payload
from bot.transport.tokens import now
from cogs.tournaments.posts.notices import Shown
from cogs.tournaments.rules.tournament import Tournament

EVENT_SECONDS = 3 * 3600  # Discord wants an end. The event goes sooner if the tournament does.

_EVENTS = "/guilds/{guild_id}/scheduled-events"
_EVENT = "/guilds/{guild_id}/scheduled-events/{event_id}"


def may_create_events(api: Api, guild_id: int) -> bool:
    guild = api.client.get_guild(guild_id)
    return bool(guild and guild.me and guild.me.guild_permissions.create_events)


class ServerEvent(Job[Payload]):
    """Makes the event, keeps it true, and deletes it when the tournament is over.

    Its id is not saved. It is found by its link to the channel, which has one tournament at a time,
    so a kill can neither lose it nor make a second.
    """

    action = "update the server's event"

    def __init__(
        self, tournament: Tournament, shown: Shown, message: PublicMessage, api: Api
    ) -> None:
        self._guild_id = tournament.guild_id
        self._channel_id = tournament.channel_id
        self._shown = shown
        self._message = message
        self._api = api
        self._sent: Payload | None = None

    def next_work(self) -> Payload | None:
        tournament = self._shown()
        if not tournament or not tournament.long_sign_up:
            return None
        if not may_create_events(self._api, self._guild_id):
            return None
        wanted = self._wanted(tournament)
        return None if wanted == self._sent else wanted

    async def attempt(self, wanted: Payload) -> None:
        guild_id, event = self._guild_id, await self._find()
        is_ahead = wanted.get("scheduled_start_time", "") > _iso(int(now()))
        # An event that began during an outage cannot be put off, so it is made again.
        began_too_soon = event and is_ahead and event["status"] != EventStatus.scheduled.value
        if event and (began_too_soon or not wanted):
            await self._api.as_bot("DELETE", _EVENT, guild_id=guild_id, event_id=event["id"])
            event = None
        if event:
            if changes := {key: value for key, value in wanted.items() if event[key] != value}:
                ids = {"guild_id": guild_id, "event_id": event["id"]}
                await self._api.as_bot("PATCH", _EVENT, changes, **ids)
        elif is_ahead:
            await self._api.as_bot("POST", _EVENTS, wanted, guild_id=guild_id)
        self._sent = wanted

    def _wanted(self, tournament: Tournament) -> Payload:
        """Return the fields that the event should have, which are none if there should be none."""
        if tournament.finish or not self._everyone_can_see():
            return {}
        link = message_link(self._guild_id, self._channel_id, self._message.message_id)
        if tournament.bracket:
            return {"entity_metadata": {"location": link}, "status": EventStatus.active.value}
        start = int(tournament.due_at or 0)
        with speaking(tournament.language):
            return {
                "name": tournament.name or _("Tournament"),
                "description": _("To play, press **Join** on the sign-up: {link}", link=link),
                "entity_type": EntityType.external.value,
                "entity_metadata": {"location": link},
                "privacy_level": PrivacyLevel.guild_only.value,
                "scheduled_start_time": _iso(start),
                "scheduled_end_time": _iso(start + EVENT_SECONDS),
            }

    def _everyone_can_see(self) -> bool:
        """Every member sees an event, so one must not give away a private channel's plans."""
        guild = self._api.client.get_guild(self._guild_id)
        channel = guild.get_channel(self._channel_id) if guild else None
        return bool(channel and channel.permissions_for(channel.guild.default_role).view_channel)

    async def _find(self) -> Payload | None:
        channel_link = message_link(self._guild_id, self._channel_id, None)
        me = self._api.client.user
        events: list[Payload] = await self._api.as_bot("GET", _EVENTS, guild_id=self._guild_id)
        for event in events:
            location = (event.get("entity_metadata") or {}).get("location", "")
            if me and event.get("creator_id") == str(me.id) and location.startswith(channel_link):
                return event
        return None


def _iso(moment: int) -> str:
    return datetime.fromtimestamp(moment, UTC).isoformat()
