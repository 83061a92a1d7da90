"""How often slow games mention their players for a turn, with Auto-play and without."""

from random import Random

from bot.engine.views import seat_view
from bot.players.normal import advise
from bot.players.thinker import Thinker
from bot.publishing.turn_mention import person_on_turn
from bot.tables import auto_play, clock, lobby, play, seating
from bot.tables.seats import Person
from bot.tables.settling import settle
from bot.tables.terms import Terms

HANDS = 100
MOST_CHANGES = 10_000  # a match takes a few hundred
NOW = 1.7e9  # nobody misses a turn, so the time never matters


def dealt_table(people, target, rng):
    host, *guests = people.values()
    table = lobby.open_lobby(1, 2, 3, host, Terms(target=target, turn_seconds=600), [])
    for person in guests:
        table = seating.join(table, person)
    return settle(table, lobby.first_deal(table, rng), NOW)


async def mentions_in_match(table, people, rng):
    """People move as Normal would, and only when mentioned. Gives the mentions and the hands."""
    mentioned_turns = set()
    for _ in range(MOST_CHANGES):
        if table.ending:
            return len(mentioned_turns), table.match.hand_number
        if user_id := person_on_turn(table):
            mentioned_turns.add(table.turn_number)
            hand = table.match.hand
            move = advise(seat_view(hand, hand.turn)).move
            changed = play.press(table, people[user_id], move, hand.move_number)
        else:
            due = clock.alarm(table, computer_pause=0).due
            changed = await clock.when_due(table, due, NOW, Thinker(0), rng)
        table = settle(table, changed, NOW)
    raise AssertionError("The match did not end")


async def mentions_a_hand(players, target, with_auto_play):
    people = {n: Person(n, f"P{n}") for n in range(1, players + 1)}
    mentions = hands = 0
    while hands < HANDS:
        rng = Random(hands)
        table = dealt_table(people, target, rng)
        for person in people.values():
            table = auto_play.switch(table, person, on=with_auto_play)
        made, played = await mentions_in_match(table, people, rng)
        mentions, hands = mentions + made, hands + played
    return mentions / hands


async def run():
    for players in (2, 4):
        for length, target in {"one hand": 0, "to 100": 100}.items():
            without = await mentions_a_hand(players, target, with_auto_play=False)
            with_it = await mentions_a_hand(players, target, with_auto_play=True)
            print(
                f"{players} players, {length:9} {without:4.1f} mentions a hand,"
                f" {with_it:4.1f} with Auto-play ({with_it / without:.0%})"
            )
