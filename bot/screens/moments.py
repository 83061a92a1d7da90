"""Something to gloat about: the best moments of a hand or a match, and who has won how often."""

from collections.abc import Iterator, Sequence

from bot.languages import N_, _, ngettext
from bot.store.records import Tally
from bot.tables.moments import Kind, Moment


def moment_line(moment: Moment, names: Sequence[str]) -> str:
    name, cards = names[moment.seat], moment.cards
    match moment.kind:
        case Kind.HUGE_DRAW:
            return "🎣 " + ngettext(
                "**Big haul:** {name} drew {count} card in one turn.",
                "**Big haul:** {name} drew {count} cards in one turn.",
                cards,
                name=name,
            )
        case Kind.COMEBACK:
            return "🧗 " + ngettext(
                "**Comeback:** {name} held {count} card and still went out.",
                "**Comeback:** {name} held {count} cards and still went out.",
                cards,
                name=name,
            )
        case Kind.WILD_CARDS_LEFT:
            return "💎 " + ngettext(
                "**Buried treasure:** {name} was left with {count} wild card.",
                "**Buried treasure:** {name} was left with {count} wild cards.",
                cards,
                name=name,
            )
        case Kind.STACKED_PENALTY:
            return "🎁 " + ngettext(
                "**Special delivery:** {name} took a penalty of {count} card.",
                "**Special delivery:** {name} took a penalty of {count} cards.",
                cards,
                name=name,
            )


def tally_lines(tally: Tally, names: Sequence[str]) -> Iterator[str]:
    # NOTE: How many matches each person has won in the last few hours, and ever.
    lines = {N_("Tonight: {wins}"): tally.tonight, N_("All time: {wins}"): tally.ever}
    for words, by_seat in lines.items():
        if by_seat:
            yield _(words, wins=", ".join(f"{names[seat]} **{wins}**" for seat, wins in by_seat))
