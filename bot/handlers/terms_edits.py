"""What the menus of terms hand to the host's options and the manager's settings."""

from collections.abc import Callable

from bot.screens.layout import Layout
from bot.tables.terms import Terms

# Returns the changed terms, or raises `Refused`.
Edit = Callable[[Terms], Terms]

# Renders the page to show afterwards, from the terms and the reason for any refusal.
Page = Callable[[Terms, str], Layout]
