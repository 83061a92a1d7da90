"""The saved form of a tournament, and how an older one is brought up to date."""

from pydantic import TypeAdapter

from bot.tables.snapshot import Codec, Saved
from bot.tables.upgrades import State
from cogs.tournaments.rules.tournament import Tournament


def _tournament_2_to_3(tournament: State) -> State:
    tournament["forgotten"] = tournament.pop("marks", [])
    if bracket := tournament.get("bracket"):
        bracket["field"] = len(tournament["entrants"])
        for heat in bracket["heats"]:
            if "thread_id" in heat:
                _decided_heat_2_to_3(heat)
    return tournament


def _decided_heat_2_to_3(heat: State) -> None:
    """Fill in what format 2 did not keep. It only said who went through, in the order of places."""
    heat["card_played"] = True
    through = heat.get("through") or []
    places = {player: place for place, player in enumerate(through, 1)}
    heat["places"] = [places.get(player, len(through) + 1) for player in heat["players"]]


def _tournament_3_to_4(tournament: State) -> State:
    """Have the role told on the day, as format 3 told it only when the sign-up opened."""
    if tournament.get("reminder") == "waiting":
        tournament["reminder"] = "role waiting"
    # A title that has been given must not move because the tie-break has changed.
    if tournament.get("finish") and (bracket := tournament.get("bracket")):
        bracket["bye_is_an_opponent"] = False
    return tournament


_CODEC = Codec(TypeAdapter(Saved[Tournament]), {2: _tournament_2_to_3, 3: _tournament_3_to_4})

dump_tournament, load_tournament = _CODEC.dump, _CODEC.load
