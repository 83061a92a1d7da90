"""Graphs as real uploads."""

from tests.loopback.channels import INVITED
from tests.loopback.friends import FIRST_CHANNEL, HeldFriends
from tests.loopback.server import Refusal

PNG = b"\x89PNG"


async def test_a_graph_is_uploaded_and_a_refused_one_leaves_its_page_whole(discord, held):
    discord.add_channel(FIRST_CHANNEL, 1 << 23, permissions=INVITED)
    friends = HeldFriends(held, 0, hands=2)
    await friends.play_out()
    person = friends.people[0]
    await friends.command(person, "stats")
    await friends.press(person, friends.private(person)[0], "Share")
    result, shared = friends.public[-2:]
    for message in (result, friends.private(person)[0], shared):
        assert [file[:4] for file in message.files] == [PNG]

    refused = []

    async def refuse_uploads(call, carry_out):
        if call.request.content_type == "multipart/form-data":
            refused.append(call)
            raise Refusal(403, 50013)
        return carry_out()

    discord.fault = refuse_uploads
    await friends.command(person, "stats")
    stats = friends.private(person)[0]
    assert "Won" in stats.words
    assert "match by match" not in stats.words

    discord.add_channel(FIRST_CHANNEL + 1, 1 << 23, permissions=INVITED)
    others = HeldFriends(held, 1, hands=2)
    await others.play_out()
    await held.pass_time(60)
    assert "by hand" not in others.table.words
    assert len(refused) == 2
    assert not held.read("SELECT 1 FROM tables")
