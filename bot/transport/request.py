"""One press or command, and its answer."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord
from discord import InteractionResponseType as Answer

from bot.languages import language_for
from bot.screens import confirmations
from bot.screens.layout import Form, Layout, notice, renumbered
from bot.screens.without_a_server import forced_private
from bot.tables.seats import Person
from bot.transport.api import EPHEMERAL, Api, message_body
from bot.transport.channels import Channel
from bot.transport.errors import DROPPED, Code, ForcedPrivate
from bot.transport.internals import Payload
from bot.transport.locations import locate
from bot.transport.tokens import ORIGINAL, MessageHandle, Token


class Request:
    """Answers one interaction.

    Discord takes one answer, within three seconds. A slow handler's request is deferred meanwhile,
    so each method here works both before and after that has happened.
    """

    def __init__(self, api: Api, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        user, pressed = interaction.user, interaction.message
        self.person = Person(user.id, user.display_name, interaction.permissions.manage_messages)
        self.language = language_for(interaction.locale.value)
        self.cards_in_words = False  # the person's own choice, which `serve` fills in
        self.message_id = 0  # of the message that was pressed. A command has none.
        self.on_private = False  # whether that message is a private one
        if pressed:
            self.message_id = pressed.id
            self.on_private = pressed.flags.ephemeral
        self.location = locate(api, interaction)
        self.token = Token(api, interaction, self.channel.place)
        self.answered = False
        self.posted: list[int] = []  # the ids of the messages sent in reply
        self._answer_with_table: Callable[[Request], Awaitable[None]] | None = None
        self._table_was_posted = False  # as the answer, so the handler's own is a follow-up
        self._thinking = False  # whether Discord shows "thinking…" in place of the answer
        self._reaches_pressed = False  # whether the token can edit the pressed message
        # The lock stops a deferral and the real answer from both being sent as the one answer.
        self._answering = asyncio.Lock()

    @property
    def guild_id(self) -> int:
        """The id under which this server or chat keeps its records."""
        return self.location.guild_id

    @property
    def channel_id(self) -> int:
        return self.location.channel.id

    @property
    def channel(self) -> Channel:
        return self.location.channel

    @property
    def may_attach(self) -> bool:
        """Whether the bot may attach files here."""
        return self.interaction.app_permissions.attach_files

    @property
    def pressed(self) -> MessageHandle | None:
        """A handle on the pressed message, once the press has been deferred or has updated it."""
        if self._reaches_pressed:
            return MessageHandle(self.token, self.message_id, original=True)
        return None

    async def defer(self) -> None:
        """Acknowledge the request, unless it has been answered, to gain time for the real answer.

        A press shows nothing. A command shows "thinking…", privately as it may yet be refused.
        """
        await self.post_table_if_due()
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
        """Change the message that was pressed, or replace it if the token cannot reach it."""
        await self.post_table_if_due()
        if self._table_was_posted:
            return await self.reply(layout)
        handle = MessageHandle(self.token, self.message_id, original=True)
        async with self._answering:
            if self.answered:
                await handle.edit(layout)
            else:
                await self._answer(Answer.message_update, message_body(layout))
                self._reaches_pressed = True
        return handle

    async def reply(self, layout: Layout, *, private: bool = True) -> MessageHandle:
        """Answer with a new message.

        If a public one comes out private, it is changed to say why, and `ForcedPrivate` is raised.
        """
        if private:
            await self.post_table_if_due()
        else:
            self.skip_table()
        async with self._answering:
            handle = await self._reply(layout, private)
        self.posted.append(handle.message_id)
        if not private and self.token.forced_private:
            await handle.edit(forced_private())
            raise ForcedPrivate
        return handle

    async def tell(self, words: str) -> None:
        """Answer with a few private words."""
        await self.reply(notice(words))

    async def show(self, layout: Layout) -> MessageHandle:
        """Show something privately: in place of the pressed message if that is private too."""
        if self.on_private:
            return await self.update(layout)
        return await self.reply(layout)

    async def show_menus(self, layout: Layout) -> MessageHandle:
        """Do as `show` does, and reset each menu to what the layout says.

        Discord's apps would otherwise go on showing whatever was picked last.
        """
        return await self.show(renumbered(layout, self.interaction.id))

    async def ask(self, form: Form) -> None:
        """Answer by opening a form. Discord allows that only as the first answer."""
        async with self._answering:
            await self._answer(Answer.modal, form)

    def put_table_first(self, answer_with_table: Callable[["Request"], Awaitable[None]]) -> None:
        """Offer this request's one answer to a chat's table, which needs a fresh token to live.

        The function is called once, just before a private answer. If it posts the table again,
        the private answer follows that. A form or a public answer goes ahead without it.
        """
        self._answer_with_table = answer_with_table

    def skip_table(self) -> None:
        """Withdraw the offer that `put_table_first` made."""
        self._answer_with_table = None

    async def post_table_if_due(self) -> None:
        """Let a chat's table take the answer now, if it was offered it and needs it."""
        answer_with_table, self._answer_with_table = self._answer_with_table, None
        if answer_with_table and not self.answered:
            await answer_with_table(self)
            self._table_was_posted = bool(self.posted)

    async def _reply(self, layout: Layout, private: bool) -> MessageHandle:
        if not self.answered:
            return await self._answer_with_message(layout, private)
        if self._thinking and private:
            return await self._replace_thinking(layout)
        if self._thinking:
            # "Thinking…" is private and cannot be made public, so it points to a new message.
            await self._replace_thinking(notice(confirmations.see_below()))
        if private:
            return await self.token.post(layout, private=True)
        return await self._follow_up_in_public(layout)

    async def _answer_with_message(self, layout: Layout, private: bool) -> MessageHandle:
        body = message_body(layout, private=private)
        message_id = await self._answer(Answer.channel_message, body)
        if not message_id:
            message_id = await self.token.original_id()
        return MessageHandle(self.token, message_id, original=True)

    async def _replace_thinking(self, layout: Layout) -> MessageHandle:
        message_id = await self.token.edit(ORIGINAL, layout)
        self._thinking = False
        return MessageHandle(self.token, message_id, original=True)

    async def _follow_up_in_public(self, layout: Layout) -> MessageHandle:
        """Post a public message after the request has been answered.

        Discord shows a follow-up as a reply to the token's original message. If others cannot see
        that one, the message goes through the channel instead, unless the channel refuses.
        """
        is_command = not self.message_id
        if is_command or self.on_private:
            with suppress(discord.HTTPException):
                message_id = await self.channel.post(layout)
                return MessageHandle(self.token.expired_copy(), message_id, original=False)
        return await self.token.post(layout, private=False)

    async def _answer(self, kind: Answer, data: Payload | None) -> int:
        """Send the one answer, and send it again if the connection drops.

        Return the id of the message that it made, or 0 if there is none or it is not known.
        """
        message_id = 0
        try:
            try:
                message_id = await self.token.answer(kind, data)
            except DROPPED:
                message_id = await self.token.answer(kind, data)
        except discord.HTTPException as error:
            # "Already answered" means that an earlier try arrived after all.
            if error.code != Code.ALREADY_ANSWERED:
                raise
        self.answered = True
        return message_id
