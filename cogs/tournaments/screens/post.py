"""A tournament's one public message: the sign-up sheet, then each round, and last how it ended."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import groupby

from bot.engine.scoring import Sheet
from bot.languages import _, decimal, listed, ngettext
from bot.screens.confirmations import thread_is_slow
from bot.screens.layout import (
    GOLD,
    Component,
    Layout,
    Style,
    bold,
    divider,
    panel,
    row,
    small,
    text,
    warning,
)
from bot.screens.names import NAME_WIDTH, names_of
from bot.screens.pictures import Pictures
from bot.screens.scorings import words_for
from bot.screens.terms import goal, rules_name, turn_time
from bot.screens.words import at, channel_link, day_and_time, dotted, relative
from cogs.tournaments.rules.bracket import Bracket, Heat
from cogs.tournaments.rules.tournament import FIELD, Entrant, Tournament
from cogs.tournaments.screens.endings import champion_parts, ending_parts
from cogs.tournaments.screens.words import (
    bye_line,
    name_of,
    round_name,
    standings_button,
    through_line,
    tournament_button,
)

# Under Discord's 4,000 characters and about 10,000 bytes, with room for the rest of the message.
MOST_CHARACTERS, MOST_BYTES = 3000, 8000
# A round's post names at least this many leaders, and at most this many who are level.
_LEADERS, _MOST_LEVEL = 5, 8
REGULAR = "🔁"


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


def tournament_screen(view: TournamentView, pictures: Pictures) -> Layout:
    tournament, terms = view.tournament, view.tournament.terms
    title = f"## 🏆 {name_of(tournament)}"
    about = small(dotted(rules_name(terms), goal(terms), turn_time(terms.turn_seconds)))
    if tournament.bracket and tournament.champion:
        result = champion_parts(tournament, tournament.bracket, pictures)
        return panel(text(title, about), divider(), *result, colour=GOLD)
    if tournament.finish:
        return panel(text(title), *ending_parts(tournament))
    if tournament.bracket:
        return panel(
            text(title, about), divider(), *_round_parts(view, tournament.bracket), colour=GOLD
        )
    heading = text(title, _system_words(tournament), about, small(_organiser_words(tournament)))
    return panel(heading, divider(), *_sign_up_parts(view), colour=GOLD)


def thread_name(tournament: Tournament, heat: Heat) -> str:
    """Name a heat's thread. It has none of the organiser's text, which AutoMod might refuse."""
    bracket, system = tournament.bracket, tournament.system
    if not bracket or (system.eliminates and system.is_last_round(bracket)):
        return _("Tournament final")
    return _(
        "Round {round}, table {table}", round=bracket.round, table=bracket.heats.index(heat) + 1
    )


def carrying_on() -> Layout:
    """What is posted for a moment in a thread, to see whether a table can go on there."""
    return panel(text(_("Opening…")))


def _sign_up_parts(view: TournamentView) -> list[Component | None]:
    tournament, start = view.tournament, view.tournament.due_at or 0
    count = len(tournament.entrants)
    notes = [relative(start)]
    if tournament.weekly:
        notes.append(_("changed for this week only") if tournament.usual else _("every week"))
    joined = bold(_("{number} of {most} have joined.", number=count, most=FIELD[-1]))
    if count < FIELD[0]:
        joined += " " + _("It needs {least}.", least=FIELD[0])
    reminder = None
    if tournament.reminds_later:
        reminder = small(_("Join, and I'll remind you ten minutes before."))
    every_week = about_regulars = None
    if tournament.weekly:
        every_week = tournament_button(tournament.id, _("Every week"), "every-week")
    if any(entrant.regular for entrant in tournament.entrants):
        words = _("Entered every week, until they leave or miss two nights running.")
        about_regulars = small(f"{REGULAR} {words}")
    remove = None
    if tournament.entrants:
        remove = tournament_button(tournament.id, _("Remove someone"), "remove")
    return [
        text(bold(_("Starts {when}", when=day_and_time(start))), small(dotted(*notes))),
        divider(),
        text(joined, _names_that_fit(view), about_regulars, reminder),
        row(
            tournament_button(tournament.id, _("Join"), "join", Style.PRIMARY),
            every_week,
            tournament_button(tournament.id, _("Leave"), "leave"),
        ),
        row(
            tournament_button(tournament.id, _("Start"), "start", Style.GO),
            tournament_button(tournament.id, _("Edit"), "edit"),
            tournament_button(tournament.id, _("Cancel"), "cancel"),
            remove,
        ),
    ]


def _system_words(tournament: Tournament) -> str:
    size = tournament.table_size
    if tournament.system.eliminates:
        return _("A knockout at tables of up to {size}.", size=size)
    if not tournament.rounds:
        return _("Swiss: everyone plays every round, at tables of up to {size}.", size=size)
    return ngettext(
        "Swiss: everyone plays {count} round, at tables of up to {size}.",
        "Swiss: everyone plays {count} rounds, at tables of up to {size}.",
        tournament.rounds,
        size=size,
    )


def _organiser_words(tournament: Tournament) -> str:
    name = at(tournament.organiser_id)
    if tournament.organiser_name:
        [name] = names_of([Entrant(tournament.organiser_id, tournament.organiser_name)])
    return _("Organised by {name}", name=name)


def _round_parts(view: TournamentView, bracket: Bracket) -> list[Component | None]:
    tournament = view.tournament
    join = None
    if tournament.takes_entrants:
        join = tournament_button(tournament.id, _("Join"), "join")
    return [
        text(
            f"### {round_name(tournament, bracket, bracket.round)}",
            _round_status(tournament, bracket),
            _delay_words(view.delay),
        ),
        text(_names_that_fit(view)),
        row(standings_button(tournament.id), join),
        row(
            tournament_button(tournament.id, _("Leave"), "leave"),
            tournament_button(tournament.id, _("Cancel"), "cancel"),
        ),
    ]


def _round_status(tournament: Tournament, bracket: Bracket) -> str | None:
    """Say when the next round starts, or else what this one is played for."""
    if tournament.due_at:
        return _("The next round starts {when}.", when=relative(tournament.due_at))
    if not tournament.system.eliminates:
        return small(_("You score the share of your table that you beat: 1 for a win."))
    if tournament.system.is_last_round(bracket):
        return None
    return small(_("The better half of each table goes through. A tie goes to the higher seed."))


def _delay_words(delay: ThreadDelay | None) -> str | None:
    if delay is ThreadDelay.SLOW:
        return thread_is_slow()
    if delay is ThreadDelay.REFUSED:
        return warning(
            _(
                "Tables are on hold, with their clocks stopped. Ask an admin to check that I have "
                "**Create Public Threads** and **Send Messages in Threads** here. "
                "After ten minutes of this, the tournament is off."
            )
        )
    return None


def _names_that_fit(view: TournamentView) -> str:
    """List the entrants or the round's tables, with names short enough to fit one message."""
    entrants = view.tournament.entrants
    for width in (NAME_WIDTH, 8, 4):
        listing = _listing(view, names_of(entrants, width))
        if len(listing) <= MOST_CHARACTERS and len(listing.encode()) <= MOST_BYTES:
            return listing
    return _listing(view, ("…",) * len(entrants))


