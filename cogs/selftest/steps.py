"""Every step of the self-test. `STEPS`, at the end, has them in order.

The bot settles a check by itself, making its calls as play does. A question is about what
Discord's apps show, so only a person can settle it.
"""

import asyncio
from contextlib import suppress

from bot import graphs
from bot.languages import N_, speaking
from bot.publishing.hand_message import delete_private
from bot.publishing.poster import Posted
from bot.publishing.retry import log_failure
from bot.screens.figures import with_figure
from bot.screens.pictures import BACK
from bot.transport.errors import FAILED
from bot.transport.places import TEXT_CHANNEL, THREADLESS
from cogs.selftest import screens
from cogs.selftest.bench import OWNER, Bench
from cogs.selftest.step_kinds import Check, Question, SelfTestStep, Unexpected

GATEWAY_SECONDS = 2  # for the gateway to tell of a new thread
PICTURE_SECONDS = 2  # for Discord to fetch a picture

TELL_THE_OPERATOR = N_("Tell whoever runs this bot. Its log has the details.")
CHECK_PERMISSIONS = N_("Check my permissions here, and this server's AutoMod rules.")


async def _post(bench: Bench) -> None:
    await bench.tools.require_playable()
    bench.message_id = await _post_sample(bench, "first")


async def _post_sample(bench: Bench, occasion: str) -> int:
    """Post through the channel, with a nonce that is the same for the same occasion."""
    nonce = bench.poster.nonce(bench.request.interaction.id, occasion)
    message_id = await bench.channel.post(screens.sample(), nonce)
    # Discord gives back the first message when its nonce is repeated.
    if message_id != bench.message_id:
        bench.delete_later(Posted(message_id, None))
    return message_id


POST = Check(
    name=N_("Posting in the channel"),
    effect=N_("Games can't be played here."),
    advice=CHECK_PERMISSIONS,
    needs=THREADLESS,
    attempt=_post,
)


async def _edit(bench: Bench) -> None:
    await bench.channel.edit(bench.message_id, screens.sample())


EDIT = Check(
    name=N_("Editing in the channel"),
    effect=N_("After a quiet spell or a restart, the table is posted again or falls behind."),
    advice=CHECK_PERMISSIONS,
    needs=THREADLESS,
    after=POST,
    attempt=_edit,
)


async def _repeat(bench: Bench) -> None:
    if await _post_sample(bench, "first") != bench.message_id:
        raise Unexpected("a repeated nonce made a second message")


REPEAT = Check(
    name=N_("Repeating a post safely"),
    effect=N_("Now and then a table or a mention may appear twice."),
    advice=TELL_THE_OPERATOR,
    needs=THREADLESS,
    after=POST,
    attempt=_repeat,
)


async def _delete(bench: Bench) -> None:
    await bench.channel.delete(await _post_sample(bench, "to delete"))


DELETE = Check(
    name=N_("Deleting my messages"),
    effect=N_("Old tables and mentions pile up, and so may this test's messages."),
    advice=CHECK_PERMISSIONS,
    needs=THREADLESS,
    after=POST,
    attempt=_delete,
)


async def _find_own_member(bench: Bench) -> None:
    """Check that the bot knows its own roles, as it needs them to work out its permissions."""
    guild = bench.channel.api.client.get_guild(bench.request.interaction.guild_id or 0)
    # If the member is missing, discord.py makes one up that has no roles and no date of joining.
    if guild and not (guild.me and guild.me.joined_at):
        raise Unexpected("the gateway did not list the bot's own member")


OWN_MEMBER = Check(
    name=N_("Knowing my permissions"),
    effect=N_("No channel can be picked for the daily deal's post."),
    advice=TELL_THE_OPERATOR,
    needs=THREADLESS,
    after=POST,
    attempt=_find_own_member,
)


async def _mention(bench: Bench) -> None:
    await _mention_the_manager(bench, "check")


async def _mention_the_manager(bench: Bench, occasion: str) -> None:
    mention = screens.sample_mention(bench.request.person.id)
    nonce = bench.poster.nonce(bench.request.interaction.id, "mention", occasion)
    bench.delete_later(await bench.poster.mention(mention, nonce))


