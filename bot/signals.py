"""Being asked to stop."""

import asyncio
import signal


def stop_signal() -> "asyncio.Future[None]":
    """Done at Ctrl+C or SIGTERM, which then no longer end the process by themselves."""
    loop = asyncio.get_running_loop()
    stopping: asyncio.Future[None] = loop.create_future()
    for number in (signal.SIGINT, signal.SIGTERM):
        # Not loop.add_signal_handler, which Windows lacks.
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopping.cancel))
    return stopping
