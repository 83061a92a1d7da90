"""How often each moment gets a line, in matches between Easy and Normal players."""

from collections import Counter
from dataclasses import replace
from itertools import cycle
from random import Random

from bot.engine.rules import PRESETS, Preset
from bot.engine.views import public_view, seat_view
from bot.players.choice import choose
from bot.players.levels import Level
from bot.tables import lobby, moments, seating
from bot.tables.seats import Person
from bot.tables.settling import settle
from bot.tables.terms import Terms

MATCHES = 50
NAMES = ("Ann", "Bob", "Cy", "Di")
NOW = 1.7e9  # nobody misses a turn, so the time never matters


def played(preset, seed):
    """A match of two to four people. Gives each hand's line or None, and the awards."""
    rng, players = Random(seed), 2 + seed % 3
    host, *guests = (Person(n, name) for n, name in enumerate(NAMES[:players], 1))
    table = lobby.open_lobby(1, 2, 3, host, Terms().with_rules(PRESETS[preset]), [])
    for person in guests:
        table = seating.join(table, person)
    table = lobby.first_deal(table, rng)
    levels = dict(zip(range(players), cycle((Level.EASY, Level.NORMAL))))
    lines = []
    while not table.ending:
        match, seat = table.match, table.match.hand.turn
        if match.hand.outcome:
            match = match.next_hand(players, rng)
        else:
            view = seat_view(match.hand, seat, match.sheet)
            match = match.after(seat, choose(levels[seat], view, rng.getrandbits(32)))
        table = settle(table, replace(table, match=match), NOW)
        if match.hand.outcome:
            lines.append(next(iter(moments.of_hand(public_view(match.hand))), None))
    return lines, table.awards


def shares(found, among):
    kinds = Counter(moment.kind for moment in found if moment)
    return ", ".join(f"{kind} {count / among:.0%}" for kind, count in kinds.most_common())


async def run():
    for preset in Preset:
        matches = [played(preset, seed) for seed in range(MATCHES)]
        lines = [line for hands, _ in matches for line in hands]
        awards = [award for _, won in matches for award in won]
        plain_matches = len([won for _, won in matches if not won])
        print(preset.value)
        print(
            f"  {len(lines)} hands: none {lines.count(None) / len(lines):.0%},",
            shares(lines, len(lines)),
        )
        print(f"  {MATCHES} matches: none {plain_matches / MATCHES:.0%},", shares(awards, MATCHES))
