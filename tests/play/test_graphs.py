"""Graphs on stats, a review and a match's end, and those pages without them."""

import asyncio
import re
from unittest.mock import AsyncMock, patch

import discord

from bot.graphs import Drop
from tests import reading
from tests.club import Seen, dealing, plotting
from tests.play.scenes import STOCK, beat, board, play
from tests.rigging import COUNTDOWN, rig, rig_endgame

ANN_WINS = rig("3♥ 4♥", "5♥ K♣", top="9♥", stock=STOCK)
BOB_WINS = rig("3♥ 8♣", "5♥", top="9♥", stock=STOCK)


def alt_texts(seen):
    """The alt text of each graph on a message, which must have a file for each and no more."""
    galleries = [part for part in reading.parts(seen.components) if part["type"] == 12]
    assert len(seen.stored.attachments) == len(galleries)
    return [gallery["items"][0]["description"] for gallery in galleries]


def last_graph(plot):
    return plot.call_args.args[0]


async def two_hands(club):
    await club.deal(ANN_WINS, target=50)
    await play(club, "3♥", "5♥", "4♥")
    with dealing(BOB_WINS):
        await club.press(club.ann, club.table, "Next hand")
    await play(club, "3♥", "5♥")


async def next_season(club):
    settings = await club.command(club.mod, "settings")
    question = await club.press(club.mod, settings, settings.button(":season:"))
    await club.press(club.mod, question, question.button(":season:"))


async def test_a_match_of_several_hands_ends_with_its_scores_and_a_key_of_shapes(club):
    with plotting() as plot:
        await two_hands(club)
    plot.assert_called_once()
    assert last_graph(plot).lines == (((0, 0), (1, 10), (2, 10)), ((0, 0), (1, 0), (2, 50)))
    assert re.search(r"●\sAnn · ■\sBob", club.table.words)
    assert alt_texts(club.table) == ["Scores, hand by hand. Ann: 10, 10. Bob: 0, 50."]
    assert "Rematch" in club.table.enabled


async def test_in_countdown_the_graph_has_each_players_number(club):
    hand = rig("3♥", "5♥ K♣", top="9♥", stock=STOCK, rules=COUNTDOWN)
    with plotting() as plot, dealing(hand):
        await club.deal(hand, rules="Countdown")
        await club.play_out()
    ann, bob = ([number for _, number in line] for line in last_graph(plot).lines)
    assert (ann[0], bob[0], min(ann[-1], bob[-1])) == (8, 8, 0)


async def test_a_match_of_one_hand_and_a_stopped_one_have_no_graph(club):
    with plotting() as plot:
        await beat(club, club.ann, club.bob)
        await club.begin()
        await club.command(club.mod, "stop")
    plot.assert_not_called()


async def test_stats_lead_with_the_rating_after_each_match_and_share_it(club):
    ratings = [1000]
    for winner, loser in ((club.ann, club.bob), (club.bob, club.ann), (club.ann, club.bob)):
        await beat(club, winner, loser)
        ratings.append(1000 + (await board(club))["Ann"][1])
    with plotting() as plot:
        stats = await club.command(club.ann, "stats")
        await club.press(club.ann, stats, "Share")
    assert last_graph(plot).lines == (tuple(enumerate(ratings)),)
    assert [part["type"] for part in stats.components[0]["components"][:2]] == [10, 12]
    assert f"from 1000 to {ratings[-1]}" in alt_texts(stats)[0]
    assert alt_texts(club.table) == alt_texts(stats)


async def test_turning_to_another_season_never_keeps_an_old_picture(club):
    await beat(club, club.ann, club.bob)
    await next_season(club)
    with plotting():
        stats = await club.command(club.ann, "stats")
        for season, graphs in ((1, 1), (1, 1), (2, 0)):
            stats = await club.choose(club.ann, stats, "season", f"{club.ann.id} {season} Ann")
            assert len(alt_texts(stats)) == graphs


async def test_a_slow_graph_holds_up_no_page_and_never_brings_back_one_that_was_left(club):
    await beat(club, club.ann, club.bob)
    await next_season(club)
    plotted = asyncio.Event()

    async def slowly(graph):
        await club.env.external_wait(plotted.wait(), reason="plotting")
        return b"picture"

    with patch("bot.graphs.draw", AsyncMock(side_effect=slowly)):
        stats = await club.command(club.ann, "stats")
        stats = await club.choose(club.ann, stats, "season", f"{club.ann.id} 1 Ann")
        assert "Won 1 of 1 match" in stats
        await club.choose(club.ann, stats, "season", f"{club.ann.id} 2 Ann")
        plotted.set()
        await club.env.settle()
    [stats] = [Seen(message) for message in club.messages() if message.id == stats.id]
    assert "Season 2" in stats
    assert not alt_texts(stats)


async def test_a_review_has_the_chance_of_winning_with_the_mistake_marked(club):
    await club.deal(rig_endgame("9♥ 5♣", "Q♥", top="5♥"), target=0)
    await play(club, "9♥", "Q♥")
    with plotting() as plot:
        review = await club.tap(club.ann, "Review")
        assert not alt_texts(await club.tap(club.bob, "Review"))
    assert last_graph(plot).drops == (Drop(1, 0, 100),)
    assert alt_texts(review) == [
        "Your chance of winning, turn by turn: lost whatever you play next"
    ]
    assert "✕ a mistake, ○ the better move" in review


async def test_where_files_may_not_be_attached_nothing_is_plotted(club):
    no_files = {club.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    with club.inside(club.guild.create_text_channel("plain", overwrites=no_files)):
        with plotting() as plot:
            await two_hands(club)
            stats = await club.command(club.ann, "stats")
        plot.assert_not_called()
        assert "Bob wins!" in club.table
        assert "Rating" in stats
        assert "by hand" not in club.table


async def test_losers_on_nothing_are_in_the_graph_and_its_key(club):
    nothing = ((0, 0), (1, 0), (2, 0))
    hand = rig("3♥", "K♣", "7♣", top="9♥", stock=STOCK)
    with plotting() as plot, dealing(hand):
        await club.deal(hand, hands=2)
        await club.play_out()
    assert last_graph(plot).lines == (((0, 0), (1, 17), (2, 34)), nothing, nothing)
    assert re.search(r"●\sAnn · ■\sBob · ★\sCy", club.table.words)
    assert alt_texts(club.table) == ["Scores, hand by hand. Ann: 17, 34. Bob: 0, 0. Cy: 0, 0."]


async def test_after_several_hands_the_last_cards_are_on_each_hand_and_behind_details(club):
    await two_hands(club)
    assert "Bob went out on 5♥" in club.table
    assert "Left in hand" not in club.table
    assert "Left in hand, for Bob to score\nAnn · worth 50" in club.hand(club.ann)
    assert "Ann 8♣" in await club.press(club.cy, club.table, "Details")
