"""How often slow games mention their players for a turn, with Auto-play and without."""

from pathlib import Path
from tempfile import TemporaryDirectory

from bot.engine.moves import Draw
from bot.engine.views import seat_view
from bot.players.normal import advise
from bot.screens.ids import Action
from tests.club import open_club

HANDS, PLAYERS = 100, 4
ANSWER_SECONDS = 60


async def move_as_normal_would(club):
    table = club.state
    hand, person = table.match.hand, club.person(table.on_turn.user_id)
    move = advise(seat_view(hand, hand.turn)).move
    custom_id = Action.DRAW.id(table.id, hand.move_number)
    if not isinstance(move, Draw):
        detail = f"{move.card} {move.suit or ''}".strip()
        custom_id = Action.PLAY.id(table.id, hand.move_number, detail)
    await club.press(person, club.hand(person), custom_id=custom_id)


async def mentions_in_match(club, auto_play, **length):
    """People move only when they are mentioned. Gives the mentions and the hands."""
    await club.begin(PLAYERS, **length, **{"turn-time": 600})
    if auto_play:
        for person in club.people[:PLAYERS]:
            await club.tap(person, "Auto-play")
    mentions = 0
    while club.state:
        hands = club.state.match.hand_number
        if club.turn_mentions():
            mentions += 1
            turn = club.state.turn_number
            while club.state and club.state.turn_number == turn:
                await move_as_normal_would(club)
        else:
            await club.wait(ANSWER_SECONDS)
    return mentions, hands


async def mentions_a_hand(auto_play, **length):
    mentions = hands = 0
    while hands < HANDS:
        # SimCord keeps every call, so each match has its own. Both runs begin from the same deals.
        with TemporaryDirectory() as scratch:
            async with open_club(Path(scratch, "slow.db"), seed=hands) as club:
                made, played = await mentions_in_match(club, auto_play, **length)
        mentions, hands = mentions + made, hands + played
    return mentions / hands


async def run():
    for name, length in {"one hand": {"target": 0}, "to 100": {"target": 100}}.items():
        without = await mentions_a_hand(False, **length)
        with_it = await mentions_a_hand(True, **length)
        print(
            f"{name:9} {without:4.1f} mentions a hand, {with_it:4.1f} with Auto-play"
            f" ({with_it / without:.0%})"
        )
