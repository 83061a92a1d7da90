"""Messages that ping someone. They are plain text, which is all that a notification shows."""

from collections.abc import Iterable, Sequence

from bot.languages import _, listed
from bot.screens.ids import Action
from bot.screens.layout import Layout, Mention, Style, button, row
from bot.screens.names import names_of, plain
from bot.screens.results import closed_words, match_news
from bot.screens.words import at, at_role, channel_link
from bot.tables.views import TableView


def your_turn(view: TableView, user_id: int) -> Mention:
    if view.policy.always_reachable:
        words = _("{name}, it's your turn in Crazy Eights.", name=_pings([user_id]))
    else:
        # The bot may be unable to delete it after the move, so it has to stay true.
        words = _("{name}, your turn came up in Crazy Eights.", name=_pings([user_id]))
    return Mention(words, (user_id,), _my_hand(view))


def invited(view: TableView, user_ids: Sequence[int]) -> Mention:
    names = _pings(user_ids)
    if not view.seats or view.awaited.isdisjoint(user_ids):
        words = _("{names}: you're invited to Crazy Eights. Press **Join**.", names=names)
    elif view.is_rematch:
        words = _("{names}: one more game of Crazy Eights? Press **Join**.", names=names)
    else:
        words = _(
            "{names}: {name} challenges you to Crazy Eights. Press **Join**.",
            names=names,
            name=plain(view.seats[0].name),
        )
    return Mention(words, tuple(user_ids), [])


def lobby_open(host: str, channel_id: int, role_id: int) -> Mention:
    """It is never edited, so it says what stays true after the lobby has gone."""
    words = _(
        "{role} {name} opened a table of Crazy Eights in {channel}.",
        role=at_role(role_id),
        name=plain(host),
        channel=channel_link(channel_id),
    )
    return Mention(words, (), [], role_id)


def table_ready(view: TableView, user_ids: Sequence[int]) -> Mention:
    words = _("{name}, here is your table of Crazy Eights.", name=_pings(user_ids))
    return Mention(words, tuple(user_ids), [])


def dealt(view: TableView, user_ids: Sequence[int]) -> Mention:
    words = _("{names}: Crazy Eights is dealt. Press **My hand**.", names=_pings(user_ids))
    return Mention(words, tuple(user_ids), [])


def thread_unlocked(view: TableView, user_ids: Sequence[int]) -> Mention:
    words = _("{names}: this thread is unlocked, so Crazy Eights goes on.", names=_pings(user_ids))
    return Mention(words, tuple(user_ids), [])


def marked_away(view: TableView, user_ids: Sequence[int]) -> Mention:
    words = _(
        "{name}, you missed your turns in Crazy Eights, so a computer has your cards. "
        "Press **I'm back** to go on.",
        name=_pings(user_ids),
    )
    return Mention(words, tuple(user_ids), [])


def ended(view: TableView, user_ids: Sequence[int]) -> Mention:
    news = match_news(view, names_of(view.seats)) if view.placings else closed_words(view)
    words = _("{names}: your game of Crazy Eights is over.", names=_pings(user_ids))
    # A hand is the only place that says what Auto-play did last.
    has_report = view.placings and any(seat.auto_play for seat in view.seats)
    return Mention(f"{words} {news}", tuple(user_ids), _my_hand(view) if has_report else [])


def _my_hand(view: TableView) -> Layout:
    my_hand = row(button(_("My hand"), Action.MENTIONED.id(view.id), Style.PRIMARY))
    return [my_hand] if my_hand else []


def _pings(user_ids: Iterable[int]) -> str:
    return listed([at(user_id) for user_id in user_ids])
