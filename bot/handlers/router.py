"""From a custom id to its handler. Views are never stored, so every press comes here."""

import discord

from bot.handlers import hand, opening, options, records, review, rules, settings, table, tournament
from bot.handlers.boundary import serve
from bot.handlers.presses import read_press
from bot.handlers.services import Services
from bot.screens.ids import Action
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
    Action.REMATCH: opening.rematch,
    Action.NEW_TABLE: opening.new_table,
    Action.MENTIONED: hand.from_mention,
    Action.PLAY: hand.play_cards,
    Action.PICK_SUIT: hand.pick_suit,
    Action.SEVERAL: hand.pick_several,
    Action.DRAW: hand.draw,
    Action.PASS: hand.pass_,
    Action.CALL: hand.call,
    Action.HINT: hand.give_hint,
    Action.REFRESH: hand.refresh,
    Action.SIT: hand.sit,
    Action.CLAIM: hand.claim,
    Action.DETAILS: review.details,
    Action.REVIEW: review.review,
    Action.RULES: rules.turn_to,
    Action.OPTIONS: options.show,
    Action.AMEND: options.amend,
    Action.COMPUTERS: options.computers,
    Action.INVITE: options.invite,
    Action.LOCK: options.lock,
    Action.DEFAULTS: settings.defaults,
    Action.SERVER: settings.server,
    Action.RULE_SETS: settings.rule_sets,
    Action.SEASON: settings.season,
    Action.BOARD: records.board,
    Action.STATS: records.stats,
    Action.SHARE: records.share,
    Action.HISTORY: records.history,
    Action.SHEET: records.sheet,
    Action.FORGET: records.forget,
    Action.TOURNAMENT: tournament.press,
}

# These count towards flooding only when refused, so that a valid move is never slowed.
MOVES = {
    *(Action.PLAY, Action.PICK_SUIT, Action.SEVERAL, Action.DRAW, Action.PASS),
    *(Action.CALL, Action.CATCH, Action.NEXT_HAND),
}

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


async def route(services: Services, interaction: discord.Interaction) -> None:
    if interaction.type in _PRESSES:
        await serve(services, interaction, _press, counted=False)


async def _press(services: Services, request: Request) -> None:
    user_id, press = request.person.id, None
    try:
        press = read_press(request.interaction)
        if press.action not in MOVES and services.flood.too_many(user_id):
            raise Refused(Why.TOO_FAST)
        await HANDLERS[press.action](services, request, press)
    except Refused as refused:
        if (not press or press.action in MOVES) and services.flood.too_many(user_id):
            raise Refused(Why.TOO_FAST) from None
        if not press or not await hand.show_refusal(services, request, press, refused):
            raise
