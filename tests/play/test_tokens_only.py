"""Publishing makes no call that its place does not allow."""

from bot.transport.places import Place
from tests.play.scenes import LONG, play


async def test_a_match_is_played_with_no_channel_call_where_only_tokens_work(club, monkeypatch):
    tokens_only = Place(channel_calls=False, threads=False)
    monkeypatch.setattr("bot.transport.channels.place_of", lambda channel: tokens_only)
    await club.deal(LONG, target=0)
    await club.wait(20)
    assert club.turn_mentions()
    await club.mod.delete(club.channel.history()[0])
    await play(club, "2♥")
    assert len(club.public()) == 1
    await club.play_out()
    assert "wins!" in club.table
    assert [call.path for call in club.calls() if call.path.startswith("/channels")] == []
