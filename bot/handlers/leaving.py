"""`/eights leave`, which asks first where there is no way back."""

from bot.handlers.presses import Press
from bot.handlers.services import Services
from bot.screens import confirmations
from bot.screens.ids import Action
from bot.screens.layout import notice
from bot.tables import attendance, seating
from bot.tables.live import LiveTable
from bot.transport.request import Request


async def command(services: Services, request: Request) -> None:
    live = services.in_channel(request).live
    if seating.leaving_is_final(live.table, request.person.id):
        confirm = Action.LEAVE.id(live.table.id, detail="for-good")
        await request.reply(confirmations.leaving_question(confirm))
    else:
        await _leave(live, request)


async def for_good(services: Services, request: Request, press: Press) -> None:
    await _leave(services.pressed(request, press.table_id).live, request)


async def stay(services: Services, request: Request, press: Press) -> None:
    await request.show(notice(confirmations.stayed()))


async def _leave(live: LiveTable, request: Request) -> None:
    table = await live.change(lambda table: seating.leave(table, request.person))
    number = table.seat_of(request.person.id)
    if number is not None and number == table.claimed_by:
        words = confirmations.left_as_winner()
    elif number is not None and table.seats[number].attendance.may_return and not table.ending:
        words = confirmations.left_for_now()
        if (rival := attendance.claimant(table)) is not None:
            words += " " + confirmations.rival_may_claim(table.seats[rival].name)
    else:
        words = confirmations.left()
    await request.show(notice(words))
