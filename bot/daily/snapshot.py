"""The saved forms of a day's deal and of one person's game."""

from pydantic import TypeAdapter

from bot.daily.game import Deal
from bot.tables import snapshot
from bot.tables.snapshot import Codec, Saved

_DEAL = Codec(TypeAdapter(Saved[Deal]), {})

dump_daily_deal, load_daily_deal = _DEAL.dump, _DEAL.load
# A game is just a `Hand`, so it is saved in the same form as a table's deal.
dump_game, load_game = snapshot.dump_deal, snapshot.load_deal
