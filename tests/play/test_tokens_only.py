"""Publishing makes no call that its place does not allow."""

from tests.play.scenes import LONG, allow_only_tokens, play


async def test_a_match_is_played_with_no_channel_call_where_only_tokens_work(club, monkeypatch):
    allow_only_tokens(monkeypatch)
    await club.deal(LONG, target=0)
    await club.wait(20)
    assert club.turn_mentions()
    await club.mod.delete(club.channel.history()[0])
    await play(club, "2♥")
    assert len(club.public()) == 1
    await club.play_out()
    assert "wins!" in club.table
    assert [call.path for call in club.calls() if call.path.startswith("/channels")] == []


async def test_a_self_test_leaves_out_what_needs_more_than_tokens(club, monkeypatch):
    allow_only_tokens(monkeypatch)
    await club.press(club.mod, await club.command(club.mod, "settings"), "Self-test")
    while "Yes" in (panel := club.private(club.mod)[-1]).enabled:
        await club.press(club.mod, panel, "Yes")
    assert "Checks passed" in panel
    for step in ("channel", "thread", "Mentioning", "private message", "Replying"):
        assert step not in panel
    assert not club.public() + club.mentions()
    assert [call.path for call in club.calls() if call.path.startswith("/channels")] == []
