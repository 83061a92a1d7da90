"""What happened in a hand, as short sentences."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine.moves import Act, Event
from bot.languages import N_, _, ngettext
from bot.screens.words import suit_name, written

_OWN_MOVES = (Act.PLAYED, Act.DREW, Act.KEPT)
_SENTENCES = {
    Act.TOOK: N_("{name} lost the turn"),
    Act.PASSED: N_("{name} couldn't play and passed"),
    Act.KEPT: N_("{name} passed"),
    Act.SKIPPED: N_("{name} was skipped"),
    Act.REVERSED: N_("{name} reversed the direction"),
    Act.RESHUFFLED: N_("The discards were reshuffled"),
    Act.CALLED: N_("{name} called last card"),
    Act.CAUGHT: N_("{catcher} caught {name}"),
    Act.CANCELLED: N_("{name} cancelled the penalty"),
    Act.WENT_AGAIN: N_("{name} goes again"),
    Act.TIMED_OUT: N_("⏰ {name} ran out of time"),
}


def since_last_move(log: Sequence[Event], seat: int) -> Sequence[Event]:
    """The events since the seat last played, drew or kept a card, or all if it has not."""
    for n in range(len(log), 0, -1):
        if log[n - 1].seat == seat and log[n - 1].act in _OWN_MOVES:
            return log[n:]
    return log


def latest(events: Sequence[Event], names: Sequence[str], most: int) -> list[str]:
    """The last `most` sentences about these events, oldest first.

    A run of draws and the move that follows it make one sentence.
    """
    # Each event that gets a sentence, newest first, with the number of cards drawn before it.
    told: list[tuple[Event, int]] = []
    for event in reversed(events):
        if told and _is_draw_before(event, told[-1][0]):
            later, drawn = told[-1]
            told[-1] = later, drawn + event.count
        # A time-out may go over the limit, so that the clock's move never looks like the player's.
        elif len(told) < most or event.act is Act.TIMED_OUT:
            told.append((event, 0))
        else:
            break
    return [_sentence(event, drawn, names) for event, drawn in reversed(told)]


def _is_draw_before(event: Event, later: Event) -> bool:
    """Whether an event is a draw that the same seat followed with the later move."""
    return event.act is Act.DREW and later.seat == event.seat and later.act in _OWN_MOVES


def _sentence(event: Event, drawn: int, names: Sequence[str]) -> str:
    """One event in words. `drawn` is how many cards its seat drew just before it."""
    name, catcher = names[event.seat], ""
    if event.by is not None:
        catcher = names[event.by]
    if drawn:
        event = replace(event, count=event.count + drawn)
    match event:
        case Event(Act.PLAYED):
            return _played(event, drawn, name)
        case Event(Act.DREW, count=n):
            return ngettext("{name} drew {count} card", "{name} drew {count} cards", n, name=name)
        case Event(Act.KEPT, count=n) if n:
            return _("{name} drew and passed", name=name)
        case Event(Act.TOOK, count=n) if n:
            return ngettext(
                "{name} took {count} card and lost the turn",
                "{name} took {count} cards and lost the turn",
                n,
                name=name,
            )
        case Event(Act.CAUGHT, count=n) if n:
            return ngettext(
                "{catcher} caught {name}, who drew {count} card",
                "{catcher} caught {name}, who drew {count} cards",
                n,
                name=name,
                catcher=catcher,
            )
    return _(_SENTENCES[event.act], name=name, catcher=catcher)


def _played(event: Event, drawn: int, name: str) -> str:
    fields = {"name": name, "cards": written(*event.played)}
    if event.suit:
        fields["suit"] = suit_name(event.suit)
        if not drawn:
            return _("{name} played {cards} and named {suit}", **fields)
        return ngettext(
            "{name} drew {count} card, played {cards} and named {suit}",
            "{name} drew {count} cards, played {cards} and named {suit}",
            drawn,
            **fields,
        )
    if not drawn:
        return _("{name} played {cards}", **fields)
    return ngettext(
        "{name} drew {count} card and played {cards}",
        "{name} drew {count} cards and played {cards}",
        drawn,
        **fields,
    )
