"""One press or command, and its answer."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

import discord

from bot.delivery.errors import DROPPED, Code
from bot.delivery.wire import NO_PINGS, Drawn, Reach, Token
from bot.screens.confirmations import TABLE_BELOW
from bot.screens.layout import Layout, notice
from bot.tables.refusals import Refused, Why
from bot.tables.seats import Person

Callback = discord.InteractionCallbackResponse[Any]


class Request:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        user, pressed = interaction.user, interaction.message
        self.person = Person(user.id, user.display_name, interaction.permissions.manage_messages)
        self.message_id = pressed.id if pressed else 0
        self.on_private = bool(pressed and pressed.flags.ephemeral)
        # The token keeps the interaction for a quarter of an hour, and this is most of its size.
        interaction.message = None
        # Not `interaction.response`, whose reference cycle would leave it all to the collector.
        self._response = discord.InteractionResponse(interaction)
        self.token = Token(interaction)
        self.answered = False
        self.posted: list[int] = []
        self.afterwards: Callable[[Request], None] | None = None
        self._thinking = False
        self._reaches_pressed = False
        # discord.py would send both of two answers that are made at once.
        self._answering = asyncio.Lock()

    @property
    def guild_id(self) -> int:
        if not self.interaction.guild_id:
            raise Refused(Why.NOT_IN_A_SERVER)
        return self.interaction.guild_id

    @property
    def channel_id(self) -> int:
        if not self.interaction.guild_id or not self.interaction.channel_id:
            raise Refused(Why.NOT_IN_A_SERVER)
        return self.interaction.channel_id

    @property
    def pressed(self) -> Reach | None:
        """The pressed message, once the answer has been an update or a silent deferral."""
        return Reach(self.token, self.message_id, original=True) if self._reaches_pressed else None

    def publish(self) -> None:
        """Let the table's other messages follow."""
        if self.afterwards:
            self.afterwards(self)

    async def defer(self) -> None:
        """Silently for a press. For a command, privately, since it may yet be refused."""
        async with self._answering:
            if not self.answered:
                await self._answer(lambda: self._response.defer(ephemeral=True))
                self._reaches_pressed = bool(self.message_id)
                self._thinking = not self.message_id

    async def update(self, layout: Layout) -> Reach:
        """Redraw the message that was pressed."""
        reach = Reach(self.token, self.message_id, original=True)
        async with self._answering:
            if self.answered:
                await reach.edit(layout)
            else:
                edit = self._response.edit_message
                await self._answer(lambda: edit(view=Drawn(layout), allowed_mentions=NO_PINGS))
                self._reaches_pressed = True
        return reach

    async def reply(self, layout: Layout, *, private: bool = True) -> Reach:
        """Send a new message."""
        async with self._answering:
            reach = await self._reply(layout, private)
        self.posted.append(reach.message_id)
        return reach

    async def tell(self, words: str) -> None:
        await self.reply(notice(words))

    async def show(self, layout: Layout) -> Reach:
        """In place of a private message that was pressed. Nothing private goes on a public one."""
        return await (self.update(layout) if self.on_private else self.reply(layout))

    async def _reply(self, layout: Layout, private: bool) -> Reach:
        interaction = self.interaction
        if not self.answered:
            callback = await self._answer(
                lambda: self._response.send_message(
                    view=Drawn(layout), ephemeral=private, allowed_mentions=NO_PINGS
                )
            )
            message_id = callback.message_id if callback else None
            message_id = message_id or (await self.token.use(interaction.original_response())).id
            return Reach(self.token, message_id, original=True)
        if self._thinking:
            view = Drawn(layout if private else notice(TABLE_BELOW))
            message = await self.token.use(
                interaction.edit_original_response(view=view, allowed_mentions=NO_PINGS)
            )
            self._thinking = False
            if private:
                return Reach(self.token, message.id, original=True)
        return await self.token.post(layout, private=private)

    async def _answer(self, call: Callable[[], Awaitable[Callback | None]]) -> Callback | None:
        callback = None
        try:
            try:
                callback = await self.token.use(call())
            except DROPPED:
                callback = await self.token.use(call())
        except discord.HTTPException as error:
            # An earlier try arrived after all.
            if error.code != Code.ALREADY_ANSWERED:
                raise
        self.answered = True
        return callback
