"""What a player's hand says about the tournament, once their table has ended."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.languages import _
from bot.screens.layout import Component, Style, bold
from bot.screens.words import channel_link
from cogs.tournaments.rules.tournament import Tournament
from cogs.tournaments.screens.words import (
    crowned,
    standings_button,
    through_line,
    tournament_button,
)


class HeatVerdict(NamedTuple):
    """What a table's result means for its players' places in the tournament."""

    chosen: tuple[int, ...]  # the ids of the people who go on
    final: bool  # there is nothing left for them to go on to
    eliminates: bool  # a low place is enough to keep someone from going on
    tournament_id: int
    channel_id: int  # where the tournament shows what comes next

    def lines(self, names: Mapping[int | None, str], reader: int | None) -> list[str]:
        if not self.eliminates:
            return _swiss_lines(self, reader)
        chosen = [names[user_id] for user_id in self.chosen if user_id in names]
        if self.final and chosen:
            return [bold(crowned(chosen[0]))]
        if self.final:
            return [bold(_("The tournament has ended with no winner."))]
        if reader in self.chosen:
            return [bold(_("You're through to the next round.")), _wait_for_table()]
        watch = _(
            "Watch the rest from {channel}, or play on at a side table.",
            channel=channel_link(self.channel_id),
        )
        return [bold(_("You're out of the tournament.")), through_line(chosen), watch]

    def buttons(self, reader: int | None) -> list[Component]:
        """Offer the standings, and a side table to someone who is out while others play on."""
        standings = standings_button(self.tournament_id)
        if self.final or reader in self.chosen:
            return [standings]
        side_table = tournament_button(self.tournament_id, _("Side table"), "side-table", Style.GO)
        return [side_table, standings]


def side_table_link(thread_id: int) -> str:
    return _(
        "A side table is open in {thread}. Press **Join** there.", thread=channel_link(thread_id)
    )


def _swiss_lines(verdict: HeatVerdict, reader: int | None) -> list[str]:
    channel = channel_link(verdict.channel_id)
    if verdict.final:
        result = _("The result is in {channel} once every table has ended.", channel=channel)
        return [bold(_("That was the last round.")), result]
    if reader in verdict.chosen:
        return [bold(_("You play again in the next round.")), _wait_for_table()]
    way_back = _("If you were only away, press **Join** in {channel}.", channel=channel)
    return [bold(_("You're out of the tournament.")), way_back]


def _wait_for_table() -> str:
    return _("I'll mention you when your table is ready.")


def verdict_on(tournament: Tournament, table_id: int) -> HeatVerdict | None:
    """Return who goes on from a table of the latest round, once that is decided."""
    bracket, system = tournament.bracket, tournament.system
    if not bracket:
        return None
    for heat in bracket.heats:
        if heat.table_id == table_id and heat.decided:
            seeds = [seed for seed in heat.still_in if seed not in bracket.withdrawn]
            over = system.is_over(bracket)
            if over and system.champion(bracket) is None:
                seeds = []
            return HeatVerdict(
                chosen=tuple(tournament.entrants[seed].user_id for seed in seeds),
                final=over or system.is_last_round(bracket),
                eliminates=system.eliminates,
                tournament_id=tournament.id,
                channel_id=tournament.channel_id,
            )
    return None
