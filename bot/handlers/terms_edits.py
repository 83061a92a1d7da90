"""What the host's options and the manager's settings share."""

from collections.abc import Callable

from bot.screens.layout import Layout
from bot.screens.options import Editing
from bot.store import servers
from bot.store.database import Database
from bot.tables.refusals import Refused, Why
from bot.tables.snapshot import load_terms
from bot.tables.terms import SavedRules, Terms

# Returns the changed terms, or raises `Refused`.
Edit = Callable[[Terms], Terms]

# Renders the page to show after an edit.
Page = Callable[[Editing], Layout]


async def saved_rules(db: Database, guild_id: int) -> list[SavedRules]:
    """The rules that a server keeps under a name, oldest first."""
    rows = await servers.rule_sets(db, guild_id)
    return [SavedRules(row.id, row.name, load_terms(row.terms).rules) for row in rows]


def find_saved(saved: list[SavedRules], rule_set_id: int) -> SavedRules:
    """The set with this id. It is refused if the set was deleted after a page had offered it."""
    for rule_set in saved:
        if rule_set.id == rule_set_id:
            return rule_set
    raise Refused(Why.NO_SUCH_RULE_SET)
