"""How to play, written from the terms in force."""

from bot.engine.cards import Rank
from bot.screens.hints import TIPS
from bot.screens.layout import FELT, Layout, panel, small, text
from bot.screens.options import SWITCHES, deal_label, decks_label, rules_name, switched_on
from bot.screens.words import duration
from bot.tables.play import MISSES_UNTIL_AWAY
from bot.tables.terms import Terms

# These are told where they belong in the story, not in the list of extras.
_TOLD = {"draw_one", "draw_by_choice", "hollywood"}


def rules_screen(terms: Terms) -> Layout:
    rules = terms.rules
    on = switched_on(rules)
    extras = [f"- **{s.label}:** {s.about}" for name, s in SWITCHES.items() if name in on - _TOLD]
    if rules.last_card_call:
        extras.append(
            "- Press **Last card!** with two cards on your turn, or with one. "
            "Until the next move, others can press **Catch**."
        )
    if rules.actions:
        extras.append("- Action cards do nothing as the first card or the winning one.")
    stuck = (
        "one card. If it fits, play it; if not, your turn ends."
        if rules.draw_one
        else "cards until one fits."
    )
    return panel(
        text(
            "## How to play",
            small(f"{rules_name(rules)} · {deal_label(rules.deal)} · {decks_label(rules.decks)}"),
            "Be the first to get rid of your cards.",
            "- On your turn, tap a card with the top card's **suit or rank**.",
            "- **Eights are wild.** Play one on any card and name the next suit.",
            f"- Nothing fits? **Draw** gives you {stuck}",
            f"- You {'may also' if rules.draw_by_choice else 'cannot'} draw when you could play.",
            "- With nothing left to draw, you play if you can and are passed if not.",
        ),
        text("### Extras", *extras) if extras else None,
        text(
            "### Scoring",
            f"Go out and score the cards that the others hold: an eight is {Rank.EIGHT.points}, "
            f"a picture card {Rank.KING.points}, an ace {Rank.ACE.points}, the rest their number. "
            "If nobody can play, the lowest hand scores the differences.",
            _winning(terms),
        ),
        text("### Tips", *(f"- {tip}" for tip in TIPS)),
        text(
            small(
                f"You have {duration(terms.turn_seconds)} a turn. Miss {MISSES_UNTIL_AWAY} running "
                "and a computer plays until you're back. Anyone gone at the end comes last."
            )
        ),
        colour=FELT,
    )


def _winning(terms: Terms) -> str:
    if terms.rules.hollywood:
        return (
            f"**Three games run at once, each to {terms.target:,}.** Each hand you win enters you "
            "in one more, and scores in all the open ones you've entered. Most games won takes "
            "the match, then most points."
        )
    return f"**First to {terms.target:,} wins.**" if terms.target else "**One hand decides it.**"
