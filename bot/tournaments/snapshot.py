"""The saved form of a tournament, and how an older one is brought up to date."""

from pydantic import TypeAdapter

from bot.tables.snapshot import Codec, Saved
from bot.tables.upgrades import State
from bot.tournaments.tournament import Tournament


def _tournament_2_to_3(tournament: State) -> State:
    tournament["forgotten"] = tournament.pop("marks", [])
    # Format 2 did not say whether a card was played, so every decided table is taken as played.
    for heat in tournament.get("bracket", {}).get("heats", ()):
        heat["card_played"] = "thread_id" in heat
    return tournament


_CODEC = Codec(TypeAdapter(Saved[Tournament]), {2: _tournament_2_to_3})

dump_tournament, load_tournament = _CODEC.dump, _CODEC.load
