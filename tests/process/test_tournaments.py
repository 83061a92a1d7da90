"""Whole tournaments, in threads."""

from collections import Counter

import pytest

from tests.loopback.audit import audit
from tests.loopback.channels import CREATE_THREADS, INVITED
from tests.loopback.server import Refusal
from tests.loopback.tournament import Field

SHORT = {"rules": "Draw One", "hands": 1}


async def test_fourteen_people_get_one_champion_through_kills(discord, held):
    field, seen = Field(held, 0, 14, **SHORT), Counter()
    # Each kill falls after Discord has acted, and before the bot hears that it has.
    aims = {("thread", 2), ("table", 3), ("answer", 40), ("result", 2), ("thread", 7)}

    def kind_of(call, answer):
        if call.path.endswith("/threads"):
            return "thread"
        if call.path.endswith("/messages") and "▶️" in str(answer):
            return "table"
        if call.kind == "interactions":
            return "result" if ":review:" in str(answer) else "answer"
        return None

    async def kill_on_cue(call, carry_out):
        kind = kind_of(call, answer := carry_out())
        seen[kind] += 1
        if (kind, seen[kind]) in aims:
            aims.remove((kind, seen[kind]))
            await held.kill()
        return answer

    await field.sign_up()
    discord.fault = kill_on_cue
    await field.start()
    while not field.over:
        if not held.running:
            await held.start()
        await field.step()

    assert not aims
    assert [len(heat.people) for heat in field.heats] == [3, 3, 4, 4, 4, 4, 4]
    assert [len(heat.public) for heat in field.heats] == [1] * 7
    audit(held, field.heats)
    assert held.read("SELECT count(*), sum(absent), sum(rated) FROM results") == [(26, 0, 26)]
    assert held.read("SELECT sum(matches) FROM standings WHERE period = 'season'") == [(26,)]
    [(champion,)] = held.read("SELECT user_id FROM titles")
    assert f"P{champion} wins" in field.heats[-1].table.words
    assert [mention.content for mention in field.mentions] == [f"👑 <@{champion}> is the champion!"]


async def test_kills_while_the_bracket_moves_leave_one_and_mention_the_champion(discord, held):
    field = Field(held, 0, 4, **SHORT)
    # A call's method, its words, and whether Discord acts on it before the kill.
    aims = [("POST", "Final", True), ("DELETE", "", False), ("POST", "took part", False)]
    aims += [("POST", "<@", False), ("POST", "<@", True)]

    async def kill_on_cue(call, carry_out):
        if aims and call.path.startswith(f"/channels/{field.channel_id}/messages"):
            method, words, acts = aims[0]
            if call.method == method and words in await call.request.text():
                del aims[0]
                if acts:
                    carry_out()
                await held.kill()
                raise Refusal(500)
        return carry_out()

    async def revive():
        await held.pass_time(1)
        while not held.running:
            await held.start()
            await held.pass_time(1)
        assert len(field.public) == 1

    await field.sign_up()
    discord.fault = kill_on_cue
    await field.start()
    await revive()
    [final] = field.heats
    while "played" not in final.table.words:
        await final.step()
    for person in field.people[1:]:
        await field.press(person, field.table, "Leave")
        question = field.messages[field.presses[-1].original]
        await field.press(person, question, "Leave for good")
    await revive()
    assert not aims
    assert field.over
    assert [m.content for m in field.mentions] == [f"👑 <@{field.people[0]}> is the champion!"]


async def test_opening_sixteen_threads_stays_under_the_global_limit(discord, held):
    field, made = Field(held, 0, 64), []
    await field.sign_up()
    discord.calls.clear()
    await field.start()
    for _ in range(50):
        made.append(sum(call.as_bot for call in discord.calls))
        await held.pass_time(0.1)
    assert sum(bool(heat.table and heat.mentions) for heat in field.heats) == 16
    assert max(later - earlier for earlier, later in zip([0, *made], made[10:], strict=False)) < 50


async def test_threads_come_after_a_refusal_or_a_deletion_and_are_never_shared(discord, held):
    field = Field(held, 0, 4, **SHORT)
    channel = discord.channels[field.channel_id]
    await field.sign_up()
    channel.permissions ^= CREATE_THREADS
    await field.start()
    assert not field.threads
    channel.permissions ^= CREATE_THREADS
    await held.pass_time(31)

    [first] = field.threads
    await discord.delete_thread(first)
    await held.pass_time(1)
    await field.play_out()
    [second] = field.threads

    await field.sign_up()
    await field.start()
    await held.pass_time(1)
    assert [thread is second for thread in field.threads] == [True, False]


@pytest.mark.parametrize("discord_acts", [True, False])
async def test_a_kill_while_reminding_leaves_one_reminder(discord, held, discord_acts):
    field = Field(held, 0, 4, **{"starts-in": 61})

    async def kill_at_reminder(call, carry_out):
        if call.method != "POST" or "can't make it" not in await call.request.text():
            return carry_out()
        discord.fault = None
        if discord_acts:
            carry_out()
        await held.kill()
        raise Refusal(500)

    await field.sign_up()
    await held.pass_time(50 * 60)
    discord.fault = kill_at_reminder
    await held.pass_time_until(lambda: not held.running, step=10)
    for _ in range(2):
        await held.start()
        await held.pass_time(5)
        [reminder] = field.mentions
        assert all(f"<@{person}>" in reminder.content for person in field.people)
        await held.kill()


@pytest.mark.parametrize("discord_acts", [True, False])
async def test_a_kill_while_making_the_servers_event_leaves_one(discord, held, discord_acts):
    discord.gateway.everyone_may = INVITED
    field = Field(held, 0, 4, **{"starts-in": 61})

    async def kill_at_event(call, carry_out):
        if call.method != "POST" or not call.path.endswith("/scheduled-events"):
            return carry_out()
        discord.fault = None
        if discord_acts:
            carry_out()
        await held.kill()
        raise Refusal(500)

    discord.fault = kill_at_event
    await field.command(field.people[0], "tournament", **field.options)
    await held.pass_time_until(lambda: not held.running, step=1)
    await held.start()
    await held.pass_time(5)
    [event] = discord.scheduled_events.values()
    assert event["entity_metadata"]["location"].endswith(f"/{field.channel_id}/{field.table.id}")

    await field.press(field.people[0], field.table, "Cancel")
    question = field.messages[field.presses[-1].original]
    await field.press(field.people[0], question, "Cancel tournament")
    await held.pass_time(1)
    assert not discord.scheduled_events