MENTION = Check(
    name=N_("Mentioning a player"),
    effect=N_("Nobody is told when it's their turn."),
    advice=CHECK_PERMISSIONS,
    after=POST,
    attempt=_mention,
)


async def _open_thread(bench: Bench) -> None:
    bench.remove_thread_later(await bench.tools.create_thread(bench.channel, screens.title()))


OPEN_THREAD = Check(
    name=N_("Opening a thread"),
    effect=N_("Tournaments and extra tables won't work here."),
    advice=CHECK_PERMISSIONS,
    needs=TEXT_CHANNEL,
    after=POST,
    attempt=_open_thread,
)


async def _find_thread(bench: Bench) -> None:
    if bench.thread_id in await bench.channel.empty_threads(screens.title()):
        return
    await asyncio.sleep(GATEWAY_SECONDS)
    if bench.thread_id not in await bench.channel.empty_threads(screens.title()):
        raise Unexpected("the new thread is not listed as the bot's own and empty")


FIND_THREAD = Check(
    name=N_("Finding an empty thread"),
    effect=N_("A crash during a tournament can leave an empty thread behind."),
    advice=TELL_THE_OPERATOR,
    needs=TEXT_CHANNEL,
    after=OPEN_THREAD,
    attempt=_find_thread,
)


async def _post_in_thread(bench: Bench) -> None:
    message_id = await bench.thread.post(screens.sample())
    # Deleting has a check of its own.
    with suppress(*FAILED):
        await bench.thread.delete(message_id)


POST_IN_THREAD = Check(
    name=N_("Posting in a thread"),
    effect=N_("Tournaments and extra tables won't work here."),
    advice=N_("Allow me **Send Messages in Threads** here."),
    needs=TEXT_CHANNEL,
    after=OPEN_THREAD,
    attempt=_post_in_thread,
)


async def _edit_by_token(bench: Bench) -> None:
    await bench.panel.edit(screens.running())


EDIT_BY_TOKEN = Check(
    name=N_("Updating a private message"),
    effect=N_("Hands don't light up by themselves, so players must press **Refresh**."),
    advice=TELL_THE_OPERATOR,
    attempt=_edit_by_token,
)


async def _show_pictures(bench: Bench) -> None:
    pictures = bench.tools.emoji.pictures
    if not pictures:
        raise Unexpected("the pictures are not all uploaded")
    await bench.panel.edit(screens.running(screens.sample_cards(pictures)))


PICTURES = Check(
    name=N_("Card pictures"),
    effect=N_("Cards are shown as text."),
    advice=N_("They may still be uploading. If this lasts, tell whoever runs this bot."),
    after=EDIT_BY_TOKEN,
    attempt=_show_pictures,
)


async def _edit_after_new_picture(bench: Bench) -> None:
    """Show a picture at an address that Discord has not cached, and at once edit it away."""
    address = f"{bench.tools.emoji.pictures.url(BACK)}?v={bench.request.interaction.id}"
    await bench.panel.edit(screens.running(screens.sample_picture(address)))
    await bench.panel.edit(screens.running())
    await asyncio.sleep(PICTURE_SECONDS)
    if address in str(await bench.panel.fetch()):
        raise Unexpected("a picture that was fetched late undid the next edit")


LATE_PICTURE = Check(
    name=N_("Editing after a new picture"),
    effect=N_("Now and then a table or a hand may jump back a move."),
    advice=TELL_THE_OPERATOR,
    after=PICTURES,
    attempt=_edit_after_new_picture,
)


async def _attach_graph(bench: Bench) -> None:
    if not bench.request.may_attach:
        raise Unexpected("the bot lacks Attach Files")
    figure = screens.sample_figure()
    png = await graphs.draw(figure.graph)
    if not png:
        raise Unexpected("the graph could not be drawn")
    await bench.panel.edit(with_figure(screens.running(), figure), png)


GRAPH = Check(
    name=N_("Attaching a graph"),
    effect=N_("Pages come without their graphs."),
    advice=N_("Allow me **Attach Files** here. If I have it, tell whoever runs this bot."),
    after=EDIT_BY_TOKEN,
    attempt=_attach_graph,
)


