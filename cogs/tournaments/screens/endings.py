"""How a tournament ended, and what to do next."""

from bot.languages import N_, _, decimal, ngettext, number
from bot.screens.layout import Component, beside, divider, row, small, text
from bot.screens.names import names_of
from bot.screens.pictures import TROPHY, Pictures
from bot.screens.words import day_and_time
from cogs.tournaments.rules.bracket import Bracket
from cogs.tournaments.rules.tournament import Finish, Tournament
from cogs.tournaments.screens.words import crowned, podium, standings_button

FINISHES = {
    Finish.PLAYED_OUT: N_("Nobody is left, so the tournament has ended with no winner."),
    Finish.TOO_FEW: N_("Too few joined, so the tournament is off."),
    Finish.CANCELLED: N_("The tournament was cancelled."),
    Finish.SKIPPED: N_("There is no tournament this week."),
    Finish.NO_THREADS: N_(
        "I could not make its threads or post in them, so the tournament is off."
    ),
}


def champion_parts(
    tournament: Tournament, bracket: Bracket, pictures: Pictures
) -> list[Component | None]:
    """Return the parts that follow the title of a tournament that has been won."""
    took_part = ngettext("{count} player took part.", "{count} players took part.", bracket.field)
    first_three = podium(tournament, bracket, names_of(tournament.entrants))
    tie_break = _tie_break(tournament, bracket)
    result = text(f"### {outcome(tournament)}", *first_three, tie_break, small(took_part))
    return [
        beside(result, pictures.large(TROPHY, _("A trophy among confetti"))),
        divider(),
        text(*_what_next(tournament)),
        row(standings_button(tournament.id)),
    ]


def _tie_break(tournament: Tournament, bracket: Bracket) -> str | None:
    """Say what decided the title, if the first two are level."""
    first, second, *_others = tournament.system.rank(bracket)
    by_seed = _("The tie went to the higher seed.")
    if tournament.system.eliminates:
        final = bracket.heats[0]
        level = [seed for seed in final.players if final.place_of(seed) == 1]
        return by_seed if len(level) > 1 and first.player == min(level) else None
    if first.score != second.score:
        return None
    if first.opponents_score != second.opponents_score:
        return _(
            "The tie was broken by opponents' scores, {first} to {second}.",
            first=decimal(first.opponents_score),
            second=decimal(second.opponents_score),
        )
    if first.points != second.points:
        return _(
            "The tie was broken by points, {first} to {second}.",
            first=number(first.points),
            second=number(second.points),
        )
    return by_seed


def ending_parts(tournament: Tournament) -> list[Component | None]:
    """Return the parts that follow the title of a tournament that has ended with no winner."""
    parts = [text(outcome(tournament), *_what_next(tournament))]
    if tournament.bracket:
        parts.append(row(standings_button(tournament.id)))
    return parts


def outcome(tournament: Tournament) -> str:
    """Say in one sentence how a finished tournament ended."""
    finish, bracket = tournament.finish or Finish.PLAYED_OUT, tournament.bracket
    if champion := tournament.champion:
        return crowned(names_of(tournament.entrants)[tournament.entrants.index(champion)])
    if finish is not Finish.PLAYED_OUT or not bracket or not bracket.still_in:
        return _(FINISHES[finish])
    return _("No card was played at the leader's tables, so there is no winner.")


def _what_next(tournament: Tournament) -> list[str]:
    if tournament.next_week_at:
        when = day_and_time(tournament.next_week_at)
        return [_("The next one starts {when}. Sign up below.", when=when)]
    lines = []
    if tournament.weekly and tournament.finish is Finish.TOO_FEW:
        lines.append(_("That is two weeks running, so the weekly night has stopped."))
    elif tournament.weekly:
        lines.append(_("The weekly night has stopped."))
    if tournament.finish is Finish.NO_THREADS:
        lines.append(
            _(
                "Ask an admin to allow me **Create Public Threads** "
                "and **Send Messages in Threads**."
            )
        )
    lines.append(_("`/eights tournament` opens a new one, and `/eights start` a single game."))
    return lines
