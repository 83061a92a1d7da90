"""`Self-test` finds each broken thing, and only that, and leaves nothing behind."""

import re
from importlib.metadata import version

from cogs.selftest.run import PATIENCE_SECONDS
from cogs.selftest.steps import STEPS
from tests import reading
from tests.loopback.channels import (
    ATTACH_FILES,
    CREATE_THREADS,
    INVITED,
    MANAGE_THREADS,
    PUBLIC_THREAD,
    SEND,
    SEND_IN_THREADS,
)
from tests.loopback.friends import FIRST_CHANNEL, HeldFriends
from tests.loopback.messages import EPHEMERAL
from tests.loopback.server import Refusal

GUILD = 1 << 23
IN_THREADS = {"Finding an empty thread", "Posting in a thread"}
AFTER_PICTURES = {"Seeing the pictures", "Editing after a new picture"}
AFTER_POSTING = IN_THREADS | {
    *("Editing in the channel", "Repeating a post safely", "Deleting my messages"),
    *("Mentioning a player", "Opening a thread", "Reading a notification", "Noticing chat"),
    "Knowing my permissions",
}


class Manager(HeldFriends):
    def __init__(self, held, number, permissions=INVITED | MANAGE_THREADS, **place):
        held.discord.add_channel(FIRST_CHANNEL + number, GUILD, permissions=permissions, **place)
        super().__init__(held, number)
        self.id = number + 1
        self.channel = self.discord.channels[self.channel_id]
        self.discord.managers.add(self.id)

    @property
    def panel(self):
        return self.private(self.id)[0]

    @property
    def leftovers(self):
        public = [message for message in self.messages.values() if not message.viewer]
        return [*public, *self.discord.threads(self.channel_id), *self.discord.thread_notices]

    @property
    def failed(self):
        return set(re.findall("❌ (.*)", self.panel.words))

    @property
    def not_tried(self):
        found = re.search("Not tried: (.*)", self.panel.words)
        return set(found[1].split(" · ")) if found else set()

    async def begin(self):
        await self.command(self.id, "settings")
        await self.press(self.id, self.panel, "Self-test")
        await self.held.pass_time(4.5)

    async def answer(self, no_to="no question"):
        while "Yes" in self.panel.enabled:
            await self.press(self.id, self.panel, "No" if no_to in self.panel.words else "Yes")
            await self.held.pass_time(0.1)

    async def run(self):
        await self.begin()
        await self.answer()


def refusing(method, path, when=lambda body: True, refusal=(400, 50035)):
    async def fault(call, carry_out):
        if call.method == method and re.search(path, call.path) and when(call.body):
            raise Refusal(*refusal)
        return carry_out()

    return fault


def fetching_pictures_late():
    """Once Discord has fetched a new picture, it puts back the message that had it."""
    late = []

    async def fault(call, carry_out):
        if call.method == "PATCH" and ".png?" in str(call.body):
            late.append(carry_out)
        elif call.method == "GET" and late:
            late.pop()()
        return carry_out()

    return fault


def is_private(body):
    return body["flags"] & EPHEMERAL


async def test_all_is_well_and_nothing_is_left_or_recorded(discord, held):
    manager = Manager(held, 0)
    await manager.run()
    assert "Everything works" in manager.panel.words
    assert f"{len(STEPS)} of {len(STEPS)}" in manager.panel.words
    await held.pass_time(PATIENCE_SECONDS + 1)
    assert not manager.leftovers
    assert len(manager.private(manager.id)) == 2  # the settings and the report
    assert not held.read("SELECT id FROM tables UNION SELECT id FROM matches")

    [logged] = re.findall(r"Self-test of .*\n(?:  .*\n)+", held.log)
    assert version("crazy-eights-bot") in logged
    assert logged.count("\n  ok ") == len(STEPS)
    assert not re.search(rf"P{manager.id}\b|Friends|{manager.channel_id}|{GUILD}", logged)


async def test_each_broken_thing_fails_its_own_row_and_no_other(discord, held):
    async def forget_nonces(call, carry_out):
        discord.nonces.clear()
        return carry_out()

    async def disown_threads(call, carry_out):
        asks_for_a_channel = call.method == "GET" and call.kind == "channels"
        if asks_for_a_channel and discord.channels[int(call.path.split("/")[2])].is_thread:
            raise Refusal(404, 10003)
        return carry_out()

    async def die_with_the_first_message(call, carry_out):
        if call.kind == "webhooks":
            one = discord.interactions[call.path.split("/")[3]]
            if one.original not in discord.messages[one.channel_id]:
                raise Refusal(404, 10015)
        return carry_out()

    async def hide_last_messages(call, carry_out):
        answer = carry_out()
        for channel in discord.channels.values():
            channel.last_message_id = None
        return answer

    # Each row, with a fault or a missing permission that breaks it, and the rows that need it.
    breaks = [
        ("Posting in the channel", SEND, AFTER_POSTING),
        ("Posting in the channel", refusing("POST", "/channels/.*/messages"), AFTER_POSTING),
        ("Editing in the channel", refusing("PATCH", "/channels/.*/messages"), set()),
        ("Repeating a post safely", forget_nonces, set()),
        (
            "Mentioning a player",
            refusing("POST", "", lambda body: "content" in body),
            {"Reading a notification"},
        ),
        ("Opening a thread", CREATE_THREADS, IN_THREADS),
        ("Finding an empty thread", disown_threads, set()),
        ("Posting in a thread", SEND_IN_THREADS, set()),
        (
            "Updating a private message",
            refusing("PATCH", "/webhooks"),
            {"Card pictures", "Attaching a graph", *AFTER_PICTURES},
        ),
        (
            "Card pictures",
            refusing("PATCH", "", lambda body: "<:c8" in str(body), (400, 10014)),
            AFTER_PICTURES,
        ),
        ("Editing after a new picture", fetching_pictures_late(), set()),
        ("Attaching a graph", ATTACH_FILES, set()),
        ("Attaching a graph", refusing("PATCH", "", lambda body: "files" in body), set()),
        ("Replying in public", refusing("POST", "/webhooks", lambda b: not is_private(b)), set()),
        (
            "Moving a private message",
            refusing("POST", "/webhooks", is_private),
            {"Moving a private message twice"},
        ),
        ("Moving a private message twice", die_with_the_first_message, set()),
        ("Noticing chat", hide_last_messages, set()),
        ("Deleting my messages", refusing("DELETE", "/channels/.*/messages"), set()),
    ]
    for number, (row, cause, dependent) in enumerate(breaks):
        manager = Manager(held, number)
        discord.fault = None
        if callable(cause):
            discord.fault = cause
        else:
            manager.channel.permissions ^= cause
        await manager.begin()
        if "Refresh" in manager.panel.enabled:
            await manager.press(manager.id, manager.panel, "Refresh")
        await manager.answer()
        assert (manager.failed, manager.not_tried) == ({row}, dependent), manager.panel.words
        assert f"FAILED    {row}: " in held.log.rpartition("Self-test of")[2]
        assert bool(manager.leftovers) == (row == "Deleting my messages")


