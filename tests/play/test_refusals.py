"""Every wrong press or command gets a short private explanation and changes nothing."""

from itertools import product

import pytest

from bot.routing.feature import MOST_REQUESTS, WINDOW_SECONDS
from bot.screens.ids import Action
from tests import reading
from tests.rigging import rig

HAND = rig("3♥ 4♥ 4♣", "5♥ 6♣", top="9♥", stock="K♠ K♦")


async def refused(club, action):
    before = club.state
    answer = await action
    assert answer.private
    assert club.state is before
    return answer.words


async def test_a_second_start_points_to_the_first_table(club):
    await club.lobby()
    words = await refused(club, club.command(club.cy, "start"))
    assert f"/{club.guild.id}/{club.channel.id}/{club.table.id})" in words


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"target": -1}, "from 0 to 5,000"),
        ({"target": 5001}, "from 0 to 5,000"),
        ({"target": 0, "rules": "Hollywood"}, "needs a target above 0"),
        ({"computers": 7}, "0 to 6 computers"),
        ({"computers": -1}, "0 to 6 computers"),
        ({"computers": 4, "rules": "Draw One"}, "at most 4 players, not 5"),
        ({"turn-time": 29}, "30 seconds to 24 hours"),
        ({"turn-time": 86401}, "30 seconds to 24 hours"),
    ],
)
async def test_start_refuses_what_cannot_be_played(club, options, reason):
    assert reason in await refused(club, club.command(club.ann, "start", **options))


@pytest.mark.parametrize("name", ["hand", "table", "leave", "stop"])
async def test_commands_that_need_a_table_say_how_to_open_one(club, name):
    assert "/eights start" in await refused(club, club.command(club.ann, name))


@pytest.mark.parametrize(
    ("name", "words"),
    [
        *((name, "no game in this channel") for name in ("hand", "table", "leave", "stop")),
        *((name, "need a server") for name in ("settings", "tournament")),
    ],
)
async def test_a_command_in_a_dm_says_what_it_lacks(club, name, words):
    result = await club.env.create_user("Loner").slash(f"eights {name}")
    assert result.ephemeral
    assert words in reading.words(result.response.components)


async def test_the_lobby_refuses(club):
    await club.lobby(1, rules="Draw One")
    start = club.press(club.ann, club.table, custom_id=f"c8:{club.state.id}:0:start:")
    assert "It takes two" in await refused(club, start)
    assert "already in" in await refused(club, club.press(club.ann, club.table, "Join"))
    assert "not in this game" in await refused(club, club.press(club.bob, club.table, "Leave"))
    await club.press(club.bob, club.table, "Join")
    for label in ("Start", "Options", "Add computer"):
        assert "Only the host" in await refused(club, club.press(club.bob, club.table, label))
    for person in club.people[2:4]:
        await club.press(person, club.table, "Join")
    assert "it seats 4" in await refused(club, club.press(club.mod, club.table, "Join"))


async def test_two_people_racing_for_the_last_seat_get_one(club):
    await club.lobby(3, rules="Draw One")
    table = club.table
    join = table.buttons["Join"]
    await club.at_once((club.di, table, join), (club.mod, table, join))
    assert len(club.state.seats) == 4


async def test_moves_out_of_turn_unseated_or_against_the_rules(club):
    await club.deal(HAND)

    def play(person, card, seen):
        return club.press(person, seen, custom_id=Action.PLAY.id(club.state.id, 1, card))

    ann, bob = club.hand(club.ann), club.hand(club.bob)
    assert "not your turn" in await refused(club, play(club.bob, "5♥", bob))
    assert "not in this game" in await refused(club, play(club.cy, "3♥", club.table))
    assert "don't hold" in await refused(club, play(club.ann, "5♥", ann))
    assert "can't be played" in await refused(club, play(club.ann, "4♣", ann))


async def test_a_double_tap_moves_once_and_shows_the_true_hand(club):
    await club.deal(HAND)
    hand = club.hand(club.ann)
    await club.at_once(*[(club.ann, hand, hand.buttons["Draw"])] * 2)
    assert "Ann · 4 cards" in club.table
    assert "already moved on" in club.hand(club.ann)
    assert "K♠" in club.hand(club.ann).buttons


async def test_an_outdated_hand_is_brought_up_to_date(club):
    await club.deal(HAND)
    old = club.hand(club.ann)
    await club.tap(club.ann, "3♥")
    await club.tap(club.bob, "5♥")
    assert "already moved on" in await refused(club, club.press(club.ann, old, "4♥"))
    assert "⚠️" not in await club.tap(club.ann, "4♥")


