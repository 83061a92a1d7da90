"""Seats, the stock, medals and past seasons are shown as they are."""

from dataclasses import replace
from itertools import product

from bot.engine.clashes import first_clash
from bot.engine.rules import PRESETS, Preset
from bot.tables.terms import Terms
from tests.play.scenes import beat
from tests.rigging import rig


async def end_season(club):
    settings = await club.command(club.mod, "settings")
    question = await club.press(club.mod, settings, "Start season 2")
    await club.press(club.mod, question, "Start new season")
    return next(each for each in club.public() if "Season 1 is over" in each)


async def test_four_play_mau_mau_with_seven_cards_from_two_decks(club):
    await club.lobby(4, rules="Mau-Mau")
    assert "⚠️" not in await club.switch_on("deal 7")
    assert "4 of 7 seats" in club.table
    rules = await club.press(club.ann, club.table, "Rules")
    assert "1 deck (2 from 4 players)" in await club.press(club.ann, rules, "Fine print")
    await club.wait(5)
    await club.press(club.ann, club.table, "Start")
    assert f"{64 - 4 * 7 - 1} left to draw" in club.table


async def test_a_lobby_says_when_the_cards_limit_its_seats(club):
    await club.lobby(2, rules="Mau-Mau")
    assert "not enough cards" not in club.table
    await club.switch_on("deal 7", "decks 1")
    assert "2 of 3 seats · There are not enough cards for more." in club.table


async def test_start_refuses_what_options_would(club):
    await club.lobby(4, rules="Mau-Mau")
    terms = Terms(replace(PRESETS[Preset.MAU_MAU], deal=7, decks=1))
    live = club.env.bot.services.tables.in_channel(club.channel.id)
    with club.env._bot_scope():
        await live.change(lambda table: replace(table, terms=terms))
    await club.wait(5)
    assert "too few to deal 7 each to 4" in await club.press(club.ann, club.table, "Start")
    assert not club.state.match


def test_rules_that_seat_a_number_seat_every_smaller_one():
    choices = PRESETS.values(), (None, 5, 7, 8), (None, 1, 2), (False, True), (False, True)
    for preset, deal, decks, short, jokers in product(*choices):
        rules = replace(preset, deal=deal, decks=decks, short_deck=short, jokers=jokers)
        terms = Terms().with_rules(rules)
        seated = [n for n in range(2, 9) if not first_clash(rules, terms.target, n)]
        assert seated == list(range(2, terms.most_players + 1))


async def test_an_empty_stock_says_when_a_draw_will_refill_it(club):
    await club.deal(rig("3♦ 4♣", "5♥ K♣", top="K♠ Q♠ 9♥"))
    assert "The stock is empty" in club.table
    with club.inside(club.guild.create_text_channel("other")):
        await club.deal(rig("9♦ 10♣", "9♠ K♣", top="K♠ Q♠ 9♥"), rules="Mau-Mau")
        for screen in (club.table, club.hand(club.ann)):
            assert "The stock is empty" not in screen
        assert "The next draw reshuffles the discards" in club.table


async def test_a_seasons_medals_are_its_boards_and_take_a_win(club):
    for _ in range(3):
        await beat(club, club.ann, club.bob, left="A♣")
    await beat(club, club.cy, club.di, left="A♣")
    post = await end_season(club)
    board = await club.press(club.ann, post, "Leaderboard")
    for screen in (post, board):
        assert all(words in screen for words in ("🥇 Ann", "2. Bob", "3. Cy"))
    by_wins = await club.choose(club.ann, board, "ranking", "wins season 1")
    assert all(words in by_wins for words in ("🥈 Cy", "3. Bob", "1 match · 1 pt\n"))


async def test_a_closed_season_invites_nobody_to_play_in_it(club):
    post = await end_season(club)
    assert "Nobody had a place in this season." in await club.press(club.ann, post, "Leaderboard")
    stats = await club.command(club.ann, "stats")
    assert "/eights start" in stats
    stats = await club.choose(club.ann, stats, "season", f"{club.ann.id} 1 Ann")
    assert "No rated matches in this season." in stats
