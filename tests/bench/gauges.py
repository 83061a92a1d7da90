"""Readings of another process, from Linux's /proc."""

import os
import re
import signal
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.loopback.process import ROOT, Process, until
from tests.loopback.server import serve_discord


@asynccontextmanager
async def bench_process(**settings):
    async with serve_discord() as discord:
        # Not the system's temporary folder, which may be in memory and so commit for free.
        with TemporaryDirectory(dir=ROOT, prefix=".bench-") as folder:
            process = Process(discord, Path(folder), COMPUTER_PAUSE="1", **settings)
            try:
                yield process
            finally:
                await process.kill()
            assert "Traceback" not in process.log, process.log


def cpu_seconds(process):
    fields = Path(f"/proc/{process.child.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def megabytes(process):
    """Resident, with any search processes."""
    pid = process.child.pid
    family = [pid, *Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]
    statuses = (Path(f"/proc/{member}/status").read_text() for member in family)
    return sum(int(re.search(r"VmRSS:\s*(\d+)", status)[1]) for status in statuses) * 1024 / 1e6


def peak_megabytes(process):
    """The most that has been resident at once, without search processes."""
    status = Path(f"/proc/{process.child.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6


async def census(process):
    """Tasks, timers and objects."""
    seen = len(process.log)
    process.child.send_signal(signal.SIGUSR1)
    found = await until(lambda: re.search(r"census (\d+) (\d+) (\d+)", process.log[seen:]))
    return tuple(map(int, found.groups()))


def percentile(seconds, share):
    """In milliseconds."""
    return 1000 * sorted(seconds)[min(len(seconds) - 1, int(share * len(seconds)))]
