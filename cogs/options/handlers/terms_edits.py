"""What the host's options and the manager's settings share."""

from collections.abc import Callable

from bot.screens.layout import Layout
from bot.tables.refusals import Refused
from bot.tables.terms import SavedRules, Terms
from cogs.options.refusals import OptionsWhy
from cogs.options.screens.options import Editing

# Returns the changed terms, or raises `Refused`.
Edit = Callable[[Terms], Terms]

# Renders the page to show after an edit.
Page = Callable[[Editing], Layout]


def find_saved(saved: list[SavedRules], rule_set_id: int) -> SavedRules:
    """The set with this id. It is refused if the set was deleted after a page had offered it."""
    for rule_set in saved:
        if rule_set.id == rule_set_id:
            return rule_set
    raise Refused(OptionsWhy.NO_SUCH_RULE_SET)
