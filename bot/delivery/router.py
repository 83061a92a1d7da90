"""From a custom id to its handler. Views are never stored, so every press comes here."""

from functools import partial
from typing import cast

import discord

from bot.delivery import at_hand, at_pages, at_setup, at_table
from bot.delivery.boundary import serve
from bot.delivery.request import Request
from bot.delivery.venue import Venue
from bot.screens.ids import Action, read_press
from bot.tables.refusals import Refused, Why

HANDLERS = {
    Action.JOIN: at_table.join,
    Action.LEAVE: at_table.leave,
    Action.START: at_table.start,
    Action.ADD_COMPUTER: at_table.add_computer,
    Action.MY_HAND: at_table.my_hand,
    Action.CATCH: at_table.catch,
    Action.NEXT_HAND: at_table.next_hand,
    Action.VOTE: at_table.vote,
    Action.REMATCH: at_table.rematch,
    Action.NUDGED: at_hand.nudged,
    Action.PLAY: at_hand.play_card,
    Action.PICK_SUIT: at_hand.pick_suit,
    Action.DRAW: at_hand.draw,
    Action.CALL: at_hand.call,
    Action.HINT: at_hand.give_hint,
    Action.REFRESH: at_hand.refresh,
    Action.SIT: at_hand.sit,
    Action.RULES: at_setup.table_rules,
    Action.OPTIONS: at_setup.options,
    Action.AMEND: at_setup.amend,
    Action.COMPUTERS: at_setup.computers,
    Action.DEFAULTS: at_setup.defaults,
    Action.SEASON: at_setup.season,
    Action.BOARD: at_pages.board,
    Action.STATS: at_pages.stats,
    Action.HISTORY: at_pages.history,
    Action.SHEET: at_pages.sheet,
    Action.FORGET: at_pages.forget,
}

# These count towards flooding only when refused, so that a valid move is never slowed.
MOVES = {Action.PLAY, Action.PICK_SUIT, Action.DRAW, Action.CALL, Action.CATCH, Action.NEXT_HAND}


async def route(venue: Venue, interaction: discord.Interaction) -> None:
    if interaction.type is discord.InteractionType.component:
        values = cast("dict[str, list[str]]", interaction.data).get("values", ())
        handle = partial(_press, custom_id=interaction.custom_id or "", values=tuple(values))
        await serve(venue, interaction, handle, counted=False)


async def _press(venue: Venue, request: Request, custom_id: str, values: tuple[str, ...]) -> None:
    user_id, press = request.person.id, None
    try:
        press = read_press(custom_id, values)
        if press.action not in MOVES and venue.flood.too_many(user_id):
            raise Refused(Why.TOO_FAST)
        await HANDLERS[press.action](venue, request, press)
    except Refused as refused:
        if (not press or press.action in MOVES) and venue.flood.too_many(user_id):
            raise Refused(Why.TOO_FAST) from None
        if not press or not await at_hand.redraw_refused(venue, request, press, refused):
            raise
