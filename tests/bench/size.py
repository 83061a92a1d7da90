"""The disk that an install takes, in a fresh virtual environment without pip."""

import asyncio
import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.loopback.process import ROOT


def megabytes_on_disk(folder):
    return sum(path.lstat().st_blocks for path in folder.rglob("*")) * 512 / 1e6


async def run():
    with TemporaryDirectory() as name:
        folder = Path(name)
        venv.create(folder, symlinks=True)
        pip = sys.executable, "-m", "pip", "--python", folder / "bin" / "python"
        installing = await asyncio.create_subprocess_exec(*pip, "install", "--quiet", ROOT)
        assert await installing.wait() == 0
        print(f"Installed: {megabytes_on_disk(folder):.0f} MB")
