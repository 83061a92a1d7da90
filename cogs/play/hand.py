"""Presses on a hand, and the ways to open one."""

from bot.engine.cards import Suit
from bot.engine.moves import Call, Draw, Fault, Move, Pass, Play
from bot.engine.views import SeatView
from bot.live.state import Transition
from bot.publishing.publisher import Publisher
from bot.routing.feature import Services
from bot.routing.presses import Cards, Number, Press
from bot.routing.reviews import hint_for
from bot.screens.auto_play import auto_play_explained, auto_play_lines
from bot.screens.hand import seat_offer
from bot.screens.hints import hint_words
from bot.screens.ids import as_hand
from bot.screens.layout import warning
from bot.screens.match_end import over_screen
from bot.screens.pickers import Picking
from bot.screens.refusals import explain
from bot.store import history
from bot.tables import auto_play, play, powers, seating
from bot.tables.refusals import Refused, Why
from bot.tables.snapshot import load_terms
from bot.tables.table import Table
from bot.tables.views import hand_view
from bot.transport.request import Request
from cogs.play.opening import offering_another_table
from cogs.play.refusals import PlayWhy


async def open_hand(publisher: Publisher, request: Request) -> None:
    """Send a player their hand as a new message. A spectator is offered a seat instead."""
    table, user_id = publisher.live.table, request.person.id
    if table.find(user_id) and not table.shuts_out(user_id):
        await publisher.hand(user_id).open(request)
        return
    async with offering_another_table(request):
        powers.require_welcome(table, user_id)
        await request.reply(as_hand(seat_offer(publisher.live.view)))


async def from_mention(services: Services, request: Request, press: Press) -> None:
    await open_hand(services.pressed(request, press.subject_id), request)


async def play_cards(
    services: Services, request: Request, press: Press, cards: Cards, suit: Suit | None = None
) -> None:
    """Play one card, or several with the last on top. `suit` is the one that a wild card names."""
    await _move(services, request, press, Play(cards[-1], suit, cards[:-1]))


async def draw(services: Services, request: Request, press: Press) -> None:
    await _move(services, request, press, Draw())


async def pass_(services: Services, request: Request, press: Press) -> None:
    await _move(services, request, press, Pass())


async def call(services: Services, request: Request, press: Press) -> None:
    await _move(services, request, press, Call())


async def pick_suit(services: Services, request: Request, press: Press, cards: Cards) -> None:
    """Ask which suit these cards should name."""
    picking = Picking(press.number, cards, suit_wanted=True)
    await _show_picker(services.pressed(request, press.subject_id), request, picking)


async def pick_several(
    services: Services,
    request: Request,
    press: Press,
    group: Number | None = None,
    cards: Cards = (),
) -> None:
    """Ask which group of cards to play together, and then for each card of it in turn."""
    publisher = services.pressed(request, press.subject_id)
    groups = _require_turn(publisher, request, press.number).several
    if group is None and len(groups) == 1:
        group = 0
    await _show_picker(publisher, request, Picking(press.number, cards, group=group))


async def give_hint(services: Services, request: Request, press: Press) -> None:
    publisher = services.pressed(request, press.subject_id)
    if not publisher.live.table.terms.hints:
        raise Refused(PlayWhy.HINTS_OFF)
    own = _require_turn(publisher, request, press.number)
    hint = await hint_for(services, publisher.live.table.seats, own)
    # The turn may have passed during a search, and the hint would then be for other cards.
    _require_turn(publisher, request, press.number)
    await publisher.hand(request.person.id).answer_press(request, hint_words(own, hint))


async def refresh(services: Services, request: Request, press: Press) -> None:
    await services.pressed(request, press.subject_id).hand(request.person.id).answer_press(request)


async def sit(services: Services, request: Request, press: Press) -> None:
    async with offering_another_table(request):
        await _change(services, request, press, lambda table: seating.join(table, request.person))


async def claim_win(services: Services, request: Request, press: Press) -> None:
    await _change(services, request, press, lambda table: powers.claim(table, request.person))


async def switch_auto_play(services: Services, request: Request, press: Press, on: bool) -> None:
    publisher, person = services.pressed(request, press.subject_id), request.person
    before = publisher.live.table
    report = before.seats[before.require_playing(person.id)].auto_play
    await publisher.live.change(lambda table: auto_play.switch(table, person, on=on))
    # Turning it off drops its report, which the pressed hand may have been too old to show.
    note = auto_play_explained() if on else "\n".join(auto_play_lines(report))
    await publisher.hand(person.id).answer_press(request, note)


async def show_refusal(
    services: Services, request: Request, press: Press, refused: Refused
) -> None:
    """Answer a refused press on a hand with the reason, over the hand as it is now.

    If the match is over, the hand shows how it ended. With nothing to show, the refusal is raised
    again, so that it is explained in a message of its own.
    """
    if refused.why is Why.GAME_OVER:
        match = await history.find_match(services.db, request.guild_id, press.subject_id)
        if not match:
            raise refused
        verdicts = (feature.verdict(match.id) for feature in services.features)
        verdict = next(filter(None, verdicts), None)
        reader, terms = request.person.id, load_terms(match.terms)
        await request.update(as_hand(over_screen(match, terms, reader, explain(refused), verdict)))
        return
    publisher = services.pressed(request, press.subject_id)
    if not publisher.live.table.find(request.person.id):
        raise refused
    await publisher.hand(request.person.id).answer_press(request, warning(explain(refused)))


async def _change(
    services: Services, request: Request, press: Press, transition: Transition[Table]
) -> None:
    """Change the table, and answer with the presser's hand."""
    publisher = services.pressed(request, press.subject_id)
    await publisher.live.change(transition)
    await publisher.hand(request.person.id).answer_press(request)


async def _move(services: Services, request: Request, press: Press, move: Move) -> None:
    """Make a move, and answer with the hand. A move that counts clears the flood count."""
    publisher, person = services.pressed(request, press.subject_id), request.person
    before = publisher.live.table
    after = await publisher.live.change(lambda t: play.press(t, person, move, press.number))
    if after is not before:
        services.flood.clear(person.id)
    await publisher.hand(person.id).answer_press(request)


async def _show_picker(publisher: Publisher, request: Request, picking: Picking) -> None:
    if not picking.fits(_require_turn(publisher, request, picking.move_number)):
        raise Refused(Fault.DOES_NOT_FIT)
    await publisher.hand(request.person.id).answer_press(request, picking=picking)


def _require_turn(publisher: Publisher, request: Request, move_number: int) -> SeatView:
    """The presser's view of the hand. Refuses unless this move number is their turn."""
    live = publisher.live
    live.table.require_playing(request.person.id)
    own = hand_view(live.table, live.view, request.person.id).turn
    if not own:
        raise Refused(Fault.OUT_OF_TURN)
    if own.public.move_number != move_number:
        raise Refused(Why.OUTDATED)
    return own
