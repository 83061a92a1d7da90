"""From a custom id to its handler. Views are never stored, so every press comes here."""

from functools import partial
from typing import cast

import discord

from bot.handlers import hand, options, records, table
from bot.handlers.boundary import serve
from bot.handlers.services import Services
from bot.screens.ids import Action, read_press
from bot.tables.refusals import Refused, Why
from bot.transport.request import Request

HANDLERS = {
    Action.JOIN: table.join,
    Action.LEAVE: table.leave,
    Action.START: table.start,
    Action.ADD_COMPUTER: table.add_computer,
    Action.MY_HAND: table.my_hand,
    Action.CATCH: table.catch,
    Action.NEXT_HAND: table.next_hand,
    Action.VOTE: table.vote,
    Action.REMATCH: table.rematch,
    Action.NUDGED: hand.nudged,
    Action.PLAY: hand.play_card,
    Action.PICK_SUIT: hand.pick_suit,
    Action.DRAW: hand.draw,
    Action.CALL: hand.call,
    Action.HINT: hand.give_hint,
    Action.REFRESH: hand.refresh,
    Action.SIT: hand.sit,
    Action.RULES: options.table_rules,
    Action.OPTIONS: options.options,
    Action.AMEND: options.amend,
    Action.COMPUTERS: options.computers,
    Action.DEFAULTS: options.defaults,
    Action.SEASON: options.season,
    Action.BOARD: records.board,
    Action.STATS: records.stats,
    Action.HISTORY: records.history,
    Action.SHEET: records.sheet,
    Action.FORGET: records.forget,
}

# These count towards flooding only when refused, so that a valid move is never slowed.
MOVES = {Action.PLAY, Action.PICK_SUIT, Action.DRAW, Action.CALL, Action.CATCH, Action.NEXT_HAND}


async def route(services: Services, interaction: discord.Interaction) -> None:
    if interaction.type is discord.InteractionType.component:
        values = cast("dict[str, list[str]]", interaction.data).get("values", ())
        handle = partial(_press, custom_id=interaction.custom_id or "", values=tuple(values))
        await serve(services, interaction, handle, counted=False)


async def _press(
    services: Services, request: Request, custom_id: str, values: tuple[str, ...]
) -> None:
    user_id, press = request.person.id, None
    try:
        press = read_press(custom_id, values)
        if press.action not in MOVES and services.flood.too_many(user_id):
            raise Refused(Why.TOO_FAST)
        await HANDLERS[press.action](services, request, press)
    except Refused as refused:
        if (not press or press.action in MOVES) and services.flood.too_many(user_id):
            raise Refused(Why.TOO_FAST) from None
        if not press or not await hand.show_refusal(services, request, press, refused):
            raise
