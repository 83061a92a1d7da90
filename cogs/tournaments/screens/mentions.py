"""A tournament's messages in plain text, which is all that a notification shows."""

from bot.languages import _
from bot.screens.layout import Mention, warning
from bot.screens.refusals import explain
from bot.screens.words import at, at_role, day_and_time, relative
from bot.tables.refusals import Refused
from cogs.tournaments.rules.tournament import Tournament
from cogs.tournaments.screens.words import crowned, name_of


def sign_up_open(tournament: Tournament, role_id: int) -> Mention:
    words = _(
        "{role} The sign-up for **{name}** is open. It starts {when}.",
        role=at_role(role_id),
        name=name_of(tournament),
        when=day_and_time(tournament.due_at or 0),
    )
    return Mention(words, (), [], role_id)


def starting_soon(tournament: Tournament, role_id: int) -> Mention:
    words = _(
        "{role} **{name}** starts {when}. Press **Join** to play.",
        role=at_role(role_id),
        name=name_of(tournament),
        when=relative(tournament.due_at or 0),
    )
    return Mention(words, (), [], role_id)


def reminder(tournament: Tournament) -> Mention:
    words = _(
        "**{name}** starts {when}. If you can't make it, press **Leave**.",
        name=name_of(tournament),
        when=relative(tournament.due_at or 0),
    )
    return _to_entrants(tournament, f"⏰ {words}")


def moved(tournament: Tournament) -> Mention:
    words = _(
        "**{name}** now starts {when}. If you can't make it, press **Leave**.",
        name=name_of(tournament),
        when=day_and_time(tournament.due_at or 0),
    )
    return _to_entrants(tournament, f"📅 {words}")


def _to_entrants(tournament: Tournament, words: str) -> Mention:
    user_ids = tuple(entrant.user_id for entrant in tournament.entrants)
    return Mention(f"{words}\n" + " ".join(map(at, user_ids)), user_ids, [])


def crowning(user_id: int) -> Mention:
    return Mention(crowned(at(user_id)), (user_id,), [])


def role_not_given(refused: Refused) -> Mention:
    """Say why the champion did not get the server's role. It notifies nobody."""
    words = _("I did not move the champion's role. {reason}", reason=explain(refused))
    return Mention(warning(words), (), [])
