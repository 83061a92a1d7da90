"""Messages that ping someone. They are plain text, which is all that a notification shows."""

from bot.screens.ids import Action
from bot.screens.layout import Mention, Style, button, row
from bot.tables.views import TableView


def your_turn(view: TableView, user_id: int) -> Mention:
    words = f"<@{user_id}>, it's your turn in Crazy Eights."
    my_hand = row(button("My hand", Action.NUDGED.id(view.id), Style.PRIMARY))
    return Mention(words, (user_id,), [my_hand] if my_hand else [])
