"""The names of saved rules. A name means one set, in any letter case, and is never a preset's."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import count

from bot.engine.rules import Preset
from bot.languages import LANGUAGES, speaking
from bot.routing.start_options import saved_rules
from bot.screens.terms import TITLE_WIDTH, preset_name
from bot.store import servers
from bot.store.database import Database
from bot.tables.snapshot import Unreadable, dump_terms, load_terms
from cogs.options import store


def folded(name: str) -> str:
    """A name as it is compared with others."""
    return unicodedata.normalize("NFKC", name).casefold()


@cache
def preset_names() -> frozenset[str]:
    """The presets' folded names in every language, since any host may read the menu."""
    names: set[str] = set()
    for language in LANGUAGES:
        with speaking(language):
            names.update(folded(preset_name(preset)) for preset in Preset)
    return frozenset(names)


async def correct_stored_names(db: Database) -> None:
    """At start-up, number each set whose name is a preset's or an older set's.

    Earlier releases allowed such names, and a new preset or language can take one at any time.
    This is not a migration because SQLite knows the letter case only of English.
    """
    by_server = defaultdict(list)
    for guild_id, rule_set_id, name in await store.all_rule_set_names(db):
        by_server[guild_id].append((rule_set_id, name))
    for sets in by_server.values():
        for rule_set_id, name in _new_names(sets).items():
            await store.rename_rule_set(db, rule_set_id, name)
    for guild_id in await store.with_named_terms(db):
        with suppress(Unreadable):  # one server's damaged row must not keep the bot from starting
            await correct_name_of_defaults(db, guild_id)


async def correct_name_of_defaults(db: Database, guild_id: int) -> None:
    """Let the server's default terms keep a name only if that set has their rules."""
    saved = await saved_rules(db, guild_id)

    def corrected(stored: str | None) -> str:
        return dump_terms(load_terms(stored or "").truly_named(saved))

    stored = (await servers.load(db, guild_id)).terms
    if stored and corrected(stored) != stored:
        await store.edit_terms(db, guild_id, corrected)


def _new_names(sets: Sequence[tuple[int, str]]) -> dict[int, str]:
    """A free name for each of one server's sets that needs one. `sets` has ids and names."""
    claimed = set(preset_names())
    taken = claimed | {folded(name) for _id, name in sets}
    new_names = {}
    for rule_set_id, name in sets:
        if folded(name) in claimed:
            numbered = (f"{name[: TITLE_WIDTH - 2]} {n}" for n in count(2))
            new_names[rule_set_id] = next(each for each in numbered if folded(each) not in taken)
            taken.add(folded(new_names[rule_set_id]))
        claimed.add(folded(name))
    return new_names