def _listing(view: TournamentView, names: tuple[str, ...]) -> str:
    tournament, bracket = view.tournament, view.tournament.bracket
    if not bracket:
        named = zip(names, tournament.entrants, strict=True)
        return dotted(*(f"{name} {REGULAR}" if each.regular else name for name, each in named))
    lines: list[str | None] = []
    if not tournament.system.eliminates:
        lines += _leaders(tournament, bracket, names)
    if tournament.system.eliminates or not bracket.decided:
        for heat, live in zip(bracket.heats, view.tables, strict=True):
            if not heat.decided:
                lines += _table_in_play(tournament, heat, live, names)
            elif heat.thread_id:
                result = _result_words(tournament, bracket, heat, names)
                lines += [channel_link(heat.thread_id), small(f"✅ {result}")]
        lines.append(bye_line(bracket.heats, names))
    if latecomers := [names[seed] for seed in sorted(bracket.waiting - bracket.withdrawn)]:
        lines.append(small(_("In from the next round: {names}", names=listed(latecomers))))
    return "\n".join(line for line in lines if line).rstrip()


def _leaders(tournament: Tournament, bracket: Bracket, names: tuple[str, ...]) -> list[str]:
    """List the top of a Swiss after its last whole round, with a line for each score."""
    if not bracket.decided:
        if not bracket.earlier:
            return []
        *earlier, heats = bracket.earlier
        bracket = replace(bracket, heats=heats, earlier=tuple(earlier), round=bracket.round - 1)
    lines, shown = [bold(_("Standings after round {number}", number=bracket.round))], 0
    for score, level in groupby(tournament.system.rank(bracket), lambda ranked: ranked.score):
        if shown >= _LEADERS or not score:
            break
        players = [names[ranked.player] for ranked in level]
        shown += len(players)
        if len(players) > _MOST_LEVEL:
            players[_MOST_LEVEL:] = ["…"]
        lines.append(dotted(", ".join(players), bold(decimal(score))))
    lines[-1] += "\n"  # a gap before the tables
    return lines


def _table_in_play(
    tournament: Tournament, heat: Heat, live: LiveHeat | None, names: tuple[str, ...]
) -> list[str]:
    """Link to a table's thread, and list its players with their scores once those differ."""
    players = [names[seed] for seed in heat.players]
    if not live:
        return [_("Opening…"), small(dotted(*players))]
    scoring = words_for(live.sheet.scoring)
    totals = {user_id: scoring.total(live.sheet, n) for n, user_id in enumerate(live.user_ids)}
    if len(set(totals.values())) > 1:
        user_ids = [tournament.entrants[seed].user_id for seed in heat.players]
        players = [
            f"{name} {totals.get(id_, 0)}" for name, id_ in zip(players, user_ids, strict=True)
        ]
    return [channel_link(live.thread_id), small(dotted(*players))]


def _result_words(
    tournament: Tournament, bracket: Bracket, heat: Heat, names: tuple[str, ...]
) -> str:
    if tournament.system.eliminates:
        through = [seed for seed in heat.still_in if seed not in bracket.withdrawn]
        return through_line([names[seed] for seed in through])
    winners = [names[seed] for seed in heat.players if heat.place_of(seed) == 1]
    if not winners:
        return _("Nobody came")
    return _("First: {names}", names=listed(winners))
