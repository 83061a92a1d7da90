"""The bot with a bug put into it, as a program for `launch.py`."""

from bot.cli import main
from bot.tables import play


def first_time_out_raises():
    time_out = play.time_out

    def raise_once(table, now):
        play.time_out = time_out
        raise RuntimeError("a bug")

    play.time_out = raise_once
    main()
