"""Review: how often it flags each level's play, how long it takes, and whom it holds up."""

import asyncio
from random import Random
from statistics import fmean
from time import perf_counter

from bot.engine.limits import DEFAULT_TARGET
from bot.engine.match import Match
from bot.engine.replay import decisions
from bot.engine.rules import Rules
from bot.engine.views import seat_view
from bot.players.choice import choose
from bot.players.levels import Level
from bot.players.review import is_choice
from bot.players.thinker import Thinker
from tests.bench.gauges import bench_process, percentile
from tests.bench.load import keep_moving
from tests.loopback.friends import Friends
from tests.loopback.process import until

HANDS = 40
TABLES, AT_ONCE = 200, 20


def first_hand(level, seed):
    """The decisions of `level` in the first hand of a two-player Classic match."""
    rng, own = Random(f"review/{seed}"), seed % 2
    match = Match.start(Rules(), DEFAULT_TARGET, 2, rng)
    dealt = match.hand
    while not match.hand.outcome:
        seat = match.hand.turn
        view = seat_view(match.hand, seat, match.sheet)
        match = match.after(
            seat, choose(level if seat == own else Level.NORMAL, view, rng.getrandbits(32))
        )
    return decisions(dealt, match.hand.log, own)


async def flag_rates():
    thinker = Thinker()
    try:
        for level in Level:
            shown, seconds, choices = [], [], 0
            for seed in range(HANDS):
                made = first_hand(level, seed)
                choices += len([each for each in made if is_choice(each)])
                started = perf_counter()
                shown.append(len((await thinker.review(made.copy)).mistakes))
                seconds.append(perf_counter() - started)
            print(
                f"{level}: a mistake in {sum(map(bool, shown))} of {HANDS} hands;"
                f" {sum(shown)} shown for {choices} choices ({sum(shown) / choices:.1%});"
                f" {fmean(seconds):.1f} s a review, longest {max(seconds):.1f} s"
            )
    finally:
        thinker.close()


async def review_at(friends):
    person = friends.people[0]
    await friends.press(person, friends.hand(person), "Review")
    # No polling: twenty polls would hold up the loopback Discord, and count as the bot's delay.
    changed = friends.discord.changed[friends.channel_id]
    while not any("Review of" in m.words for m in friends.messages.values()):
        changed.clear()
        await changed.wait()


async def details_at(friends):
    """A press that costs no search, to tell a review's own share from that of any burst."""
    await friends.press(friends.people[0], friends.table, "Details")


async def many_at_once():
    async with bench_process() as process:
        discord, rng, door = (await process.start()).discord, Random(1), asyncio.Lock()
        ended = [Friends(discord, TABLES + n, target=0) for n in range(AT_ONCE)]
        await asyncio.gather(*(friends.play_out() for friends in ended))
        tables = [Friends(discord, n, 4, target=5000) for n in range(TABLES)]
        playing = [asyncio.create_task(keep_moving(friends, rng, door)) for friends in tables]
        await until(lambda: tables[-1].made)

        async def presses_during(name, work):
            began = perf_counter()
            await asyncio.gather(*work)
            waits = [p.seconds for t in tables for p in t.presses if p.sent > began and p.seconds]
            print(
                f"{name}, {perf_counter() - began:.0f} s: {len(waits)} presses at other tables,"
                f" p50 {percentile(waits, 0.5):.1f} p99 {percentile(waits, 0.99):.1f} ms"
            )

        await presses_during("no reviews", [asyncio.sleep(25)])
        await presses_during(
            f"{AT_ONCE} other presses", [asyncio.sleep(25), *map(details_at, ended)]
        )
        await presses_during(f"{AT_ONCE} reviews at once", map(review_at, ended))
        for task in playing:
            task.cancel()


async def run():
    await flag_rates()
    await many_at_once()
