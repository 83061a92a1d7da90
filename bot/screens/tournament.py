"""A tournament's one public message: the sign-up sheet, then the bracket."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from bot.engine.scoring import Sheet
from bot.languages import N_, _, listed, ngettext
from bot.screens.confirmations import thread_is_slow
from bot.screens.ids import Action
from bot.screens.layout import GOLD, Layout, Mention, Style, bold, button, panel, row, small, text
from bot.screens.names import NAME_WIDTH, Named, names_of
from bot.screens.scorings import words_for
from bot.screens.terms import goal, rules_name, turn_time
from bot.screens.words import at, channel_link, dotted, relative
from bot.tables.views import Verdict
from bot.tournaments.bracket import Bracket, Heat
from bot.tournaments.tournament import FIELD, Finish, Tournament

# Under Discord's 4,000 characters and about 10,000 bytes, with room for the rest of the message.
MOST_CHARACTERS, MOST_BYTES = 3500, 9000

_FINISHES = {
    Finish.PLAYED_OUT: N_("Nobody is left, so the tournament has ended with no winner."),
    Finish.TOO_FEW: N_("Too few joined, so the tournament is off."),
    Finish.CANCELLED: N_("The tournament was cancelled."),
    Finish.NO_THREADS: N_(
        "I could not make its threads or post in them, so the tournament is off."
    ),
}


class ThreadDelay(Enum):
    """Why some of a round's tables are still waiting for a thread."""

    SLOW = auto()
    REFUSED = auto()


@dataclass(frozen=True, slots=True)
class LiveHeat:
    thread_id: int
    user_ids: tuple[int | None, ...]  # by seat
    sheet: Sheet


@dataclass(frozen=True, slots=True)
class TournamentView:
    tournament: Tournament
    tables: tuple[LiveHeat | None, ...]  # for each heat
    delay: ThreadDelay | None = None


def tournament_screen(view: TournamentView) -> Layout:
    t, terms = view.tournament, view.tournament.terms
    about = small(dotted(rules_name(terms), goal(terms), turn_time(terms.turn_seconds)))
    title = "## 🏆 " + _("Tournament")
    if champion := t.champion:
        name = names_of(t.entrants)[t.entrants.index(champion)]
        field = ngettext("{count} player took part.", "{count} players took part.", len(t.entrants))
        return panel(text(title, about, f"### {_crowned(name)}", field), colour=GOLD)
    if t.finish is Finish.PLAYED_OUT and t.bracket and t.bracket.still_in:
        return panel(text(title, _no_title()))
    if t.finish:
        return panel(text(title, _(_FINISHES[t.finish])))
    join = button(_("Join"), Action.TOURNAMENT.id(t.id, 0, "join"), Style.PRIMARY)
    leave = button(_("Leave"), Action.TOURNAMENT.id(t.id, 0, "leave"))
    start = button(_("Start"), Action.TOURNAMENT.id(t.id, 0, "start"), Style.GO)
    cancel = button(_("Cancel"), Action.TOURNAMENT.id(t.id, 0, "cancel"))
    return panel(
        text(title, about, _status(t), _delay_words(view.delay)),
        text(_fitted(view)),
        row(cancel, leave) if t.bracket else row(join, leave, start),
        None if t.bracket else row(cancel),
        colour=GOLD,
    )


def thread_name(tournament: Tournament, heat: Heat) -> str:
    bracket = tournament.bracket
    if not bracket or bracket.final:
        return _("Tournament final")
    return _(
        "Round {round}, table {table}", round=bracket.round, table=bracket.heats.index(heat) + 1
    )


def carrying_on() -> Layout:
    """What is posted for a moment in a thread, to see whether a table can go on there."""
    return panel(text(_("Opening…")))


def crowning(user_id: int) -> Mention:
    return Mention(_crowned(at(user_id)), (user_id,), [])


def verdict_lines(
    verdict: Verdict | None, players: Sequence[Named], reader: int | None
) -> list[str]:
    """For the hand of someone whose table has ended."""
    if not verdict:
        return []
    names = dict(zip((player.user_id for player in players), names_of(players), strict=True))
    chosen = [names[user_id] for user_id in verdict.chosen if user_id in names]
    if verdict.final and chosen:
        return [bold(_crowned(chosen[0]))]
    if verdict.final:
        return [bold(_("The tournament has ended with no winner."))]
    if reader in verdict.chosen:
        return [bold(_("You're through to the next round."))]
    return [bold(_("You're out of the tournament.")), _through(chosen)]


def _delay_words(delay: ThreadDelay | None) -> str | None:
    if delay is ThreadDelay.SLOW:
        return thread_is_slow()
    if delay is ThreadDelay.REFUSED:
        return "⚠️ " + _(
            "Tables are on hold, with their clocks stopped. Ask an admin to check that I have "
            "**Create Public Threads** and **Send Messages in Threads** here. "
            "After ten minutes of this, the tournament is off."
        )
    return None


def _no_title() -> str:
    return _("No card was played at the last table, so the tournament has ended with no winner.")


def _through(names: Sequence[str]) -> str:
    return _("Through: {names}", names=listed(names)) if names else _("Nobody is through")


def _crowned(name: str) -> str:
    return "👑 " + _("{name} is the champion!", name=name)


def _status(t: Tournament) -> str:
    when = relative(t.due_at or 0)
    if not t.bracket:
        joined = _("{number} of {most} have joined.", number=len(t.entrants), most=FIELD[-1])
        rule = _(
            "A knockout at tables of up to {size}. It needs {least}, and starts {when} or when "
            "the organiser presses **Start**.",
            size=t.table_size,
            least=FIELD[0],
            when=when,
        )
        return f"{rule}\n**{joined}**"
    stage = _("Final") if t.bracket.final else _("Round {number}", number=t.bracket.round)
    if t.due_at:
        return f"### {stage}\n" + _("The next round starts {when}.", when=when)
    rule = _("The better half of each table goes through. A tie goes to the higher seed.")
    return f"### {stage}" if t.bracket.final else f"### {stage}\n{small(rule)}"


def _fitted(view: TournamentView) -> str:
    """With shorter names, and at last with none, until it fits one message."""
    t = view.tournament
    for width in (NAME_WIDTH, 8, 4, 0):
        names = names_of(t.entrants, width) if width else ["…"] * len(t.entrants)
        lines = "\n".join(_heat_lines(view, t.bracket, names)) if t.bracket else dotted(*names)
        if len(lines) <= MOST_CHARACTERS and len(lines.encode()) <= MOST_BYTES:
            break
    return lines


def _heat_lines(view: TournamentView, bracket: Bracket, names: Sequence[str]) -> Iterator[str]:
    entrants = view.tournament.entrants
    for heat, live in zip(bracket.heats, view.tables, strict=True):
        thread_id = live.thread_id if live else heat.thread_id
        link = channel_link(thread_id) if thread_id else None
        if heat.through is not None:
            through = [names[seed] for seed in heat.through if seed not in bracket.withdrawn]
            yield dotted(link or _("Bye"), f"✅ {_through(through)}")
            continue
        scores = (
            {
                user_id: words_for(live.sheet.scoring).total(live.sheet, n)
                for n, user_id in enumerate(live.user_ids)
            }
            if live
            else {}
        )
        yield link or _("Opening…")
        yield small(
            dotted(*(f"{names[n]} {scores.get(entrants[n].user_id, 0)}" for n in heat.players))
        )
