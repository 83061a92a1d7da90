"""The worker processes that search: they run at low priority, and exit with their parent."""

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
    """Start a pool of so many workers, or of one for each core if `workers` is None."""
    # Workers are spawned, since a fork would inherit the bot's sockets, database lock and threads.
    return Pool(workers, multiprocessing.get_context("spawn"), _initialise_worker)


def _initialise_worker() -> None:
    # Ignore Ctrl+C. It reaches the whole process group, and stopping the pool is the parent's job.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(NICENESS)
    Thread(target=_exit_with, args=(multiprocessing.parent_process(),), daemon=True).start()


def _exit_with(parent: BaseProcess) -> None:
    """Exit this process when its parent ends, since a killed parent cannot shut its pool down."""
    parent.join()
    os._exit(0)
