"""Every button, menu and form, and the handler that it calls. `presses.Route` explains a line.

A press takes the first route of its action that fits. Posted buttons outlive releases, so a route
that was released is never removed and never changes its meaning.
"""

from bot.handlers import (
    card_words,
    daily,
    daily_boards,
    hand,
    history,
    leaving,
    opening,
    options,
    records,
    rematch,
    review,
    rule_sets,
    rules,
    self_test,
    settings,
    table,
    terms_menus,
)
from bot.handlers.presses import Route
from bot.handlers.tournaments import presses as tournament
from bot.handlers.tournaments import records as tournament_records
from bot.handlers.tournaments import settings as nights
from bot.screens.ids import Action
from bot.screens.options import AS_EDITED
from bot.screens.settings import AUTOMATIC

# These count towards flooding only when they are refused, so that a valid move is never slowed.
MOVES = {
    *(Action.PLAY, Action.PICK_SUIT, Action.SEVERAL, Action.DRAW, Action.PASS),
    *(Action.CALL, Action.CATCH, Action.NEXT_HAND),
}

# When one of these is refused on a hand, the reason is shown on that hand.
ON_A_HAND = {
    *(Action.PLAY, Action.PICK_SUIT, Action.SEVERAL, Action.DRAW, Action.PASS, Action.CALL),
    *(Action.HINT, Action.SIT, Action.CLAIM, Action.REFRESH, Action.NEXT_HAND, Action.VOTE),
    Action.AUTO_PLAY,
}

_RANKING = "{measure} {period} {season}"


def _terms_routes(action: Action) -> list[Route]:
    """The menus that change terms. A host's options and a manager's settings both have them."""
    return [
        Route(action, terms_menus.show_first_page, "back"),
        Route(action, terms_menus.show_first_page, "preset", picked=AS_EDITED),
        Route(action, terms_menus.choose_saved_rules, "preset", picked="saved {rule_set_id}"),
        Route(action, terms_menus.choose_preset, "preset", picked="{preset}"),
        Route(action, terms_menus.choose_hands, "target", picked="hands {hands}"),
        Route(action, terms_menus.choose_target, "target", picked="{target}"),
        Route(action, terms_menus.choose_countdown, "countdown", picked="{start}"),
        Route(action, terms_menus.choose_turn_time, "turn", picked="{seconds}"),
        Route(action, terms_menus.show_second_page, "more"),
        Route(action, terms_menus.open_form, "form {form}"),
        Route(action, terms_menus.submit_form, "ticked {form} {were}", all_picked="ticked"),
        Route(action, terms_menus.show_cards, "cards"),
        Route(action, terms_menus.show_cards, "cards", picked="{rank}"),
        Route(action, terms_menus.show_cards, "suits {rank}", picked="{suits}"),
        Route(action, terms_menus.choose_role, "role {rank} {suits}", picked="{role}"),
        # Only releases 1 and 2 posted these.
        Route(action, terms_menus.choose_switches, "switches", all_picked="ticked"),
        Route(action, terms_menus.choose_hands, "hands", picked="{hands}"),
        Route(action, terms_menus.choose_deal, "deal", picked="{deal}"),
        Route(action, terms_menus.choose_decks, "decks", picked="{decks}"),
    ]


