"""The options of `/eights start`, and the terms and computer players that they ask for."""

from dataclasses import replace

from discord.app_commands import Choice
from pydantic import BaseModel, model_validator

from bot.engine.limits import MAX_PLAYERS, Clash
from bot.engine.rules import PRESETS, Preset
from bot.languages import N_
from bot.players.levels import Level
from bot.routing.turn_times import NOT_A_TIME
from bot.store import servers
from bot.store.database import Database
from bot.store.servers import Server
from bot.tables.refusals import Refused, Why
from bot.tables.snapshot import load_terms
from bot.tables.terms import SavedRules, Terms

# What the commands that take these options offer and say.
PRESET_CHOICES = [Choice(name=preset.value, value=preset.value) for preset in Preset]
RULES_HELP = N_("Which rules to play by")
HANDS_HELP = N_("How many hands a match lasts, from 1 to 20")
TURN_TIME_HELP = N_("Time a turn, such as 90, 10 min or 2h")


def default_terms(server: Server) -> Terms:
    """The terms that new tables on a server start from."""
    if server.terms:
        return load_terms(server.terms)
    return Terms()


class StartOptions(BaseModel, frozen=True):
    """What someone gave a command. An option that is None comes from the server's defaults.

    A `New table` button carries these in its custom id, in this order, with "|" between them.
    """

    rules: Preset | None = None
    level: Level | None = None
    target: int | None = None
    hands: int | None = None
    turn_seconds: int | None = None
    computers: int | None = None
    rated: bool | None = None

    def as_detail(self) -> str:
        """These options as the last part of a custom id, such as `Classic||100||||1`."""
        parts = []
        for _name, value in self:
            if value is None:
                parts.append("")
            elif isinstance(value, int):
                parts.append(f"{value:d}")  # so that True is written as 1
            else:
                parts.append(str(value))
        return "|".join(parts)

    @model_validator(mode="before")
    @classmethod
    def _from_detail(cls, given: object) -> object:
        """Read back what `as_detail` wrote."""
        if not isinstance(given, str):
            return given
        parts = zip(cls.model_fields, given.split("|"), strict=True)
        return {name: text for name, text in parts if text}

    def terms(self, defaults: Terms) -> Terms:
        """The defaults, changed by each option that was given."""
        if self.target is not None and self.hands is not None:
            raise Refused(Why.TARGET_AND_HANDS)
        if self.hands == 0:
            raise Refused(Clash.HANDS_OUT_OF_RANGE)
        if self.turn_seconds == NOT_A_TIME:
            raise Refused(Why.NOT_A_TIME)
        terms = defaults
        if self.rules:
            terms = terms.with_rules(PRESETS[self.rules])
        if self.target is not None:
            terms = terms.with_length(self.target, 0)
        if self.hands is not None:
            terms = terms.with_length(terms.target, self.hands)
        if self.turn_seconds is not None:
            terms = replace(terms, turn_seconds=self.turn_seconds)
        if self.rated is not None:
            terms = replace(terms, rated=self.rated)
        return terms

    def computer_levels(self) -> list[Level]:
        """One level for each computer player. A level with no number asks for one computer."""
        if self.computers is None:
            return [self.level] if self.level else []
        if not 0 <= self.computers < MAX_PLAYERS:
            raise Refused(Why.COMPUTERS_OUT_OF_RANGE)
        return [self.level or Level.NORMAL] * self.computers


async def saved_rules(db: Database, guild_id: int) -> list[SavedRules]:
    """The rules that a server keeps under a name, oldest first."""
    rows = await servers.rule_sets(db, guild_id)
    return [SavedRules(row.id, row.name, load_terms(row.terms).rules) for row in rows]