async def test_a_server_without_the_bot_user_is_given_the_invite_link(discord, held):
    discord.without_bot.add(GUILD)
    manager = Manager(held, 0, INVITED ^ ATTACH_FILES)
    await manager.run()
    assert manager.not_tried == AFTER_POSTING
    assert "this invite link" in manager.panel.words


async def test_a_server_that_does_not_list_the_bot_as_a_member_fails_that_row(discord, held):
    discord.gateway.members = []
    manager = Manager(held, 0)
    await manager.run()
    assert (manager.failed, manager.not_tried) == ({"Knowing my permissions"}, set())


async def test_each_no_fails_its_own_row(held):
    rows = {
        "four cards": "Seeing the pictures",
        "suit symbols": "Reading black suits",
        "each menu": "Clearing a menu",
        "notification": "Reading a notification",
    }
    for number, (question, row) in enumerate(rows.items()):
        manager = Manager(held, number)
        await manager.begin()
        await manager.answer(no_to=question)
        assert (manager.failed, manager.not_tried) == ({row}, set())


async def test_the_advice_fits_the_cause_and_the_place(discord, held):
    manager = Manager(held, 0, INVITED ^ ATTACH_FILES)
    await manager.run()
    assert "Allow me Attach Files" in manager.panel.words
    [thread] = manager.leftovers
    assert thread.archived
    assert not discord.messages[thread.id]
    assert "test thread is still there" in manager.panel.words

    for refusal, advice in {(400, 160006): "active threads", (503,): "had trouble"}.items():
        discord.fault = refusing("POST", "/threads", refusal=refusal)
        await manager.run()
        assert advice in manager.panel.words

    inside = Manager(held, 1, INVITED ^ ATTACH_FILES, type=PUBLIC_THREAD, parent_id=FIRST_CHANNEL)
    await inside.run()
    assert (inside.failed, inside.not_tried) == ({"Attaching a graph"}, set())


async def test_one_runs_at_a_time_and_ends_when_the_manager_walks_away(discord, held):
    manager = Manager(held, 0, INVITED ^ ATTACH_FILES | MANAGE_THREADS)

    async def answer_until_mentioned():
        while "notification" not in manager.panel.words:
            await manager.press(manager.id, manager.panel, "Yes")
        await held.pass_time(11)
        assert f"<@{manager.id}>" in manager.mentions[0].content

    await manager.begin()
    assert not manager.leftovers
    panel, settings = manager.private(manager.id)
    second = await manager.press(manager.id, settings, "Self-test")
    assert "already running" in second.words
    del manager.messages[second.original]
    assert "Manage Server" in (await manager.press(99, settings, "Self-test")).words
    assert "is over" in (await manager.press(99, panel, "No")).words

    double_tap = {"custom_id": panel.enabled["Yes"], "component_type": 2}
    for _ in range(2):
        await manager.ask(manager.id, double_tap, panel)
    assert "Question 2 of 4" in panel.words
    await manager.press(manager.id, panel, "Yes")
    for kind, value in ((3, "HEARTS"), (5, "7")):
        [menu] = [part for part in reading.parts(panel.components) if part["type"] == kind]
        pick = {"custom_id": menu["custom_id"], "component_type": kind, "values": [value]}
        assert "Question 3 of 4" in (await manager.ask(manager.id, pick, panel)).words
        assert menu not in reading.parts(panel.components)

    await answer_until_mentioned()
    await held.pass_time(PATIENCE_SECONDS)
    assert not manager.leftovers
    assert manager.not_tried == {"Reading a notification", "Noticing chat"}

    await manager.begin()
    await answer_until_mentioned()
    await held.stop()
    assert not manager.leftovers


async def test_a_table_in_the_channel_stays_as_it_is(held):
    manager = Manager(held, 0, INVITED ^ ATTACH_FILES | MANAGE_THREADS)
    manager.options = {"turn-time": 3600}
    await manager.deal()
    await manager.move()
    await held.pass_time(61)
    before = [manager.table.id, *(manager.hand(person).id for person in manager.people)]
    await manager.run()
    for _ in range(4):
        await manager.move()
    assert [manager.table.id, *(manager.hand(person).id for person in manager.people)] == before