ROUTES = [
    # On the table
    Route(Action.JOIN, table.join),
    Route(Action.JOIN, table.come_back, "back"),
    Route(Action.LEAVE, table.leave),
    Route(Action.START, table.start),
    Route(Action.START, table.play_computer, "computer"),
    Route(Action.ADD_COMPUTER, table.add_computer),
    Route(Action.MY_HAND, table.my_hand),
    Route(Action.CATCH, table.catch),
    Route(Action.NEXT_HAND, table.next_hand),
    Route(Action.VOTE, table.vote, "{agrees}"),
    Route(Action.DETAILS, review.details),
    Route(Action.RULES, rules.turn_to),
    Route(Action.REMATCH, rematch.in_this_channel),
    # On the offer of a new table in a thread
    Route(Action.NEW_TABLE, opening.copy_in_thread),
    Route(Action.NEW_TABLE, rematch.in_thread, rematch.DETAIL),
    Route(Action.NEW_TABLE, opening.start_in_thread, "{options}"),
    # On the question whether to leave for good
    Route(Action.LEAVE, leaving.for_good, "for-good"),
    Route(Action.TOURNAMENT, tournament.withdraw, "withdraw"),
    Route(Action.LEAVE, leaving.stay, "stay"),
    # On a mention
    Route(Action.MENTIONED, hand.from_mention),
    # On a hand
    Route(Action.PLAY, hand.play_cards, "{cards} {suit}"),
    Route(Action.PLAY, hand.play_cards, "{cards}"),
    Route(Action.PICK_SUIT, hand.pick_suit, "{cards}"),
    Route(Action.SEVERAL, hand.pick_several),
    Route(Action.SEVERAL, hand.pick_several, "{group} {cards}"),
    Route(Action.SEVERAL, hand.pick_several, "{group}"),
    Route(Action.DRAW, hand.draw),
    Route(Action.PASS, hand.pass_),
    Route(Action.CALL, hand.call),
    Route(Action.HINT, hand.give_hint),
    Route(Action.REFRESH, hand.refresh),
    Route(Action.SIT, hand.sit),
    Route(Action.CLAIM, hand.claim_win),
    Route(Action.AUTO_PLAY, hand.switch_auto_play, "{on}"),
    Route(Action.REVIEW, review.review),
    # On a hand before the deal, and on the rules
    Route(Action.WORDS, card_words.switch, "{in_words}"),
    # On the host's options
    Route(Action.OPTIONS, options.show),
    Route(Action.COMPUTERS, options.add_computer, picked="add {level}"),
    Route(Action.COMPUTERS, options.remove_computer, picked="remove {name}"),
    Route(Action.INVITE, options.invite, all_picked="user_ids"),
    Route(Action.LOCK, options.lock),
    *_terms_routes(Action.AMEND),
    # On a manager's settings
    *_terms_routes(Action.DEFAULTS),
    Route(Action.SERVER, settings.show_more),
    Route(Action.SERVER, settings.choose_threads, "threads", picked="{threads}"),
    Route(Action.SERVER, settings.choose_language, "language", picked=AUTOMATIC),
    Route(Action.SERVER, settings.choose_language, "language", picked="{language}"),
    Route(Action.SERVER, settings.choose_organisers, "organisers", all_picked="role_ids"),
    Route(Action.SERVER, settings.put_on_boards, "list", all_picked="user_ids"),
    Route(Action.SERVER, settings.take_off_boards, "unlist", all_picked="user_ids"),
    Route(Action.RULE_SETS, rule_sets.show_rule_sets),
    Route(Action.RULE_SETS, rule_sets.ask_for_name, "ask"),
    Route(Action.RULE_SETS, rule_sets.save_rule_set, "save", picked="{name}"),
    Route(Action.RULE_SETS, rule_sets.replace_rule_set, "replace {rule_set_id}"),
    Route(Action.RULE_SETS, rule_sets.ask_to_delete, "delete", picked="{rule_set_id}"),
    Route(Action.RULE_SETS, rule_sets.delete_rule_set, "delete {rule_set_id}"),
    Route(Action.SEASON, settings.ask_about_new_season, "ask"),
    Route(Action.SEASON, settings.start_new_season, "yes"),
    Route(Action.SEASON, settings.keep_season, "no"),
    Route(Action.SELF_TEST, self_test.start),
    # On a self-test
    Route(Action.SELF_TEST, self_test.take_answer, "answer {answer}"),
    Route(Action.SELF_TEST, self_test.show_again, "refresh"),
    Route(Action.SELF_TEST, self_test.show_again, "suit", all_picked="picks"),
    Route(Action.SELF_TEST, self_test.show_again, "person", all_picked="picks"),
    # On the records
    Route(Action.BOARD, records.open_board, "open"),
    Route(Action.BOARD, records.show_board, "ranking", picked=_RANKING),
    Route(Action.BOARD, records.show_board, "season", picked=_RANKING),
    Route(Action.BOARD, records.show_board, _RANKING + " {_}"),
    Route(Action.BOARD, records.show_board, _RANKING),
    Route(Action.STATS, records.stats_in_season, "season", picked="{user_id} {season} {name}"),
    Route(Action.STATS, records.stats_in_season, "season", picked="{user_id} {season}"),
    Route(Action.SHARE, records.share_stats, "stats"),
    Route(Action.SHARE, records.share_board, "board " + _RANKING),
    Route(Action.HISTORY, history.turn_to),
    Route(Action.SHEET, history.sheet, "{history_page}"),
    Route(Action.VOID, history.ask_to_void, "ask {history_page}"),
    Route(Action.VOID, history.void, "yes {history_page}"),
    Route(Action.FORGET, records.ask_to_forget, "ask"),
    Route(Action.FORGET, records.forget, "yes"),
    Route(Action.FORGET, records.cancel_forgetting, "no"),
    # On the daily deal
    Route(Action.DAILY, daily.resume, "open"),
    Route(Action.DAILY, daily.open_today, "today"),
    Route(Action.DAILY, daily.play_card, "play {card} {suit}"),
    Route(Action.DAILY, daily.play_card, "play {card}"),
    Route(Action.DAILY, daily.pick_suit, "pick-suit {card}"),
    Route(Action.DAILY, daily.draw, "draw"),
    Route(Action.DAILY, daily.refresh, "refresh"),
    Route(Action.DAILY, daily.share, "share"),
    Route(Action.DAILY, daily.review, "review"),
    Route(Action.DAILY, daily.open_experts_game, "expert"),
    Route(Action.DAILY, daily.turn_to_experts_move, "expert {_}"),
    Route(Action.DAILY, daily_boards.show_today, "board"),
    Route(Action.DAILY, daily_boards.show_week, "week"),
    Route(Action.DAILY, daily_boards.show_settings, "settings"),
    Route(Action.DAILY, daily_boards.choose_channel, "channel", all_picked="channel_ids"),
    # On a tournament
    Route(Action.TOURNAMENT, tournament.join, "join"),
    Route(Action.TOURNAMENT, tournament.leave, "leave"),
    Route(Action.TOURNAMENT, tournament.start, "start"),
    Route(Action.TOURNAMENT, tournament.cancel, "cancel"),
    Route(Action.TOURNAMENT, tournament.confirm_cancel, "call-off"),
    Route(Action.TOURNAMENT, tournament.skip_week, "skip"),
    Route(Action.TOURNAMENT, tournament.keep, "keep"),
    Route(Action.TOURNAMENT, tournament.ask_whom_to_remove, "remove"),
    Route(Action.TOURNAMENT, tournament.remove, "remove", picked="{user_id}"),
    Route(Action.TOURNAMENT, tournament.side_table, "side-table"),
    # On the records of tournaments
    Route(Action.TOURNAMENT, tournament_records.open_standings, "standings"),
    Route(Action.TOURNAMENT, tournament_records.show_round, "round {shown}"),
    Route(Action.TOURNAMENT, tournament_records.show_round, "round", picked="{shown}"),
    Route(Action.PAST_TOURNAMENTS, tournament_records.show_past),
    Route(Action.CHAMPIONS, tournament_records.show_champions),
    # On the settings for game nights
    Route(Action.NIGHTS, nights.show),
    Route(Action.NIGHTS, nights.switch_champion_role, "champion {on}"),
    Route(Action.NIGHTS, nights.choose_ping_role, "ping", all_picked="role_ids"),
    Route(Action.TIME_ZONE, nights.show_zones),
    Route(Action.TIME_ZONE, nights.choose_zone, "pick", picked="{zone}"),
    Route(Action.TIME_ZONE, nights.ask_for_city, "ask"),
    Route(Action.TIME_ZONE, nights.search_zones, "search", picked="{typed}"),
]
