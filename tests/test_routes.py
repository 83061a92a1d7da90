"""Every form of custom id that was ever posted keeps its meaning, and nothing else has one."""

import json
from inspect import signature

import pytest

from bot.engine.cards import Card, Suit
from bot.engine.rules import Preset
from bot.handlers.presses import Unparsed
from bot.handlers.router import find_route
from bot.handlers.routes import ROUTES
from bot.handlers.start_options import StartOptions
from bot.players.levels import Level
from bot.screens.ids import Action
from bot.store.records import Measure, Period
from bot.tables.refusals import Refused, Why
from tests import reading
from tests.loopback.saved import FORMATS

FOURS = (Card("4♥"), Card("4♣"))
WINS = {"measure": Measure.WINS, "period": Period.WEEK, "season": 2}
OPTIONS = StartOptions(rules=Preset.CLASSIC, level=Level.EASY, target=0, computers=2, rated=False)

# The action and detail, the values picked, the handler, and its arguments.
RELEASED = [
    ("join:back", [], "come_back", {}),
    ("vote:yes", [], "vote", {"agrees": True}),
    ("vote:no", [], "vote", {"agrees": False}),
    ("new-table:", [], "copy_in_thread", {}),
    ("new-table:rematch", [], "in_thread", {}),
    ("new-table:||||||", [], "start_in_thread", {"options": StartOptions()}),
    ("new-table:Classic|Easy|0|||2|0", [], "start_in_thread", {"options": OPTIONS}),
    ("play:Joker", [], "play_cards", {"cards": (Card.JOKER,)}),
    ("play:4♥,4♣ ♠", [], "play_cards", {"cards": FOURS, "suit": Suit.SPADES}),
    ("pick-suit:4♥,4♣", [], "pick_suit", {"cards": FOURS}),
    ("several:", [], "pick_several", {}),
    ("several:1", [], "pick_several", {"group": 1}),
    ("several:0 4♥,4♣", [], "pick_several", {"group": 0, "cards": FOURS}),
    ("computers:", ["add Easy"], "add_computer", {"level": Level.EASY}),
    ("computers:", ["remove Ada"], "remove_computer", {"name": "Ada"}),
    ("invite:", ["5", "6"], "invite", {"user_ids": [5, 6]}),
    ("amend:preset", ["Draw One"], "choose_preset", {"preset": Preset("Draw One")}),
    ("amend:preset", ["saved 3"], "choose_saved_rules", {"rule_set_id": 3}),
    ("amend:preset", ["edited"], "show_first_page", {}),
    ("amend:switches", [], "choose_switches", {"ticked": []}),
    ("amend:target", ["0"], "choose_target", {"target": 0}),
    ("amend:hands", ["3"], "choose_hands", {"hands": 3}),
    ("amend:countdown", ["5"], "choose_countdown", {"start": 5}),
    ("defaults:turn", ["60"], "choose_turn_time", {"seconds": 60}),
    ("defaults:deal", ["auto"], "choose_deal", {"deal": "auto"}),
    ("defaults:decks", ["2"], "choose_decks", {"decks": "2"}),
    ("defaults:cards", [], "show_cards", {}),
    ("defaults:cards", ["Joker"], "show_cards", {"rank": "Joker"}),
    ("defaults:suits 10", ["red"], "show_cards", {"rank": "10", "suits": "red"}),
    ("amend:role Q ♠", ["draw 5"], "choose_role", {"rank": "Q", "suits": "♠", "role": "draw 5"}),
    ("server:threads", ["0"], "choose_threads", {"threads": False}),
    ("server:language", ["auto"], "choose_language", {}),
    ("server:language", ["pt_BR"], "choose_language", {"language": "pt_BR"}),
    ("server:organisers", [], "choose_organisers", {"role_ids": []}),
    ("server:list", ["5"], "put_on_boards", {"user_ids": [5]}),
    ("server:unlist", ["5"], "take_off_boards", {"user_ids": [5]}),
    ("rule-sets:save", ["{a} b"], "save_rule_set", {"name": "{a} b"}),
    ("rule-sets:delete", ["3"], "ask_to_delete", {"rule_set_id": 3}),
    ("season:ask", [], "ask_about_new_season", {}),
    ("season:yes", [], "start_new_season", {}),
    ("season:no", [], "keep_season", {}),
    ("board:wins week 2 Next", [], "show_board", WINS),
    ("board:ranking", ["wins week 2"], "show_board", WINS),
    ("board:season", ["wins week 2"], "show_board", WINS),
    ("share:board wins week 2", [], "share_board", WINS),
    ("share:stats", [], "share_stats", {}),
    ("stats:season", ["5 2"], "stats_in_season", {"user_id": 5, "season": 2}),
    ("stats:season", ["5 2 A 1"], "stats_in_season", {"user_id": 5, "season": 2, "name": "A 1"}),
    ("sheet:4", [], "sheet", {"history_page": 4}),
    ("daily:open", [], "resume", {}),
    ("daily:play 8♦ ♣", [], "play_card", {"card": Card("8♦"), "suit": Suit.CLUBS}),
    ("daily:expert next", [], "turn_to_experts_move", {}),
    ("daily:channel", [], "choose_channel", {"channel_ids": []}),
    ("forget:yes", [], "forget", {}),
    ("forget:no", [], "cancel_forgetting", {}),
    *((f"tournament:{word}", [], word, {}) for word in ("join", "leave", "start", "cancel")),
]

MALFORMED = [
    ("play:", []),
    ("play:4♥,", []),
    ("play:4♥", ["4♥"]),
    ("draw:twice", []),
    ("several:-1", []),
    ("vote:perhaps", []),
    ("new-table:Classic", []),
    ("new-table:Chess||||||", []),
    ("computers:", []),
    ("computers:", ["add Easy", "add Easy"]),
    ("invite:", ["Ann"]),
    ("amend:deal", ["6"]),
    ("amend:role Q ♠", ["explode"]),
    ("amend:suits 11", ["red"]),
    ("server:language", ["tlh"]),
    ("server:list", [str(2**63)]),
    ("tournament:win", []),
]


def find(ending, values):
    action, detail = ending.split(":", 1)
    return find_route(Action(action), Unparsed(detail, values))


@pytest.mark.parametrize(("ending", "values", "handler", "arguments"), RELEASED)
def test_a_released_id_keeps_its_meaning(ending, values, handler, arguments):
    route, given = find(ending, values)
    assert route.handler.__name__ == handler
    assert repr(sorted(given.items())) == repr(sorted(arguments.items()))  # so types count too


@pytest.mark.parametrize(("ending", "values"), MALFORMED)
def test_a_malformed_id_or_value_is_unknown(ending, values):
    with pytest.raises(Refused) as refusal:
        find(ending, values)
    assert refusal.value.why is Why.UNKNOWN_BUTTON


@pytest.mark.parametrize("saved", FORMATS, ids=lambda path: path.name)
def test_every_button_in_a_saved_example_can_call_its_handler(saved):
    messages = json.loads((saved / "messages.json").read_text())
    ids = {id_ for message in messages for id_ in reading.buttons(message["components"]).values()}
    assert ids
    for custom_id in ids:
        route, given = find(custom_id.split(":", 3)[3], [])
        signature(route.handler).bind("services", "request", "press", **given)


def test_every_action_has_a_route():
    assert {route.action for route in ROUTES} == set(Action)


def test_start_options_are_written_as_release_2_wrote_them():
    assert OPTIONS.as_detail() == "Classic|Easy|0|||2|0"
