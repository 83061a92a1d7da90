"""Quitting always pays those who stay, and whoever keeps quitting plays casually."""

from tests.club import PAUSE
from tests.play.scenes import LONG, TURN, beat, board, forfeit, order, play

HOUR, DAY = 3600, 24 * 3600


async def lobby_of_two(club, host, guest):
    await club.wait(10)  # or they would be told to slow down
    await club.command(host, "start")
    await club.press(guest, club.table, "Join")


async def duck(club):
    """Bob sees his cards and leaves, so Ann stops the game."""
    await lobby_of_two(club, club.ann, club.bob)
    await club.start_with(LONG)
    await club.command(club.bob, "leave")
    await club.command(club.ann, "stop")


async def forget(club, person):
    await club.press(person, await club.command(person, "forget-me"), "Forget me")


async def test_every_forfeit_pays_in_full_and_the_quitter_stays_below(club):
    for _ in range(3):
        await forfeit(club, club.ann, club.bob)
    forfeits = await board(club)
    for _ in range(3):
        await beat(club, club.cy, club.di)
    played = await board(club)
    assert (forfeits["Ann"], forfeits["Bob"]) == (played["Cy"], played["Di"])
    page = await club.command(club.bob, "leaderboard")
    assert order(page) == ["Cy", "Ann", "Di", "Bob"]
    assert "4. Bob" in page


async def test_quitting_against_three_newcomers_does_not_lift_him_above_them(club):
    for winner in (club.ann, club.cy, club.di):
        await forfeit(club, winner, club.bob)
    assert order(await club.command(club.bob, "leaderboard")) == ["Ann", "Cy", "Di", "Bob"]


async def test_three_walk_outs_make_a_seat_casual_until_the_oldest_lapses(club):
    await duck(club)
    lapses = round(club.env.now().timestamp()) + DAY
    await club.wait(HOUR)
    await forfeit(club, club.ann, club.bob)
    await lobby_of_two(club, club.ann, club.bob)
    assert "casual" not in club.table.words.lower()
    await club.start_with(LONG)
    await play(club, "2♥")
    await club.command(club.bob, "leave")
    await club.command(club.mod, "stop")
    before = await board(club)

    await club.restart()
    await lobby_of_two(club, club.ann, club.bob)
    assert "Bob · casual" in club.table
    assert "Casual ·" in club.table
    assert "You walked out of 3 rated games" in club.hand(club.bob)
    assert f"rated again <t:{lapses}:R>" in club.hand(club.bob)
    await club.start_with(LONG)
    assert "Unrated, for walking out too often: Bob" in club.table
    await club.play_out()
    assert await board(club) == before

    await club.wait(lapses - club.env.now().timestamp())
    await lobby_of_two(club, club.bob, club.ann)
    assert "casual" not in club.table.words.lower()


async def test_walk_outs_count_only_in_their_own_server(club):
    for _ in range(3):
        await duck(club)
    club.guild = club.env.create_guild("Elsewhere")
    club.channel = club.guild.create_text_channel("cards")
    await club.command(club.guild.add_member(club.bob.user), "start")
    assert "casual" not in club.table.words.lower()


async def test_what_a_match_is_worth_is_settled_at_the_deal(club):
    for _ in range(2):
        await duck(club)
    with club.inside(other := club.guild.create_text_channel("other")):
        await lobby_of_two(club, club.cy, club.bob)
        await club.start_with(LONG)
    await duck(club)
    with club.inside(other):
        await play(club, "2♥", "10♥")
        await club.command(club.bob, "leave")
        await club.tap(club.cy, "Claim win")
    assert await board(club) == {"Cy": (1, 53), "Bob": (0, -53)}


async def test_being_forgotten_lifts_nothing_and_changes_nobody_elses_result(club):
    await duck(club)
    await forget(club, club.bob)
    await duck(club)
    await lobby_of_two(club, club.ann, club.bob)
    await club.start_with(LONG)
    await play(club, "2♥", "10♥")
    await forget(club, club.bob)
    await club.tap(club.ann, "Claim win")
    assert (await board(club))["Ann"] == (1, 53)
    assert not await club.db.read("SELECT * FROM walk_outs WHERE user_id > 0")
    await lobby_of_two(club, club.cy, club.bob)
    assert "Bob · casual" in club.table
    assert "Cy · host\n" in club.table


async def test_leaving_while_the_rival_is_away_claims_the_win(club):
    await club.deal(LONG)
    await play(club, "2♥", "10♥", "3♥")
    await club.wait(TURN)
    await play(club, "4♥")
    await club.wait(TURN)
    assert "the win is yours" in await club.command(club.ann, "leave")
    assert await board(club) == {"Ann": (1, 53), "Bob": (0, -53)}
    assert await club.db.read("SELECT user_id FROM walk_outs") == [(club.bob.id,)]


async def test_the_table_says_who_left_between_hands_and_why_it_turned_casual(club):
    await club.deal(LONG)
    await club.command(club.bob, "leave")
    assert "· Casual" in club.table
    assert "Unrated, for not playing from the start: Bob" in club.table
    assert "Bob has left" in club.hand(club.ann)
    for card in ("2♥", "3♥", "4♥", "5♥"):
        await play(club, card)
        await club.wait(PAUSE)
    await play(club, "6♥")
    assert "Next hand" in club.table.buttons
    assert "Bob has left" in club.table
    assert "Bob has left" in club.hand(club.ann)
