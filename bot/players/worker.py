"""How a process that searches behaves towards the one that started it."""

import multiprocessing
import os
import signal
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing.process import BaseProcess
from threading import Thread

NICENESS = 10


class Pool(ProcessPoolExecutor):
    def kill(self) -> None:
        """End the workers at once, hung or not. Their jobs fail with BrokenExecutor."""
        # The executor has no public way to do this before Python 3.14.
        for process in list((self._processes or {}).values()):
            process.kill()
        self.shutdown(wait=False)


def start_pool(workers: int | None) -> Pool:
    """None is a worker for each core."""
    # A fork would inherit the bot's sockets, database lock and threads.
    return Pool(workers, multiprocessing.get_context("spawn"), _settle_in)


def _settle_in() -> None:
    # Ctrl+C reaches the whole process group, and stopping the pool is the parent's job.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(NICENESS)
    Thread(target=_exit_with, args=(multiprocessing.parent_process(),), daemon=True).start()


def _exit_with(parent: BaseProcess) -> None:
    """A killed parent never shuts its pool down, and the workers would wait for ever."""
    parent.join()
    os._exit(0)