async def test_a_double_tap_on_the_winning_card_records_one_result(club):
    await club.deal(rig("3♥ 4♥", "5♥ 7♣", top="9♥", stock="K♠"), target=0)
    await club.tap(club.ann, "4♥")
    await club.tap(club.bob, "5♥")
    hand = club.hand(club.ann)
    await club.at_once(*[(club.ann, hand, hand.buttons["3♥"])] * 2)
    assert "game is over" in await refused(club, club.press(club.ann, hand, "3♥"))
    assert await club.db.read("SELECT count(*) FROM matches") == [(1,)]
    assert "1 win · 1 match · 7 pts" in await club.command(club.ann, "leaderboard")


async def test_malformed_ids_and_details_are_answered(club):
    await club.deal(HAND)
    hand, table_id = club.hand(club.ann), club.state.id
    ids = ["x", "c8:", "c8:1:1:fly:", f"c8:{'9' * 19}:1:sheet:0", f"c8:{table_id}:1:play:1♥"]
    ids += [f"c8:{table_id}:1:play:8♥ x", "c8:0:0:board:wins week -1", "c8:5:0:sheet:0"]
    ids += [f"c8:0:0:board:wins week {'9' * 30}", "c8:0:0:stats:season"]
    for custom_id in ids:
        press = club.press(club.ann, hand, custom_id=custom_id)
        assert "don't know that button" in await refused(club, press), custom_id


async def test_no_action_with_any_detail_breaks_or_puts_cards_on_the_public_table(club):
    await club.deal(HAND, **{"turn-time": 3600})
    for action in Action:
        for detail, values in product(("", "?"), (None, [], ["?"])):
            custom_id = action.id(club.state.id, 7, detail)
            if action is not Action.LEAVE:
                await club.press(club.ann, club.table, custom_id=custom_id, values=values)
            assert "4♣" not in str([seen.components for seen in club.public()])
        await club.wait(WINDOW_SECONDS)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("**b** _i_", r"\*\*b\*\* \_i\_"),
        ("@everyone", "\\@\N{ZERO WIDTH SPACE}everyone"),
        ("<#1> <t:1>", r"\<\#1\> \<t\:1\>"),
        ("[a](http://b)", r"\[a\]\(http\:\/\/b\)"),
        ("'); DROP--", r"\'\)\; DROP\-\-"),
        ("a\n# b\N{RIGHT-TO-LEFT OVERRIDE}", r"a \# b"),
        ("{who}", r"\{who\}"),
    ],
)
async def test_names_stay_text_from_lobby_to_leaderboard(club, name, shown):
    club.people[1] = club.member(name)
    await club.deal(rig("3♥ 4♥", "5♥", top="9♥", stock="K♠"), target=0)
    await club.tap(club.ann, "3♥")
    assert shown in reading.markdown(club.hand(club.ann).components + club.table.components)
    await club.tap(club.people[1], "5♥")
    for seen in (club.table, await club.command(club.ann, "leaderboard")):
        assert shown in reading.markdown(seen.components)
    assert not any(m.ping_user_ids or m.mention_everyone for m in club.messages())


async def test_a_flood_is_slowed_but_never_a_valid_move_or_anyone_else(club):
    await club.deal(HAND)
    await club.wait(WINDOW_SECONDS)
    for _ in range(MOST_REQUESTS):
        assert "How to play" in await club.command(club.ann, "rules")
    assert "a few seconds" in await club.command(club.ann, "rules")
    assert "How to play" in await club.command(club.bob, "rules")
    await club.tap(club.ann, "3♥")
    assert "Ann played 3♥" in club.table


async def test_a_flood_of_refused_moves_is_slowed_until_the_window_ends(club):
    await club.deal(HAND)
    hand, draw = club.hand(club.bob), Action.DRAW.id(club.state.id, 1)
    answers = await club.at_once(*[(club.bob, hand, draw)] * (MOST_REQUESTS + 1))
    assert "a few seconds" in answers[-1]
    await club.wait(WINDOW_SECONDS)
    assert "not your turn" in await club.press(club.bob, hand, custom_id=draw)


async def test_an_answer_that_discord_rejects_is_replaced_by_a_plain_one(club):
    await club.lobby(1)
    club.env.inject_error("POST", "*/callback", status=400, code=200000)
    assert "/eights hand" in await club.press(club.bob, club.table, "Join")
    assert "Bob" in club.table
