"""Rematch and Challenge on the loopback Discord, in a server and where only a user install is."""

import pytest

from tests.loopback.channels import DM
from tests.loopback.chats import GUILD, chat
from tests.loopback.friends import FIRST_CHANNEL, HeldFriends

PLACES = {
    "server": lambda held: HeldFriends(held, 0, 3, target=0),
    "group DM": chat,
    "server without the bot": lambda held: chat(held, guild_id=GUILD),
}
everywhere = pytest.mark.parametrize("place", PLACES)

HOUR = 3600


async def challenge(friends, person, rival, *, bot=False, permissions=None):
    """With `permissions`, the rival is a member of the server and has those in the channel."""
    user = {"id": str(rival), "username": f"P{rival}", "discriminator": "0", "avatar": None}
    resolved = {"users": {str(rival): user | {"bot": bot}}}
    if permissions is not None:
        member = {"roles": [], "flags": 0, "permissions": str(permissions)}
        resolved["members"] = {str(rival): member}
    data = {"name": "Challenge", "type": 2, "target_id": str(rival), "resolved": resolved}
    return await friends.ask(person, data)


@everywhere
@pytest.mark.parametrize("on_hands", [False, True])
async def test_three_go_from_a_result_to_the_next_deal_with_one_tap_each(held, place, on_hands):
    friends = PLACES[place](held)
    await friends.play_out()
    result, presses = friends.table, len(friends.presses)
    for person in reversed(friends.people):
        assert not friends.on_turn
        await friends.press(person, friends.hand(person) if on_hands else result, "Rematch")
    assert len(friends.presses) - presses == 3
    assert friends.next_press(friends.on_turn)
    assert not [p for p in friends.people if "will appear here" in friends.hand(p).words]
    await friends.play_out()
    assert "Tonight: " in friends.table.words


async def test_a_table_that_ended_while_asleep_offers_a_rematch_whoever_wakes_it(held):
    friends = chat(held, size=2, target=500)
    await friends.deal()
    while len({one.user_id for one in friends.presses[3:]}) < 2 or len(friends.made) < 6:
        await friends.move()
    for _ in range(5):
        await held.pass_time(90)
        await friends.command(friends.people[0], "table")
    await held.pass_time(25 * HOUR)
    table = friends.table
    assert "Rematch" not in table.enabled
    await friends.press(77, table, next(iter(table.enabled)))
    for person in friends.people:
        await friends.press(person, friends.messages[table.id], "Rematch")
    assert friends.on_turn


@everywhere
async def test_a_challenge_is_dealt_when_it_is_accepted(held, place):
    friends = PLACES[place](held)
    ann, bob, _ = friends.people
    await challenge(friends, ann, bob, permissions=None if place == "group DM" else 1 << 10)
    assert f"<@{bob}>: P{ann} challenges you" in friends.mentions[-1].content
    await friends.press(bob, friends.table, "Join")
    assert friends.next_press(friends.on_turn)
    await challenge(friends, ann, bob, permissions=None if place == "group DM" else 1 << 10)
    assert "already has" in friends.private(ann)[0].words


async def test_a_bot_or_someone_who_cannot_see_the_channel_is_not_challenged(discord, held):
    friends = PLACES["server"](held)
    ann, bob, _ = friends.people
    assert "Bots can't" in (await challenge(friends, ann, bob, bot=True)).words
    assert "can't see" in (await challenge(friends, ann, bob)).words
    assert "can't see" in (await challenge(friends, ann, bob, permissions=0)).words
    discord.add_channel(FIRST_CHANNEL + 1, 0, type=DM)
    assert "can't see" in (await challenge(HeldFriends(held, 1), ann, bob)).words
    assert not held.read("SELECT 1 FROM tables")
