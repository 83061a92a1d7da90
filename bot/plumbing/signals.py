"""Hearing Ctrl+C and SIGTERM, so that the program can stop in good order."""

import asyncio
import signal


def stop_signal() -> "asyncio.Future[None]":
    """A future that is done at Ctrl+C or SIGTERM. Those no longer end the process by themselves."""
    loop = asyncio.get_running_loop()
    stopping: asyncio.Future[None] = loop.create_future()
    for number in (signal.SIGINT, signal.SIGTERM):
        # This uses `signal.signal` because Windows lacks `loop.add_signal_handler`.
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopping.cancel))
    return stopping