async def _reply_in_public(bench: Bench) -> None:
    handle = await bench.request.token.post(screens.sample(), private=False)
    bench.delete_later(Posted(handle.message_id, handle))
    if bench.request.token.forced_private:
        raise Unexpected("the server made a public reply private")


PUBLIC_REPLY = Check(
    name=N_("Replying in public"),
    effect=N_("Mentions and tables may come late, or not at all."),
    advice=TELL_THE_OPERATOR,
    attempt=_reply_in_public,
)


async def _follow_up(bench: Bench) -> None:
    """Send the panel again and delete the first, as when a hand follows the chat."""
    bench.panel = await bench.request.token.post(screens.running(), private=True)
    await bench.first_answer.delete()


FOLLOW_UP = Check(
    name=N_("Moving a private message"),
    effect=N_("Hands don't follow the chat down. `/eights hand` brings one back."),
    advice=TELL_THE_OPERATOR,
    attempt=_follow_up,
)


async def _follow_up_after_deletion(bench: Bench) -> None:
    await delete_private(await bench.request.token.post(screens.sample(), private=True))


FOLLOW_UP_AGAIN = Check(
    name=N_("Moving a private message twice"),
    effect=N_("Hands don't follow the chat down. `/eights hand` brings one back."),
    advice=TELL_THE_OPERATOR,
    after=FOLLOW_UP,
    attempt=_follow_up_after_deletion,
)


async def _notice_chat(bench: Bench) -> None:
    if bench.last_message_id < bench.message_id:
        raise Unexpected("a press did not carry the channel's last_message_id")


# This one needs a press that was made after the posts, so it comes after the questions.
NOTICE_CHAT = Check(
    name=N_("Noticing chat"),
    effect=N_("Hands don't follow the chat down. `/eights hand` brings one back."),
    advice=TELL_THE_OPERATOR,
    needs=THREADLESS,
    after=POST,
    attempt=_notice_chat,
)


SEE_PICTURES = Question(
    name=N_("Seeing the pictures"),
    effect=N_("Cards are shown as text."),
    advice=TELL_THE_OPERATOR,
    after=PICTURES,
    asking=screens.ask_about_pictures,
)

SEE_SUITS = Question(
    name=N_("Reading black suits"),
    effect=N_("Spades and clubs are hard to see on the dark theme."),
    advice=TELL_THE_OPERATOR,
    asking=screens.ask_about_suits,
)

MENUS = Question(
    name=N_("Clearing a menu"),
    effect=N_("A menu goes on showing an old choice."),
    advice=TELL_THE_OPERATOR,
    asking=screens.ask_about_menus,
)


def _mention_soon(bench: Bench) -> None:
    """Mention the manager after a while. A phone shows no notification while Discord is open."""

    async def mention() -> None:
        try:
            with speaking(bench.request.language):
                await _mention_the_manager(bench, "question")
        except FAILED as error:
            log_failure(OWNER, "mention the manager", error)
        # The test may have ended while the mention was on its way.
        if bench.finished:
            await bench.clean_up()

    bench.cancel_later(bench.tools.tasks.later(screens.MENTION_SECONDS, mention).cancel)


NOTIFICATION = Question(
    name=N_("Reading a notification"),
    effect=N_("Players who have switched apps may miss their turn."),
    advice=N_("Check your notification settings for this server, and try again."),
    after=MENTION,
    asking=screens.ask_about_notification,
    prepare=_mention_soon,
)


STEPS: tuple[SelfTestStep, ...] = (
    POST,
    EDIT,
    REPEAT,
    DELETE,
    OWN_MEMBER,
    MENTION,
    OPEN_THREAD,
    FIND_THREAD,
    POST_IN_THREAD,
    EDIT_BY_TOKEN,
    PICTURES,
    LATE_PICTURE,
    GRAPH,
    PUBLIC_REPLY,
    FOLLOW_UP,
    FOLLOW_UP_AGAIN,
    SEE_PICTURES,
    SEE_SUITS,
    MENUS,
    NOTIFICATION,
    NOTICE_CHAT,
)
