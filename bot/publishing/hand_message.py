"""One person's private hand. Only a live token can edit it."""

from contextlib import suppress
from typing import NamedTuple

import discord

from bot.languages import ENGLISH, speaking
from bot.publishing.poster import Poster
from bot.publishing.retry import LoopGroup
from bot.publishing.synced_message import Rendered, SyncedMessage
from bot.screens.hand import hand_screen
from bot.screens.hand_extras import table_ids
from bot.screens.ids import as_hand
from bot.screens.layout import Layout
from bot.screens.pickers import Picking, picker_screen
from bot.screens.pictures import Pictures
from bot.tables.live import LiveTable
from bot.tables.table import Table
from bot.tables.views import HandView, hand_view
from bot.transport.emoji import EmojiUploader
from bot.transport.errors import FAILED, Code
from bot.transport.request import Request
from bot.transport.tokens import MessageHandle


class HandPage(NamedTuple):
    hand: HandView
    note: str  # shown above the hand
    picking: Picking | None  # shown in place of the hand
    cards_in_words: bool


class HandContent:
    """What a hand's message shows: the hand, and any note or picker from the last press."""

    def __init__(self, live: LiveTable, user_id: int) -> None:
        self.language = ENGLISH
        self._cards_in_words = False
        self._live = live
        self._user_id = user_id
        self._page: HandPage | None = None
        self._page_made_from: Table | None = None

    def start_page(self, request: Request, note: str = "", picking: Picking | None = None) -> None:
        """Set what the answer to a press is to show."""
        self.language = request.language
        self._cards_in_words = request.cards_in_words
        self._set_page(self.view().hand, note, picking)

    def view(self) -> HandPage:
        """Return the page. A note lasts until the hand under it changes."""
        table, page = self._live.table, self._page
        if page and table is self._page_made_from:
            return page
        hand = hand_view(table, self._live.view, self._user_id)
        self._page_made_from = table
        if not page:
            return self._set_page(hand, "", None)
        if page.note and hand == page.hand:
            return self._set_page(hand, page.note, page.picking)
        return self._set_page(hand, "", page.picking)

    def render(self, view: HandPage, pictures: Pictures) -> Layout:
        hand, note, picking, cards_in_words = view
        with speaking(self.language, cards_in_words=cards_in_words):
            if picking and hand.turn:
                return as_hand(
                    picker_screen(table_ids(hand.table_id), hand.turn, picking, pictures)
                )
            return as_hand(hand_screen(hand, pictures, note))

    def _set_page(self, hand: HandView, note: str, picking: Picking | None) -> HandPage:
        """Replace the page, leaving out a picker for a move that can no longer be made."""
        if picking and not (hand.turn and picking.fits(hand.turn)):
            picking = None
        self._page = HandPage(hand, note, picking, self._cards_in_words)
        return self._page


class HandMessage(SyncedMessage):
    action = "update a hand"

    def __init__(
        self, live: LiveTable, user_id: int, poster: Poster, emoji: EmojiUploader, loops: LoopGroup
    ) -> None:
        self._live = live
        self._poster = poster
        self._content = HandContent(live, user_id)
        super().__init__(self._content, emoji, loops)

    @property
    def reachable(self) -> bool:
        """Whether the bot can show its holder a change, as far as it knows."""
        if self._writes_under_way:
            return True
        return self.has_token and not self.loop.has_given_up

    def follow_chat(self) -> None:
        """Have the next refresh send the hand again below the chat, if chat has buried it."""
        handle = self.handle
        if handle and handle.token.can_post:
            self.should_repost = self._poster.chat.has_buried(handle.message_id)

    async def open(self, request: Request) -> None:
        """Answer a request with the hand as a new message, and delete the old one."""

        async def send(layout: Layout) -> None:
            self._replace_with(await request.reply(layout))

        self._content.start_page(request)
        self.should_repost = False
        await self._answer_with(send)

    async def answer_press(
        self, request: Request, note: str = "", picking: Picking | None = None
    ) -> None:
        """Answer a press by updating the hand that was pressed.

        That copy is the one that its holder can see, so later edits go to it too.
        """

        async def send(layout: Layout) -> None:
            handle = await request.show(layout)
            if request.on_private and handle.message_id != request.message_id:
                self._replace_with(handle)  # the table took the answer, and the hand followed it
            else:
                self._edit_through(handle)

        self._content.start_page(request, note, picking)
        await self._answer_with(send)

    def _replace_with(self, handle: MessageHandle) -> None:
        """Take a new message for the hand, and delete the old one.

        The old one is looked up only now, since a double tap may have opened another.
        """
        if self.handle:
            self._tasks.start(delete_private(self.handle))
        self._edit_through(handle)

    def _can_send(self) -> bool:
        return self.has_token and not self._live.table.channel_lost

    async def _send(self) -> Rendered | None:
        handle, should_repost = self.handle, self.should_repost
        self.should_repost = False
        if not handle:
            return None
        rendered = self.current()
        if should_repost:
            try:
                await self._repost(handle, rendered.layout)
                return rendered
            except FAILED as error:
                self._poster.log_failure("repost a hand", error)
        try:
            await handle.edit(rendered.layout)
        except discord.NotFound as error:
            dismissed = error.code == Code.UNKNOWN_MESSAGE
            if dismissed and handle is self.handle:
                self.handle = None
            raise
        return rendered

    async def _repost(self, old: MessageHandle, layout: Layout) -> None:
        new = await old.token.post(layout, private=True)
        self._poster.chat.note_own_messages([new.message_id])
        if self.handle is old:
            self.handle = new
            self._tasks.start(delete_private(old))
        else:
            # Its holder has pressed the old copy meanwhile, so that is the one to keep.
            self._tasks.start(delete_private(new))


async def delete_private(handle: MessageHandle) -> None:
    """Delete a private message. A failure is ignored, as its reader has often dismissed it."""
    if handle.token.alive:
        with suppress(*FAILED):
            await handle.delete()
