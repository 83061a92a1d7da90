"""Plots graphs in another process, which runs only while there is a call for it.

Matplotlib takes more memory than the idle bot does. A `multiprocessing` pool is no use here,
because it leaves a helper process behind for good.
"""

import asyncio
import logging
import os
import pickle
import subprocess
import sys
from contextlib import suppress

from bot.graphs.graph import Graph
from bot.tasks import BackgroundTasks, Timer

log = logging.getLogger(__name__)

COMMAND = (sys.executable, "-P", "-m", "bot.graphs")
IDLE_SECONDS = 30  # Starting takes far longer than plotting, so the process waits for more work.
HUNG_SECONDS = 30  # This allows for the first start, when Matplotlib lists the machine's fonts.
MOST_WAITING = 20

Process = subprocess.Popen[bytes]


class Plotter:
    def __init__(self, tasks: BackgroundTasks) -> None:
        self._tasks = tasks
        self._process: Process | None = None
        self._idle_timer: Timer | None = None
        self._plotting = asyncio.Lock()
        self._waiting = 0

    async def plot(self, graph: Graph) -> bytes | None:
        """Return the graph as a PNG. If that cannot be done, log why and return None."""
        if self._waiting >= MOST_WAITING:
            log.warning("Plotting is busy; leaving a graph out")
            return None
        self._waiting += 1
        try:
            async with self._plotting:
                return await self._plot(graph)
        finally:
            self._waiting -= 1

    def close(self) -> None:
        """Kill the process, if there is one."""
        self._cancel_idle_timer()
        if self._process:
            self._process.kill()
            _wait_for_exit(self._process)
            self._process = None

    async def _plot(self, graph: Graph) -> bytes | None:
        if self._tasks.closing:
            return None
        self._cancel_idle_timer()
        try:
            if not self._process:
                self._process = _start()
            async with asyncio.timeout(HUNG_SECONDS):
                png = await asyncio.to_thread(_exchange, self._process, graph)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            log.warning("Plotting failed (%r); leaving a graph out", error)
            self.close()
            return None
        self._idle_timer = self._tasks.later(IDLE_SECONDS, self._retire)
        return png

    async def _retire(self) -> None:
        """Let the idle process end by itself, so that it removes its temporary files."""
        async with self._plotting:
            process, self._process = self._process, None
        if process:
            await asyncio.to_thread(_wait_for_exit, process)

    def _cancel_idle_timer(self) -> None:
        if self._idle_timer:
            self._idle_timer.cancel()
            self._idle_timer = None


def _start() -> Process:
    # It finds modules where this process does. NumPy would start a thread for each core.
    settings = {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
    return subprocess.Popen(
        COMMAND,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | settings,
        start_new_session=True,  # so that Ctrl+C reaches only the bot
    )


def _exchange(process: Process, graph: Graph) -> bytes:
    """Send the process a graph, and block until it answers."""
    assert process.stdin
    assert process.stdout
    pickle.dump(graph, process.stdin)
    process.stdin.flush()
    png: bytes = pickle.load(process.stdout)
    return png


def _wait_for_exit(process: Process) -> None:
    """Close the pipes, which tells the process to end, and block until it has."""
    with suppress(BrokenPipeError), process:
        pass
