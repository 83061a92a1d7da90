"""The deck as application emoji."""

from io import BytesIO

from PIL import Image

from bot.screens.pictures import EMOJI_NAMES, SUIT_COLOURS
from bot.transport.emoji import RETRY_SECONDS, picture
from tests import reading
from tests.rigging import rig

HAND = rig("8♦ 4♣ 5♣", "5♥ 6♣", top="Q♥", stock="K♠")


def emoji(club):
    return {one.name: one.id for one in club.env.backend.application_emojis.values()}


def uploads(club):
    return sum(call.method == "POST" and "emojis" in call.path for call in club.calls())


def test_58_different_pictures_ship_within_discords_limits():
    pictures = {picture(name) for name in EMOJI_NAMES.values()}
    assert len(pictures) == 58
    assert all(Image.open(BytesIO(data)).size == (128, 128) for data in pictures)
    assert max(map(len, pictures)) < 256 * 1024


async def test_the_table_shows_the_top_card_large_in_the_colour_of_the_suit_to_follow(club):
    await club.deal(HAND)
    assert f"## <:c8_QH:{emoji(club)['c8_QH']}> Q♥" in reading.markdown(club.table.components)
    assert "c8_4C" in str(club.hand(club.ann).components)
    await club.tap(club.ann, "8♦", "Clubs")
    assert "## <:c8_clubs:" in reading.markdown(club.table.components)
    assert club.table.components[0]["accent_color"] == SUIT_COLOURS["♣"]


async def test_the_pictures_of_release_1_are_kept_and_only_new_ones_added(club):
    for name, emoji_id in emoji(club).items():
        if name == "c8_joker":
            del club.env.backend.application_emojis[emoji_id]
        elif name.endswith("2"):  # the diamonds were blue
            club.env.backend.application_emojis[emoji_id].name = name[:-1]
    await club.restart()
    assert uploads(club) == 58 + 1 + 14


async def test_only_missing_pictures_are_uploaded(club):
    assert uploads(club) == 58
    del club.env.backend.application_emojis[emoji(club)["c8_QH"]]
    await club.restart()
    assert uploads(club) == 59


async def test_play_goes_on_in_text_while_uploads_are_refused_and_gains_pictures_later(club):
    club.env.backend.application_emojis.clear()
    club.env.inject_error("POST", "*/emojis", status=429)
    await club.restart()
    await club.deal(HAND)
    assert "# Q♥" in club.table
    assert "c8_" not in str([club.table.components, club.hand(club.ann).components])
    await club.wait(RETRY_SECONDS[0])
    await club.tap(club.ann, "Draw")
    assert "c8_QH" in str(club.table.components)


async def test_uploading_is_not_tried_for_ever(club):
    club.env.backend.application_emojis.clear()
    club.env.inject_error("POST", "*/emojis", status=403, times=None)
    await club.restart()
    await club.wait(20 * 3600)
    await club.wait(20 * 3600)
    assert uploads(club) == 58 + 1 + len(RETRY_SECONDS)


async def test_a_press_is_answered_in_text_when_discord_rejects_a_picture(club):
    await club.deal(HAND)
    club.env.inject_error("POST", "*/callback", status=400, code=50035, message="Invalid emoji")
    hand = await club.tap(club.ann, "Draw")
    assert "K♠" in hand.buttons
    assert "c8_" not in str(hand.components)
