"""Presses on the public table. A hand repeats some of its buttons."""

from bot.engine.moves import Catch
from bot.live.state import Transition
from bot.players.levels import Level
from bot.publishing.publisher import Publisher
from bot.routing.feature import Services
from bot.routing.presses import Press
from bot.screens.ids import Action
from bot.screens.match_end import over_screen
from bot.screens.refusals import explain
from bot.screens.without_a_server import closed_with_no_result
from bot.store import history
from bot.tables import lobby, play, seating, stop_votes
from bot.tables.refusals import Refused, Why
from bot.tables.snapshot import load_terms
from bot.tables.table import Table
from bot.transport.request import Request
from bot.transport.tokens import now
from cogs.play.hand import open_hand
from cogs.play.opening import offering_another_table

# A press that arrives this soon after a match has ended was made before its last screen showed.
LATE_PRESS_SECONDS = 10


async def join(services: Services, request: Request, press: Press) -> None:
    await _take_seat(services, request, press, lambda table: seating.join(table, request.person))


async def come_back(services: Services, request: Request, press: Press) -> None:
    """`I'm back`. Unlike `Join`, it gives no seat to someone who had none."""

    def transition(table: Table) -> Table:
        if table.seat_of(request.person.id) is None:
            raise Refused(Why.NOT_SEATED)
        return seating.join(table, request.person)

    await _take_seat(services, request, press, transition)


async def leave(services: Services, request: Request, press: Press) -> None:
    await _change(services, request, press, lambda table: seating.leave(table, request.person))


async def start(services: Services, request: Request, press: Press) -> None:
    person, rng = request.person, services.rng
    await _deal(services, request, press, lambda t: lobby.start(t, person, rng, now()))


async def play_computer(services: Services, request: Request, press: Press) -> None:
    """`Play the computer`, which a host who is alone has in place of `Start`."""
    person, rng = request.person, services.rng
    await _deal(services, request, press, lambda t: lobby.start_against_computer(t, person, rng))


async def add_computer(services: Services, request: Request, press: Press) -> None:
    person = request.person
    await _change(services, request, press, lambda t: lobby.add_computer(t, person, Level.NORMAL))


async def catch(services: Services, request: Request, press: Press) -> None:
    person = request.person
    await _change(services, request, press, lambda t: play.press(t, person, Catch(), press.number))


async def next_hand(services: Services, request: Request, press: Press) -> None:
    person, rng = request.person, services.rng
    await _change(services, request, press, lambda t: play.next_hand(t, person, press.number, rng))


async def vote(services: Services, request: Request, press: Press, agrees: bool) -> None:
    """Answer someone's request to stop the match."""
    person = request.person
    await _change(services, request, press, lambda t: stop_votes.vote(t, person.id, agrees=agrees))


async def my_hand(services: Services, request: Request, press: Press) -> None:
    publisher = services.pressed(request, press.subject_id)
    await publisher.table.answer_press(request, update=False)
    await open_hand(publisher, request)


async def show_how_it_ended(services: Services, request: Request, press: Press) -> None:
    """Answer a press on a closed table whose last screen no token may have been left to show."""
    match = await history.find_match(services.db, request.guild_id, press.subject_id)
    # A mention is plain text, and cannot be turned into a screen. After a late press, an update
    # would replace the full result.
    is_late = match is not None and now() - match.ended_at < LATE_PRESS_SECONDS
    as_reply = press.action == Action.MENTIONED or is_late
    screen = closed_with_no_result()
    if match:
        over = explain(Refused(Why.GAME_OVER))
        reader, public = request.person.id, not (as_reply or request.on_private)
        screen = over_screen(match, load_terms(match.terms), reader, over, None, public=public)
    if as_reply:
        await request.reply(screen)
    else:
        await request.update(screen)


async def _deal(
    services: Services, request: Request, press: Press, transition: Transition[Table]
) -> None:
    """Deal with `transition`, and send the host a hand if theirs can no longer be edited."""
    publisher = await _change(services, request, press, transition)
    if not publisher.can_reach(request.person.id):
        await publisher.hand(request.person.id).open(request)


async def _take_seat(
    services: Services, request: Request, press: Press, transition: Transition[Table]
) -> None:
    """Seat the presser with `transition`, and send them their hand."""
    async with offering_another_table(request):
        publisher = await _change(services, request, press, transition)
        await publisher.hand(request.person.id).open(request)


async def _change(
    services: Services, request: Request, press: Press, transition: Transition[Table]
) -> Publisher:
    """Change the table, and answer by updating the pressed message: a hand, or the table."""
    publisher = services.pressed(request, press.subject_id)
    await publisher.live.change(transition)
    if request.on_private:
        await publisher.hand(request.person.id).answer_press(request)
    else:
        await publisher.table.answer_press(request)
    return publisher
