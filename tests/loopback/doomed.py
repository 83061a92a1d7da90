"""The program, killed after LOOPBACK_STEPS steps of a restore. A step is a call that may write."""

import os
import signal
import sys

from bot import cli
from bot.store import restoring

WRITERS = {
    "connect",
    "execute",
    "backup",
    "close",
    "open",
    "sendfile",
    "unlink",
    "replace",
    "fsync",
}


def main():
    steps_left, restore = int(os.environ["LOOPBACK_STEPS"]), restoring.restore

    def count_step(frame, event, function):
        nonlocal steps_left
        if event == "c_return" and function.__name__ in WRITERS:
            if not steps_left:
                os.kill(os.getpid(), signal.SIGKILL)
            steps_left -= 1

    def doomed(*arguments):
        sys.setprofile(count_step)
        aside = restore(*arguments)
        sys.setprofile(None)
        return aside

    restoring.restore = doomed
    cli.main()
