"""Starting the bot by forking a process that has imported it, as imports are most of a start."""

import asyncio
import gc
import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress

MOST_ORDER_BYTES = 1 << 17


def serve():
    """Returns only in a new process, which has the folder, environment and arguments ordered."""
    orders = socket.socket(fileno=os.dup(0))
    gc.freeze()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while True:
        order, ends, _, _ = socket.recv_fds(orders, MOST_ORDER_BYTES, 3)
        if not order:
            os._exit(0)
        if not os.fork():
            orders.close()
            return _become(*json.loads(order), *ends)
        for end in ends:
            os.close(end)


def _become(arguments, folder, environment, stdin, stdout, status):
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    if pid := os.fork():
        # Only a parent can learn an exit code, so this one stays to pass it on.
        os.close(stdout)
        with suppress(OSError):
            os.write(status, b"%d\n" % pid)
            os.write(status, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        os._exit(0)
    for number, end in enumerate([stdin, stdout, stdout]):
        os.dup2(end, number)
    for end in (stdin, stdout, status):
        os.close(end)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv[1:] = arguments


@contextmanager
def fork_server(command, environment):
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    # Python notes at its start whether its output can seek, and a fork's cannot.
    with subprocess.Popen(command, stdin=theirs, stdout=subprocess.PIPE, env=environment), ours:
        theirs.close()
        yield ours


class Fork:
    """As much of asyncio's Process as the tests use."""

    returncode = None

    async def start(self, server, arguments, folder, environment):
        pairs = [socket.socketpair() for _ in range(3)]
        order = json.dumps([arguments, str(folder), environment]).encode()
        socket.send_fds(server, [order], [theirs.fileno() for _, theirs in pairs])
        for _, theirs in pairs:
            theirs.close()
        self._streams = [await asyncio.open_connection(sock=ours) for ours, _ in pairs]
        (_, self.stdin), (self.stdout, _), (status, _) = self._streams
        self.pid = int(await status.readline())
        self._ended = asyncio.create_task(self._hear_the_end(status))
        return self

    async def _hear_the_end(self, status):
        self.returncode = int(await status.readline())

    async def wait(self):
        await self._ended
        for _, writer in self._streams:
            writer.close()
        return self.returncode

    def terminate(self):
        os.kill(self.pid, signal.SIGTERM)

    def kill(self):
        with suppress(ProcessLookupError):
            os.kill(self.pid, signal.SIGKILL)
