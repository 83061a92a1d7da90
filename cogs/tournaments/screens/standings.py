"""A tournament's standings: the whole field in order, and the tables of each round."""

from collections.abc import Sequence
from math import ceil

from bot.languages import _, decimal, number
from bot.screens.layout import (
    GOLD,
    Component,
    Layout,
    bold,
    button,
    divider,
    menu,
    option,
    panel,
    row,
    small,
    text,
)
from bot.screens.names import names_of
from bot.screens.words import dotted, medal, pts
from cogs.tournaments.rules.bracket import Bracket, Heat
from cogs.tournaments.rules.system import Ranked
from cogs.tournaments.rules.tournament import Tournament
from cogs.tournaments.screens import TournamentAction
from cogs.tournaments.screens.words import bye_line, name_of, round_name

WHOLE_FIELD = 0  # in place of a round's number
PLAYERS_A_PAGE = 32

Block = list[str]  # lines that stay together on a page


def standings_screen(
    tournament: Tournament, bracket: Bracket, reader: int, shown_round: int, page: int
) -> Layout:
    """Render one page of the whole field, or of one round's tables."""
    names = list(names_of(tournament.entrants))
    own_seed = tournament.seed_of(reader)
    if own_seed is not None:
        names[own_seed] = bold(names[own_seed])
    if shown_round in bracket.rounds:
        blocks = _round_blocks(tournament, bracket.rounds[shown_round], names)
        blocks_a_page, note = PLAYERS_A_PAGE // tournament.table_size, None
    else:
        shown_round = WHOLE_FIELD
        blocks = _field_blocks(tournament, bracket, names)
        blocks_a_page, note = PLAYERS_A_PAGE, _key_to_figures(tournament)
    pages = ceil(len(blocks) / blocks_a_page)
    page = min(page, pages - 1)
    about = [_subtitle(tournament, bracket, shown_round)]
    if pages > 1:
        about.append(_("page {page} of {pages}", page=page + 1, pages=pages))
    shown = blocks[page * blocks_a_page :][:blocks_a_page]
    return panel(
        text(f"## 🏆 {name_of(tournament)}", small(dotted(*about))),
        divider(),
        text(*(line for block in shown for line in block), note),
        _round_menu(tournament, bracket, shown_round),
        row(*_page_buttons(tournament, shown_round, page, pages)),
        row(button(_("Past tournaments"), TournamentAction.PAST_TOURNAMENTS.id())),
        colour=GOLD,
    )


def _subtitle(tournament: Tournament, bracket: Bracket, shown_round: int) -> str:
    if shown_round != WHOLE_FIELD:
        return round_name(tournament, bracket, shown_round)
    if tournament.champion:
        return _("Final standings")
    return round_name(tournament, bracket, bracket.round)


def _points(points: int) -> str:
    """Write a number of points, or nothing if there are none."""
    return pts(points) if points else ""


def _field_blocks(tournament: Tournament, bracket: Bracket, names: Sequence[str]) -> list[Block]:
    has_champion, blocks = tournament.champion is not None, []
    for place, ranked in enumerate(tournament.system.rank(bracket), 1):
        label = bold(f"{number(place)}.")
        if has_champion:
            label = medal(place)
        figures = _figures(tournament, bracket, ranked)
        blocks.append([dotted(f"{label} {names[ranked.player]}", *figures)])
    return blocks


def _figures(tournament: Tournament, bracket: Bracket, ranked: Ranked) -> list[str]:
    """Return what a player is ranked by."""
    is_in = ranked.player in bracket.still_in
    if not tournament.system.eliminates:
        figures = [
            bold(decimal(ranked.score)),
            decimal(ranked.opponents_score),
            _points(ranked.points),
        ]
        if not is_in:
            figures.append(_("left"))
        return figures
    if is_in and not tournament.finish:
        return [_("still in"), _points(ranked.points)]
    if not ranked.last_round:
        return []
    if ranked.last_round == bracket.round and tournament.system.is_last_round(bracket):
        return [_("Final"), _points(ranked.points)]
    return [_("out in round {number}", number=ranked.last_round), _points(ranked.points)]


def _key_to_figures(tournament: Tournament) -> str | None:
    if tournament.system.eliminates:
        return None
    return small(_("The score is in bold. Ties break by opponents' scores, then by points."))


def _round_blocks(
    tournament: Tournament, heats: Sequence[Heat], names: Sequence[str]
) -> list[Block]:
    blocks = []
    for table, heat in enumerate(heats, 1):
        if bye := bye_line([heat], names):
            blocks.append([bye])
            continue
        heading = "### " + _("Table {number}", number=table)
        if not heat.decided:
            blocks.append([heading, dotted(*(names[seed] for seed in heat.players))])
            continue
        best_first = sorted(heat.players, key=heat.score_of, reverse=True)
        results = [_result_line(tournament, heat, seed, names[seed]) for seed in best_first]
        blocks.append([heading, *results])
    return blocks


def _result_line(tournament: Tournament, heat: Heat, seed: int, name: str) -> str:
    place = heat.place_of(seed)
    if place is None:
        return dotted(name, _("no-show"))
    line = dotted(f"{bold(f'{place}.')} {name}", _points(heat.points_of(seed)))
    if not tournament.system.eliminates:
        return dotted(line, bold("+" + decimal(heat.score_of(seed))))
    if seed in heat.still_in:
        return f"{line} ✅"
    return line


def _round_menu(tournament: Tournament, bracket: Bracket, shown_round: int) -> Component | None:
    labels = {WHOLE_FIELD: _("Whole field")}
    for each in bracket.rounds:
        labels[each] = round_name(tournament, bracket, each)
    options = [option(label, each, chosen=each == shown_round) for each, label in labels.items()]
    return menu(TournamentAction.TOURNAMENT.id(tournament.id, 0, "round"), _("Standings"), options)


def _page_buttons(
    tournament: Tournament, shown_round: int, page: int, pages: int
) -> list[Component]:
    buttons = []
    for label, other_page in ((_("Previous"), page - 1), (_("Next"), page + 1)):
        if 0 <= other_page < pages:
            custom_id = TournamentAction.TOURNAMENT.id(
                tournament.id, other_page, f"round {shown_round}"
            )
            buttons.append(button(label, custom_id))
    return buttons
