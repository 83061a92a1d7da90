"""Words and buttons that several of a tournament's screens share."""

from collections.abc import Sequence

from bot.languages import N_, _, decimal, listed
from bot.screens.layout import Component, Style, button
from bot.screens.names import plain
from bot.screens.words import dotted, medal
from cogs.tournaments.rules.bracket import Bracket, Heat
from cogs.tournaments.rules.swiss import Swiss
from cogs.tournaments.rules.tournament import LONGEST_NAME, SystemName, Tournament
from cogs.tournaments.screens import TournamentAction

PODIUM = 3

# NOTE: The two formats of a tournament.
SYSTEM_NAMES = {SystemName.KNOCKOUT: N_("Knockout"), SystemName.SWISS: N_("Swiss")}


def name_of(tournament: Tournament) -> str:
    if not tournament.name:
        return _("Tournament")
    return plain(tournament.name, width=2 * LONGEST_NAME)  # wide enough never to be cut


def crowned(name: str) -> str:
    return "👑 " + _("{name} is the champion!", name=name)


def through_line(names: Sequence[str]) -> str:
    if not names:
        return _("Nobody is through")
    return _("Through: {names}", names=listed(names))


def bye_line(heats: Sequence[Heat], names: Sequence[str]) -> str | None:
    """Name everyone who has a bye among these heats, if anyone has."""
    with_bye = [names[heat.players[0]] for heat in heats if heat.is_bye]
    if not with_bye:
        return None
    return _("Bye: {names}", names=listed(with_bye))


def round_name(tournament: Tournament, bracket: Bracket, number: int) -> str:
    system = tournament.system
    if isinstance(system, Swiss):
        return _("Round {number} of {rounds}", number=number, rounds=system.rounds)
    if number == bracket.round and system.is_last_round(bracket):
        return _("Final")
    return _("Round {number}", number=number)


def podium(tournament: Tournament, bracket: Bracket, names: Sequence[str]) -> list[str]:
    """List the first three, leaving out anyone who never came to a table."""
    system, lines = tournament.system, []
    for place, ranked in enumerate(system.rank(bracket)[:PODIUM], 1):
        heats = bracket.heats_of(ranked.player).values()
        if all(heat.place_of(ranked.player) is None for heat in heats):
            continue
        line = f"{medal(place)} {names[ranked.player]}"
        if not system.eliminates:
            line = dotted(line, decimal(ranked.score))
        lines.append(line)
    return lines


def tournament_button(
    tournament_id: int, label: str, detail: str, style: Style = Style.PLAIN
) -> Component:
    return button(label, TournamentAction.TOURNAMENT.id(tournament_id, detail=detail), style)


def standings_button(tournament_id: int) -> Component:
    return tournament_button(tournament_id, _("Standings"), "standings")
