"""A try in play or just lost, the rules, and the best line. All are private."""

from collections.abc import Sequence

from bot.engine.views import PublicView, SeatView
from bot.languages import _, ngettext
from bot.screens import story
from bot.screens.hand_extras import HandExtras, MakeId
from bot.screens.ids import Action
from bot.screens.layout import (
    FELT,
    Layout,
    Style,
    bold,
    divider,
    panel,
    row,
    small,
    text,
)
from bot.screens.pictures import Pictures
from bot.screens.results import hand_news, why_blocked
from bot.screens.turn import turn_screen
from bot.screens.words import dotted, suit_label, written
from cogs.daily.game import Known, Log, Progress, turns
from cogs.daily.screens import DailyAction
from cogs.daily.screens.words import (
    daily_button,
    par_words,
    seat_names,
    stars_key,
    title,
    today_button,
    which_try,
)

MOST_STOCK_IN_A_HAND = 10


def daily_ids(day: int) -> MakeId:
    """Makes the custom ids that send a press on a hand to the presser's game of this day."""

    def make_id(action: Action, move_number: int, detail: object) -> str:
        return DailyAction.DAILY.id(day, move_number, f"{action} {detail}".strip())

    return make_id


def game_screen(
    own: SeatView, progress: Progress, name: str, today: int, pictures: Pictures, note: str = ""
) -> Layout:
    """The ordinary hand, with no clock and no hints, and with what lost tries have shown."""
    day, names, public = progress.day, seat_names(name), own.public
    lines = [small(dotted(title(day), which_try(progress.try_number), par_words(progress.par)))]
    buttons = [daily_button(_("Rules"), "rules", day)]
    if public.log:
        buttons.append(daily_button(_("Give up this try"), "give-up", day, public.move_number))
    today_offer = None
    if day < today:
        lines.append(small(_("A new deal is ready, but you can finish this one first.")))
        today_offer = today_button()
    elif not public.log and not progress.known:
        lines.append(_("Play all your cards before the computer does. You have three tries."))
    if note:
        lines.append(note)
    known = None
    if progress.known:
        shown = progress.known._replace(stock=progress.known.stock[:MOST_STOCK_IN_A_HAND])
        known = text(*_known_lines(shown, names[1]))
    extras = HandExtras(
        daily_ids(day), note="\n".join(lines), button=today_offer, rows=[known, row(*buttons)]
    )
    return turn_screen(own, names, pictures, extras)


def lost_try_screen(own: SeatView, progress: Progress, name: str, today: int, note: str) -> Layout:
    """A try that was lost or given up, with what it taught for the next."""
    day, names = progress.day, seat_names(name)
    known = _known_lines(progress.known, names[1]) if progress.known else []
    again = daily_button(_("Try again"), "again", day, own.public.move_number, Style.GO)
    return panel(
        text(
            small(dotted(title(day), which_try(progress.try_number))),
            note,
            "## " + _("Not this time"),
            small(how_it_ended(own.public, names)),
            _("You had **{cards}** left.", cards=written(*own.cards)),
        ),
        divider(),
        text(_("The next try starts with the same cards. Now you know:"), *known),
        text(small(_("The same moves get the same replies, so change one."))),
        row(again, today_button() if day != today else None),
        colour=FELT,
    )


def how_it_ended(hand: PublicView, names: Sequence[str]) -> str | None:
    """Who went out, or why nobody could. A try that was given up has neither."""
    if not hand.outcome:
        return None
    return why_blocked(hand) or hand_news(hand, names)[0]


def _known_lines(known: Known, computer: str) -> list[str]:
    theirs = " ".join([written(*known.theirs), *"?" * known.unknown]).strip()
    lines = [_("{name} holds **{cards}**", name=computer, cards=theirs)]
    if known.stock:
        lines.append(_("Next in the stock: **{cards}**", cards=written(*known.stock)))
    return lines


def rules_screen(day: int) -> Layout:
    rules = (
        _("Match the top card's suit or rank. An eight goes on anything, and names a suit."),
        _("When stuck, you draw until a card fits. You may also draw one by choice."),
        _("Everyone gets the same cards, and the same moves get the same replies."),
        _("You have three tries. A lost one shows the computer's cards and some of the stock."),
        _("Par is the fewest turns in which the deal can be won."),
    )
    return panel(
        text("### " + _("Daily deal"), *(f"- {rule}" for rule in rules)),
        text(small(stars_key())),
        row(daily_button(_("Back"), "refresh", day)),
        colour=FELT,
    )


def best_line_screen(start: SeatView, log: Log, day: int, name: str, pictures: Pictures) -> Layout:
    """The quickest win: each of the player's turns, and the computer's reply."""
    names, lines = seat_names(name), []
    for count, turn in enumerate(turns(log)):
        if turn[0].seat == start.seat:
            lines.append(f"**{count // 2 + 1}.** {_own_turn(turn)}")
        else:
            lines.append(small(dotted(*story.latest(turn, names, 1))))
    return panel(
        text(small(title(day)), "### " + _("Best line")),
        text(
            small(_("Your turn on {card}", card=written(start.public.top))),
            f"## {pictures.cards(start.cards, start.chart)}",
        ),
        divider(),
        text(*lines),
        colour=FELT,
    )


def _own_turn(turn: Log) -> str:
    """A turn as an instruction, such as "Draw 2 cards · 8♦ → ♣ Clubs"."""
    drawn, last = sum(event.taken for event in turn), turn[-1]
    draw = ngettext("Draw {count} card", "Draw {count} cards", drawn) if drawn else None
    if not last.played:
        return dotted(draw, _("Pass"))
    named = f" → {suit_label(last.suit)}" if last.suit else ""
    return dotted(draw, bold(written(*last.played)) + named)
