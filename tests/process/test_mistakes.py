"""What an operator's mistake looks like from outside the process."""

import asyncio
import shutil
import ssl
import subprocess

import pytest

from tests.loopback.channels import INVITED


async def test_every_command_names_a_missing_folder_and_makes_nothing(launch, tmp_path):
    async def refused(*command):
        process = launch(DATABASE_PATH="data/games.db")
        assert await process.run(*command) == 1
        lines = process.log.splitlines()
        fine = (": ok", "To play in DMs", "Backups: daily")
        [line] = [line for line in lines if not any(words in line for words in fine)]
        assert "There is no folder" in line

    await asyncio.gather(
        refused("run"), refused("check"), refused("backup", "copy.db"), refused("rebuild-ratings")
    )
    assert not list(tmp_path.iterdir())


async def test_check_warns_of_an_install_link_with_no_bot_on_a_cp1252_console(discord, launch):
    async def portal_defaults(call, carry_out):
        install = {"oauth2_install_params": {"scopes": scopes, "permissions": "0"}}
        return {**carry_out(), "username": "Eights ♠", "integration_types_config": {"0": install}}

    discord.fault = portal_defaults
    scopes = ["applications.commands"]
    check = launch(PYTHONIOENCODING="cp1252")
    assert await check.run("check") == 0
    assert "Eights \\u2660" in check.log
    [warning] = [line for line in check.log.splitlines() if "Add App" in line]
    assert f"scope=bot+applications.commands&permissions={INVITED}" in warning

    scopes.append("bot")
    check = launch()
    assert await check.run("check") == 0
    assert "Add App" not in check.log


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
async def test_an_untrusted_certificate_says_what_to_do(launch, tmp_path):
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=x -keyout key -out certificate"
    await asyncio.to_thread(subprocess.check_call, make.split(), cwd=tmp_path)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(tmp_path / "certificate", tmp_path / "key")
    async with await asyncio.start_server(lambda *_: None, "127.0.0.1", ssl=tls) as server:
        process = launch(LOOPBACK_REST=f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}")
        assert await process.run("run") == 1
    [line] = process.log.splitlines()
    assert "Install Certificates.command" in line
