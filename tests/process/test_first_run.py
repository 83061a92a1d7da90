"""From no settings at all to a match, with a token pasted at a terminal."""

import asyncio
import os
import signal
import stat
import sys
from contextlib import suppress

import pytest

from tests.loopback.audit import audit
from tests.loopback.friends import Friends
from tests.loopback.process import LAUNCH, Process, until
from tests.loopback.server import TOKEN, Refusal

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs a pseudo-terminal")


class AtATerminal(Process):
    """Its log is all that the terminal shows, which includes any echo of what is typed."""

    async def spawn(self, *arguments):
        self._keyboard, terminal = os.openpty()
        self._pastes = 0

        def take_terminal():
            os.login_tty(terminal)
            signal.signal(signal.SIGINT, signal.SIG_DFL)  # a background job inherits "ignore"

        self.child = await asyncio.create_subprocess_exec(
            *LAUNCH,
            self.program,
            *arguments,
            cwd=self.folder,
            env=self.environment(),
            preexec_fn=take_terminal,
        )
        os.close(terminal)
        self._reading = asyncio.create_task(asyncio.to_thread(self._watch))

    def _watch(self):
        with suppress(OSError):  # which is how a terminal ends
            while shown := os.read(self._keyboard, 4096):
                self._heard(shown.decode())
        os.close(self._keyboard)

    async def type(self, keys):
        self._pastes += 1
        await until(lambda: self.log.count("Paste it here") == self._pastes or not self.running)
        os.write(self._keyboard, keys.encode())


@pytest.fixture
async def first_run(launch):
    process = launch(AtATerminal, DISCORD_TOKEN="")
    await process.spawn("run")
    return process


async def test_a_pasted_token_leads_to_a_match_and_is_not_asked_for_again(
    discord, first_run, launch, tmp_path
):
    await first_run.type(f' "{TOKEN}" \n')
    await until(lambda: discord.gateway.sessions or not first_run.running)
    await (friends := Friends(discord, 0, target=0)).play_out()
    audit(first_run, [friends])
    assert await first_run.stop() == 0
    assert "discord.com/developers/applications" in first_run.log
    assert "Invite the bot: https://" in first_run.log
    assert TOKEN not in first_run.log
    assert (tmp_path / ".env").read_text() == f"DISCORD_TOKEN={TOKEN}\n"
    assert stat.S_IMODE((tmp_path / ".env").stat().st_mode) == 0o600

    again = await launch(AtATerminal, DISCORD_TOKEN="").start()
    assert "Paste" not in again.log


async def test_only_a_token_that_discord_accepts_is_saved(discord, first_run, tmp_path):
    async def down(call, carry_out):
        raise Refusal(503)

    await first_run.type("wrong-secret\n")
    await first_run.type("two secret words\n")
    discord.fault = down
    await first_run.type(f"{TOKEN}\n")
    await first_run.type("\x03")
    assert await first_run.wait() == 1
    for cause in ("Discord rejected that", "holds a space", "Cannot reach Discord", "Aborted"):
        assert cause in first_run.log
    assert not list(tmp_path.iterdir())


async def test_a_token_that_cannot_be_saved_serves_this_run(discord, first_run, tmp_path):
    (tmp_path / ".env").mkdir()
    await first_run.type(f"{TOKEN}\n")
    await until(lambda: discord.gateway.sessions or not first_run.running)
    assert discord.gateway.sessions
    assert "for this run only" in first_run.log


async def test_with_no_terminal_one_line_says_what_to_do(launch):
    process = launch(DISCORD_TOKEN="")
    assert await process.run("run") == 1
    [line] = process.log.splitlines()
    assert "DISCORD_TOKEN is not set" in line
    assert ".env.example" not in line
