"""What the tournaments' handlers are given."""

from dataclasses import dataclass

from bot.routing.feature import Services
from cogs.tournaments.posts.champion_role import ChampionRoles
from cogs.tournaments.posts.publisher import Brackets
from cogs.tournaments.registry import TournamentRegistry


@dataclass(frozen=True)
class TournamentServices(Services):
    """The shared services, and the tournaments' own."""

    tournaments: TournamentRegistry
    brackets: Brackets
    champion_roles: ChampionRoles
