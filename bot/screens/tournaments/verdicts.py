"""What a player's hand says about the tournament, once their table has ended."""

from collections.abc import Sequence

from bot.languages import _
from bot.screens.ids import Action
from bot.screens.layout import Component, Style, bold, button
from bot.screens.names import Named, names_of
from bot.screens.tournaments.words import crowned, standings_button, through_line
from bot.screens.words import channel_link
from bot.tables.views import Verdict


def verdict_lines(
    verdict: Verdict | None, players: Sequence[Named], reader: int | None
) -> list[str]:
    if not verdict:
        return []
    if not verdict.eliminates:
        return _swiss_lines(verdict, reader)
    names = dict(zip((player.user_id for player in players), names_of(players), strict=True))
    chosen = [names[user_id] for user_id in verdict.chosen if user_id in names]
    if verdict.final and chosen:
        return [bold(crowned(chosen[0]))]
    if verdict.final:
        return [bold(_("The tournament has ended with no winner."))]
    if reader in verdict.chosen:
        return [bold(_("You're through to the next round.")), _wait_for_table()]
    watch = _(
        "Watch the rest from {channel}, or play on at a side table.",
        channel=channel_link(verdict.channel_id),
    )
    return [bold(_("You're out of the tournament.")), through_line(chosen), watch]


def verdict_buttons(verdict: Verdict | None, reader: int | None) -> list[Component]:
    """Offer the standings, and a side table to someone who is out while others play on."""
    if not verdict:
        return []
    standings = standings_button(verdict.referee_id)
    if verdict.final or reader in verdict.chosen:
        return [standings]
    custom_id = Action.TOURNAMENT.id(verdict.referee_id, 0, "side-table")
    return [button(_("Side table"), custom_id, Style.GO), standings]


def side_table_link(thread_id: int) -> str:
    return _(
        "A side table is open in {thread}. Press **Join** there.", thread=channel_link(thread_id)
    )


def _swiss_lines(verdict: Verdict, reader: int | None) -> list[str]:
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
