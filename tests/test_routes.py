"""Every form of custom id that was ever posted keeps its meaning, and nothing else has one."""

import json
from collections import Counter
from inspect import signature
from itertools import permutations

import pytest

from bot.app import COGS
from bot.engine.cards import Card, Suit
from bot.engine.rules import Preset
from bot.players.levels import Level
from bot.routing.presses import Unparsed
from bot.routing.router import Router
from bot.routing.start_options import StartOptions
from bot.screens import ids as links
from bot.screens.ids import Word
from bot.store.records import Period
from cogs.records.views import Measure
from tests import reading
from tests.loopback.saved import FORMATS

WORDS = [kind for kind in Word.__subclasses__() if kind.__module__.startswith(("bot.", "cogs."))]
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
    ("new-table:challenge", [], "in_thread", {}),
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
    ("amend:switches", [], "show_first_page_instead", {"menu": "switches", "picked": []}),
    ("amend:target", ["0"], "choose_target", {"target": 0}),
    ("amend:hands", ["3"], "show_first_page_instead", {"menu": "hands", "picked": ["3"]}),
    ("amend:countdown", ["5"], "choose_countdown", {"start": 5}),
    ("defaults:turn", ["60"], "choose_turn_time", {"seconds": 60}),
    ("defaults:deal", ["auto"], "show_first_page_instead", {"menu": "deal", "picked": ["auto"]}),
    ("defaults:decks", ["2"], "show_first_page_instead", {"menu": "decks", "picked": ["2"]}),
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
    ("season:no", [], "show_more", {}),
    ("season:yes", [], "start_new_season", {}),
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
    ("daily:expert next", [], "show_best_line", {}),
    ("daily:remind off", [], "remind", {"wanted": False}),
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
    ("amend:role Q ♠", ["explode"]),
    ("amend:suits 11", ["red"]),
    ("server:language", ["tlh"]),
    ("server:list", [str(2**63)]),
    ("tournament:win", []),
]


def find(ending, values):
    action, detail = ending.split(":", 1)
    return Router(COGS).find(action, Unparsed(detail, values))


@pytest.mark.parametrize(("ending", "values", "handler", "arguments"), RELEASED)
def test_a_released_id_keeps_its_meaning(ending, values, handler, arguments):
    _, route, given = find(ending, values)
    assert route.handler.__name__ == handler
    assert repr(sorted(given.items())) == repr(sorted(arguments.items()))  # so types count too


@pytest.mark.parametrize(("ending", "values"), MALFORMED)
def test_a_malformed_id_or_value_is_unknown(ending, values):
    assert find(ending, values) is None


@pytest.mark.parametrize("saved", FORMATS, ids=lambda path: path.name)
def test_every_button_in_a_saved_example_can_call_its_handler(saved):
    messages = json.loads((saved / "messages.json").read_text())
    ids = {id_ for message in messages for id_ in reading.buttons(message["components"]).values()}
    assert ids
    for custom_id in ids:
        _, route, given = find(custom_id.split(":", 3)[3], [])
        signature(route.handler).bind("services", "request", "press", **given)


def test_every_action_has_a_route():
    words = {word for kind in WORDS for word in kind}
    assert {route.action for cog in COGS for route in cog.routes} == words


def test_no_two_cogs_claim_one_word_or_one_route():
    words = Counter(word.value for kind in WORDS for word in kind)
    assert max(words.values()) == 1
    # Cogs that share an action must differ in the first word of its detail, which is no parameter.
    claims = [{(r.action, r.detail.split(" ")[0]) for r in cog.routes} for cog in COGS]
    for one, other in permutations(claims, 2):
        for action, word in one:
            rivals = {its_word for its_action, its_word in other if its_action == action}
            assert not rivals or (word not in rivals and "{" not in word), (action, word)


def test_every_link_between_cogs_leads_somewhere():
    custom_ids = [each for each in vars(links).values() if str(each).startswith("c8:")]
    assert custom_ids
    assert all(find(custom_id.split(":", 3)[3], []) for custom_id in custom_ids)


def test_start_options_are_written_as_release_2_wrote_them():
    assert OPTIONS.as_detail() == "Classic|Easy|0|||2|0"
