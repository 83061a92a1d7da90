"""One press or command, and its answer."""

import asyncio
from contextlib import suppress

import discord
from discord import InteractionResponseType as Answer

from bot.languages import language_for
from bot.screens import confirmations
from bot.screens.layout import Form, Layout, notice, renumbered
from bot.tables.refusals import Refused, Why
from bot.tables.seats import Person
from bot.transport.api import EPHEMERAL, Api, message_body
from bot.transport.channels import Channel, find_channel
from bot.transport.errors import DROPPED, Code
from bot.transport.internals import Payload
from bot.transport.tokens import MessageHandle, Token


class Request:
    def __init__(self, api: Api, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        user, pressed = interaction.user, interaction.message
        self.person = Person(user.id, user.display_name, interaction.permissions.manage_messages)
        self.language = language_for(interaction.locale.value)
        self.message_id = pressed.id if pressed else 0
        self.on_private = bool(pressed and pressed.flags.ephemeral)
        self.token = Token(api, interaction)
        self.answered = False
        self.posted: list[int] = []
        self._api = api
        self._thinking = False
        self._reaches_pressed = False
        # Discord takes one answer, and a deferral can race with the real one.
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
    def channel(self) -> Channel:
        return find_channel(self._api, self.channel_id)

    @property
    def pressed(self) -> MessageHandle | None:
        """The pressed message, once the answer has been an update or a silent deferral."""
        if self._reaches_pressed:
            return MessageHandle(self.token, self.message_id, original=True)
        return None

    async def defer(self) -> None:
        """Silently for a press. For a command, privately, since it may yet be refused."""
        async with self._answering:
            if self.answered:
                return
            if self.message_id:
                await self._answer(Answer.deferred_message_update, None)
                self._reaches_pressed = True
            else:
                await self._answer(Answer.deferred_channel_message, {"flags": EPHEMERAL})
                self._thinking = True

    async def update(self, layout: Layout) -> MessageHandle:
        """Change the message that was pressed."""
        handle = MessageHandle(self.token, self.message_id, original=True)
        async with self._answering:
            if self.answered:
                await handle.edit(layout)
            else:
                await self._answer(Answer.message_update, message_body(layout))
                self._reaches_pressed = True
        return handle

    async def reply(self, layout: Layout, *, private: bool = True) -> MessageHandle:
        """Send a new message."""
        async with self._answering:
            handle = await self._reply(layout, private)
        self.posted.append(handle.message_id)
        return handle

    async def tell(self, words: str) -> None:
        await self.reply(notice(words))

    async def show(self, layout: Layout) -> MessageHandle:
        """In place of a private message that was pressed. Nothing private goes on a public one."""
        return await (self.update(layout) if self.on_private else self.reply(layout))

    async def show_menus(self, layout: Layout) -> MessageHandle:
        """As `show`, with each menu set to what the layout says and not to what was picked."""
        return await self.show(renumbered(layout, self.interaction.id))

    async def ask(self, form: Form) -> None:
        async with self._answering:
            await self._answer(Answer.modal, form)

    async def _reply(self, layout: Layout, private: bool) -> MessageHandle:
        token = self.token
        if not self.answered:
            body = message_body(layout, private=private)
            message_id = await self._answer(Answer.channel_message, body)
            return MessageHandle(token, message_id or await token.on_message("GET", None), True)
        if self._thinking:
            body = message_body(layout if private else notice(confirmations.see_below()))
            message_id = await token.on_message("PATCH", None, body)
            self._thinking = False
            if private:
                return MessageHandle(token, message_id, original=True)
        # A public follow-up would be shown as a reply to a message that others cannot see.
        if not private and (self.on_private or not self.message_id):
            with suppress(discord.HTTPException):
                message_id = await self.channel.post(layout)
                return MessageHandle(token.spent(), message_id, original=False)
        return await token.post(layout, private=private)

    async def _answer(self, kind: Answer, data: Payload | None) -> int:
        message_id = 0
        try:
            try:
                message_id = await self.token.answer(kind, data)
            except DROPPED:
                message_id = await self.token.answer(kind, data)
        except discord.HTTPException as error:
            # An earlier try arrived after all.
            if error.code != Code.ALREADY_ANSWERED:
                raise
        self.answered = True
        return message_id
