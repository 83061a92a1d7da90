"""The plotting process: it reads pickled graphs, and answers each with a pickled PNG.

It ends when its input closes, which also happens if the bot is killed.
"""

import logging
import os
import pickle
import sys
from contextlib import suppress

NICENESS = 10


def main() -> None:
    if sys.platform != "win32":
        os.nice(NICENESS)
    # Matplotlib's notes about its font cache would otherwise land in the bot's log.
    logging.getLogger("matplotlib").setLevel(logging.ERROR)
    # The import is slow, so it comes after the priority has been lowered.
    from bot.graphs.plotting import png_of

    with suppress(EOFError, BrokenPipeError):
        while True:
            pickle.dump(png_of(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
