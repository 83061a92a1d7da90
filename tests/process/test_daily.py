"""The daily deal in the real process, with its real search."""

from tests.daily.deals import FITTING_SEED
from tests.loopback.server import Refusal
from tests.loopback.solo import Solo


async def refuse_pictures(call, carry_out):
    if call.method == "POST" and call.kind == "applications":
        raise Refusal(403)
    return carry_out()


async def test_the_same_moves_give_the_same_game_across_a_kill(launch, discord):
    # A hand is worded differently once there are pictures, which could arrive at any moment.
    discord.fault = refuse_pictures
    bot = launch(PYTHONHASHSEED="1", SEARCH_WORKERS="0")
    bot.seed = FITTING_SEED - 1  # starting adds one, and then the search ends at its first shuffle
    await bot.start()
    ann, bob = Solo(discord, 0, 11), Solo(discord, 0, 12)

    async def screens_of(solo, kill_after=None):
        await solo.open()
        screens = []
        while not solo.finished:
            words = solo.message.words.replace(f"P{solo.person}", "")
            screens.append((words, solo.message.enabled))
            await solo.press_something()
            if len(screens) == kill_after:
                await bot.kill()
                bot.settings["PYTHONHASHSEED"] = "2"
                await bot.start()
        return screens

    anns = await screens_of(ann)
    assert await screens_of(bob, kill_after=3) == anns
    assert len(anns) >= 7
    assert (
        len(bot.read("SELECT DISTINCT snapshot, won, tries, turns, points FROM daily_games")) == 1
    )
    assert not [call for call in discord.calls if call.kind == "channels"]
    assert not any(suit in bot.log for suit in "♠♥♦♣")
