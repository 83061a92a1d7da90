"""One person's private hand. Only a live token can reach it."""

from collections.abc import Callable
from contextlib import suppress

import discord

from bot.languages import ENGLISH
from bot.publishing.synced_message import SyncedMessage
from bot.publishing.table_channel import TableChannel
from bot.screens.hand import hand_screen
from bot.screens.ids import as_hand
from bot.screens.layout import Layout
from bot.screens.pickers import Picking, picker_screen
from bot.screens.pictures import Pictures
from bot.tables.live import LiveTable
from bot.tables.views import HandView, hand_view
from bot.tasks import BackgroundTasks
from bot.transport.emoji import EmojiUploader
from bot.transport.errors import FAILED, Code
from bot.transport.request import Request
from bot.transport.tokens import MessageHandle

Shown = tuple[HandView, str, Picking | None]  # with any note over it, or a picker in its place


class HandMessage(SyncedMessage[Shown]):
    def __init__(
        self,
        live: LiveTable,
        user_id: int,
        channel: TableChannel,
        emoji: EmojiUploader,
        tasks: BackgroundTasks,
        at_rest: Callable[[], None],
    ) -> None:
        super().__init__(emoji, tasks, at_rest)
        self._live = live
        self._user_id = user_id
        self._channel = channel
        self._reader_language = ENGLISH
        self._viewed: tuple[object, HandView] | None = None
        self._note: tuple[str, HandView] | None = None  # kept while the hand under it is unchanged
        self._picking: Picking | None = None
        self._moving = False

    def __str__(self) -> str:
        return f"{self._channel.owner}: a private message"

    @property
    def reachable(self) -> bool:
        return bool(self._writing) or (self.has_token and self._given_up_on is None)

    def follow_chat(self) -> None:
        self._moving = bool(self.handle and self._channel.buries(self.handle.message_id))

    async def open(self, request: Request) -> None:
        """As a new message, retiring the old one."""

        async def send(layout: Layout) -> MessageHandle:
            handle = await request.reply(layout)
            # Looked at only now, since a double tap may have opened another meanwhile.
            self._retire()
            return handle

        self._prepare(request)
        self._moving = False
        await self.answer(send)

    async def answer_press(
        self, request: Request, note: str = "", picking: Picking | None = None
    ) -> None:
        """The hand that was pressed is the one that its holder can see, so it is the live one."""
        self._prepare(request, note, picking)
        await self.answer(request.show)

    def _prepare(self, request: Request, note: str = "", picking: Picking | None = None) -> None:
        self._reader_language = request.language
        self._note, self._picking = (note, self._hand_view()) if note else None, picking

    @property
    def _language(self) -> str:
        return self._reader_language

    def _hand_view(self) -> HandView:
        table = self._live.table
        if not self._viewed or self._viewed[0] is not table:
            self._viewed = table, hand_view(table, self._live.view, self._user_id)
        return self._viewed[1]

    def _view(self) -> Shown:
        view = self._hand_view()
        if self._note and self._note[1] != view:
            self._note = None
        if self._picking and not (view.turn and self._picking.fits(view.turn)):
            self._picking = None
        return view, self._note[0] if self._note else "", self._picking

    def _render(self, view: Shown, pictures: Pictures) -> Layout:
        hand, note, picking = view
        if picking and hand.turn:
            return as_hand(picker_screen(hand.table_id, hand.turn, picking, pictures))
        return as_hand(hand_screen(hand, pictures, note))

    def _behind(self) -> bool:
        reached = self.has_token and not self._live.table.channel_lost
        return reached and (self._moving or super()._behind())

    async def _send(self) -> Layout | None:
        moving, self._moving = self._moving, False
        handle, layout = self.handle, self.layout()
        if not handle or (moving and await self._move_down(handle, layout)):
            return layout
        try:
            await handle.edit(layout)
        except discord.NotFound as error:
            if error.code == Code.UNKNOWN_MESSAGE and handle is self.handle:
                self.handle = None
            raise
        return layout

    async def _move_down(self, old: MessageHandle, layout: Layout) -> bool:
        try:
            new = await old.token.post(layout, private=True)
        except FAILED as error:
            self._channel.note("move a hand down", error)
            return False
        self._channel.claim([new.message_id])
        if self.handle is old:
            self._retire()
            self.handle = new
        else:  # its holder has pressed the old one meanwhile
            self._tasks.start(retire(new))
        return True

    def _retire(self) -> None:
        if self.handle:
            self._tasks.start(retire(self.handle))


async def retire(private: MessageHandle) -> None:
    # It has often been dismissed already.
    if private.token.alive:
        with suppress(*FAILED):
            await private.delete()
