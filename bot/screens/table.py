"""The public table, at each stage of a match."""

from collections.abc import Iterator

from bot.engine.moves import Act, Event
from bot.engine.views import PublicView
from bot.screens.ids import Action
from bot.screens.layout import (
    FELT,
    GREY,
    Component,
    Layout,
    Style,
    beside,
    button,
    divider,
    notice,
    panel,
    row,
    small,
    text,
    thumbnail,
)
from bot.screens.lobby import lobby_screen
from bot.screens.options import rules_name
from bot.screens.pictures import SUIT_COLOURS, Pictures
from bot.screens.results import final_screen, hand_result, running_scores
from bot.screens.words import card_name, count, goal, listed, relative, suit_name, who, written
from bot.tables.clock import LOBBY_SECONDS, PAUSE_SECONDS
from bot.tables.seats import Ending, Presence
from bot.tables.views import MatchView, TableView

RECENT_EVENTS = 4

_UNSCORED = {
    Ending.STOPPED: "The game was stopped, with no scores recorded.",
    Ending.ABANDONED: "Nobody came back, so the game closed with no scores recorded.",
    Ending.IDLE: f"This lobby closed after {LOBBY_SECONDS // 60} quiet minutes.",
    Ending.EMPTY: "Everyone left, so this lobby closed.",
    Ending.CHANNEL_GONE: "This game has closed.",
}
_ABSENCES = {Presence.AWAY: "away", Presence.LEFT: "left", Presence.KICKED: "removed"}
_EVENTS = {
    Act.PLAYED: "{who} played {card}",
    Act.DREW: "{who} drew {count}",
    Act.TOOK: "{who} took {count} and lost the turn",
    Act.PASSED: "{who} couldn't play and passed",
    Act.SKIPPED: "{who} was skipped",
    Act.REVERSED: "{who} reversed the direction",
    Act.RESHUFFLED: "The discards were reshuffled",
    Act.CALLED: "{who} called last card",
    Act.CAUGHT: "{by} caught {who}, who drew {count}",
}


def table_screen(view: TableView, pictures: Pictures) -> Layout:
    match = view.match
    if view.ending and not view.ending.scored:
        return notice(_UNSCORED[view.ending], small("`/eights start` opens a new one."))
    if not match:
        return lobby_screen(view, pictures)
    title = small(
        f"{rules_name(view.terms.rules)} · {goal(view.terms.target)} · hand {match.hand_number}"
    )
    if view.ending:
        return final_screen(view, match, title, pictures)
    if match.hand.outcome:
        return _between_hands(view, match, title, pictures)
    hand = match.hand
    alt = card_name(hand.top) + (f", naming {suit_name(hand.named)}" if hand.named else "")
    catch = hand.exposed is not None
    return panel(
        text(title),
        beside(text(*_top_card(hand, pictures)), thumbnail(pictures.url(hand.top), alt)),
        text(*(_seat_line(view, match, number) for number in range(len(view.seats)))),
        text(*_state_of_play(view, match), *_asides(view)),
        text(*(small(_event_line(view, event, pictures)) for event in hand.log[-RECENT_EVENTS:])),
        row(
            button("My hand", Action.MY_HAND.id(view.id), Style.PRIMARY),
            button("Catch", Action.CATCH.id(view.id, hand.move_number), Style.DANGER)
            if catch
            else None,
            button("Rules", Action.RULES.id(view.id)),
        ),
        *_occasional_buttons(view),
        colour=GREY if view.paused_at else SUIT_COLOURS[hand.suit],
    )


def moved_screen() -> Layout:
    return notice("The table has moved down the channel.")


def _between_hands(view: TableView, match: MatchView, title: str, pictures: Pictures) -> Layout:
    coming = None if view.paused_at else small(f"Next hand {relative(match.deadline)}")
    return panel(
        text(title, *hand_result(view, match.hand, pictures, heading="##")),
        divider(),
        text(*running_scores(view, match.sheet)),
        text(*_asides(view), coming),
        row(
            button("Next hand", Action.NEXT_HAND.id(view.id, match.hand.move_number), Style.GO),
            button("My hand", Action.MY_HAND.id(view.id)),
        ),
        *_occasional_buttons(view),
        colour=FELT,
    )


def _top_card(hand: PublicView, pictures: Pictures) -> list[str]:
    stock = small(f"Stock {hand.stock}" if hand.stock else "Stock empty")
    if hand.named:
        mark = pictures.inline(hand.named) or written(hand.named)
        suit = suit_name(hand.named).capitalize()
        return [f"# {mark} {suit}", f"named with **{written(hand.top)}**", stock]
    return [f"# {written(hand.top)}", card_name(hand.top), stock]


def _seat_line(view: TableView, match: MatchView, number: int) -> str:
    seat, hand, sheet = view.seats[number], match.hand, match.sheet
    held = hand.counts[number]
    parts = [
        f"▶️ **{who(seat)}**" if number == hand.turn else f"▫️ {who(seat)}",
        "**1 card!**" if held == 1 else f"{held} cards",
    ]
    if len(sheet.games) > 1:
        parts.append("/".join(str(game.totals[number] or 0) for game in sheet.games))
    elif sheet.target:
        parts.append(f"{sheet.points(number):,} pts")
    if seat.absent:
        parts.append(f"*{_ABSENCES[seat.presence]}*")
    return " · ".join(parts)


def _state_of_play(view: TableView, match: MatchView) -> list[str]:
    hand = match.hand
    seat = view.seats[hand.turn]
    lines = []
    if len(view.seats) > 2 and any(action.reverses for action in hand.rules.action_cards):
        lines.append(small("↓ Play goes down the list" if hand.direction > 0 else "↑ Play goes up"))
    if hand.penalty:
        lines.append(f"⚠️ **{who(seat)}** must stack or take {hand.penalty}.")
    if seat.attended:
        lines.append(f"⏳ {who(seat)}'s turn ends {relative(match.deadline)}")
    return lines


def _asides(view: TableView) -> list[str]:
    lines = []
    if view.paused_at:
        closes = relative(view.paused_at + PAUSE_SECONDS)
        lines.append(f"⏸️ **Paused:** everyone is away. Closes {closes}, or with `/eights stop`.")
    if view.queue:
        lines.append(small(f"In next hand: {listed([who(seat) for seat in view.queue])}"))
    if view.stop_votes:
        waiting = sum(s.attended and s.user_id not in view.stop_votes for s in view.seats)
        lines.append(f"🛑 The host wants to stop unscored. Waiting for {count(waiting, 'player')}.")
    return lines


def _occasional_buttons(view: TableView) -> Iterator[Component | None]:
    if any(seat.may_return for seat in view.seats):
        yield row(button("I'm back", Action.JOIN.id(view.id, detail="back"), Style.GO))
    if view.stop_votes:
        yield row(
            button("Agree to stop", Action.VOTE.id(view.id, 0, "yes"), Style.DANGER),
            button("Keep playing", Action.VOTE.id(view.id, 0, "no")),
        )


def _event_line(view: TableView, event: Event, pictures: Pictures) -> str:
    by = "" if event.by is None else who(view.seats[event.by])
    card = event.card and pictures.card(event.card)
    line = _EVENTS[event.act].format(
        who=who(view.seats[event.seat]), card=card, count=event.count, by=by
    )
    named = event.act is Act.PLAYED and event.suit
    return f"{line} and named {suit_name(named)}" if named else line
