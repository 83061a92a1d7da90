"""The publisher of one table: its public message, its hands and its mentions."""

from functools import partial
from secrets import token_hex

from bot.languages import speaking
from bot.publishing.announcements import (
    CAUSED_BY_HOST,
    Announcement,
    Invitations,
    Wording,
    announcements,
)
from bot.publishing.context import PublishingContext
from bot.publishing.figures import ScoreGraph
from bot.publishing.hand_message import HandMessage, delete_private
from bot.publishing.poster import Poster
from bot.publishing.public_message import PublicMessage
from bot.publishing.retry import LoopGroup
from bot.publishing.single_mention import SingleMention
from bot.publishing.table_message import SavedPosts, TableContent, TableToken
from bot.publishing.turn_mention import TurnMention, person_on_turn
from bot.screens import mentions
from bot.screens.layout import Mention
from bot.store.posts import Posts
from bot.tables.live import LiveTable
from bot.tables.table import Table
from bot.transport.places import TOKENS_ONLY
from bot.transport.request import Request
from bot.transport.tokens import MessageHandle


class Publisher:
    def __init__(self, live: LiveTable, saved: Posts, context: PublishingContext) -> None:
        table = live.table
        owner = f"Table {table.id}"
        posts = SavedPosts(table.id, saved, context)
        self.live = live
        channel = context.find_channel(table.channel_id)
        if not table.policy.always_reachable:
            # The policy is saved with the table, so a restart knows this without asking Discord.
            channel = channel._replace(place=TOKENS_ONLY)
        self.poster = Poster(owner, channel)
        self.loops = LoopGroup(owner, context.tasks, self._on_loop_stopped)
        self.panels: dict[int, MessageHandle] = {}  # the host's options, by message id
        self._context = context
        self._content = TableContent(live, self.poster, posts)
        self._hands: dict[int, HandMessage] = {}
        self.table = PublicMessage(
            self._content, saved.message_id, self.poster, context.emoji, self.loops
        )
        self._token: TableToken | None = None
        if not channel.place.channel_calls:
            self._token = TableToken(self.table, self._content, self.loops)
        self._turn_mention = TurnMention(
            live, self.table, self.poster, posts, self.loops, self.can_reach
        )
        self._invitations = Invitations(live, self.poster, posts, self.loops)
        self.loops.add(ScoreGraph(live, self.table, self.poster))
        if saved.mention_id:
            self.poster.chat.note_own_messages([saved.mention_id])
        # Nobody opened a table that has no host, so its players have to be told where it is.
        if not table.policy.hosted and not saved.message_id and not table.channel_lost:
            self.announce((mentions.dealt, table.present))
        if table.policy.needs_result:
            self.poster.shut_out.add(self._on_shut_out)

    @property
    def over(self) -> bool:
        return self.live.table.ending is not None

    def hand(self, user_id: int) -> HandMessage:
        if user_id not in self._hands:
            self._hands[user_id] = HandMessage(
                self.live, user_id, self.poster, self._context.emoji, self.loops
            )
        return self._hands[user_id]

    def can_reach(self, user_id: int) -> bool:
        """Whether this person has a hand open that the bot can still edit."""
        return user_id in self._hands and self._hands[user_id].reachable

    def attend(self, request: Request) -> None:
        """Take note of a request about this table, which may be the only way to show the table."""
        if self._token:
            self._token.renew_with(request)

    def announce(self, *announcements: Announcement) -> None:
        """Have the next refresh post these mentions, as far as the host's limit allows."""
        for wording, user_ids in announcements:
            self._announce(wording, user_ids, self.live.table.host_id)

    def note_change(self, before: Table) -> None:
        """Work out which mentions and reposts a change calls for. The next refresh makes them."""
        table = self.live.table
        for wording, user_ids in announcements(before, table):
            # The host is taken from before the change, which may have been the host leaving.
            self._announce(wording, user_ids, before.host_id)
        if _is_back_in_its_channel(before, table):
            self.loops.forget_failures()
            self.announce((mentions.dealt, table.present))
        if before.thread_locked and not table.thread_locked:
            self.loops.forget_failures()
        self._content.follow_chat(self.table, new_result=_has_new_result(before, table))
        if table.turn_number != before.turn_number:
            user_id = person_on_turn(table)
            if user_id in self._hands:
                self._hands[user_id].follow_chat()

    def refresh(self) -> None:
        """Start to send whatever is out of date."""
        if self._token:
            self._token.watch()
        self.loops.refresh()
        table = self.live.table
        if table.match or table.ending:
            while self.panels:
                _, panel = self.panels.popitem()
                self._context.tasks.start(delete_private(panel))
        self._context.lifecycle.let_go_if_finished(self)

    def _on_shut_out(self) -> None:
        """Give up the channel, which stops the clock, as players cannot be told of their turns."""
        if not self.over:
            self._context.tasks.start(self._content.on_channel_gone())

    def _on_loop_stopped(self) -> None:
        if self.over:
            # Everything is refreshed first, as the table may have closed only a moment ago.
            self.refresh()
        else:
            # A hand may have turned out to be unreachable, which makes a mention due at once.
            self._turn_mention.loop.refresh()

    def _announce(self, wording: Wording, user_ids: list[int], host_id: int) -> None:
        # A tournament's table has no host, and so no limit.
        if self.live.table.policy.hosted and wording in CAUSED_BY_HOST:
            user_ids = self._context.mention_limit.allow(host_id, user_ids)
        if user_ids:
            compose = partial(self._compose, wording, user_ids)
            mention = SingleMention(compose, token_hex(8), self.poster)
            self.loops.add(mention)
            if wording is mentions.invited:
                mention.posted.add(self._invitations.add)

    def _compose(self, wording: Wording, user_ids: list[int]) -> Mention | None:
        if not self.table.is_in_channel():
            return None
        with speaking(self.live.table.language):
            return wording(self.live.view, user_ids)


def _is_back_in_its_channel(before: Table, table: Table) -> bool:
    """Whether this change let the table go on in the channel that it had given up."""
    return before.channel_lost and not table.channel_lost and table.channel_id == before.channel_id


def _has_new_result(before: Table, table: Table) -> bool:
    """Whether this change ended a hand or closed the table."""
    if table.ending and not before.ending:
        return True
    if not table.match or table.turn_number == before.turn_number:
        return False
    return table.match.hand.outcome is not None
