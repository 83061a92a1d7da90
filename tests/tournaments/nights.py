"""Scheduling a game night, waiting for it and playing it."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

BERLIN = ZoneInfo("Europe/Berlin")
MINUTE, HOUR, DAY, TURN = 60, 3600, 24 * 3600, 90


def now(club):
    return club.env.now().timestamp()


def start_of(sheet):
    return int(re.search(r"Starts <t:(\d+):F>", sheet.words)[1])


def in_berlin(moment):
    return f"{datetime.fromtimestamp(moment, BERLIN):%a %H:%M}"


def reminders(club):
    return [each for each in club.mentions() if "⏰" in each]


async def wait_until(club, moment):
    await club.wait(moment - now(club))


async def outage(club, seconds):
    await club.dispatch("shard_disconnect", 0)
    await club.wait(seconds)
    await club.dispatch("shard_resumed", 0)


async def schedule(club, people=(), **options):
    """Send the command, and have these people join."""
    options = {"hands": 1, "day": "Friday", "time": "8pm", **options}
    await club.command(club.ann, "tournament", **{"time-zone": "Europe/Berlin", **options})
    await join(club, people)


async def join(club, people):
    for person in people:
        await club.press(person, club.table, "Join")


def tables_in_play(club):
    live = club.env.bot.services.tables
    return [thread for thread in club.threads() if live.in_channel(thread.id)]


async def play_round(club, no_show=None):
    """Play every table to its end. Return the names at each."""
    seated = []
    for thread in tables_in_play(club):
        with club.inside(thread):
            seated.append([seat.name for seat in club.state.seats])
            while club.state:
                person = club.person(club.state.on_turn.user_id)
                if person is no_show:
                    await club.wait(TURN)
                else:
                    hand = await club.press(person, club.table, "My hand")
                    await club.press(person, hand, hand.button(":play:"))
    return seated


def events(club):
    return list(club.env.backend.guilds[club.guild.id].scheduled_events.values())
