"""The checks that refuse a set of options which cannot be played."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bot.engine.limits import MAX_HANDS, MAX_PLAYABLE, MAX_TARGET, Clash

if TYPE_CHECKING:
    from bot.engine.rules import Rules


def first_clash(rules: Rules, target: int, players: int, hands: int) -> Clash | None:
    return _scoring_clash(rules, target, hands) or _role_clash(rules) or _deal_clash(rules, players)


def _scoring_clash(rules: Rules, target: int, hands: int) -> Clash | None:
    if not 0 <= target <= MAX_TARGET:
        return Clash.TARGET_OUT_OF_RANGE
    if not 0 <= hands <= MAX_HANDS:
        return Clash.HANDS_OUT_OF_RANGE
    return rules.scoring(target, hands).clash(rules, target, hands)


def _role_clash(rules: Rules) -> Clash | None:
    chart = rules.chart()
    if len({card.rank for card in chart.wild if card.rank}) > 1:
        return Clash.TWO_WILD_RANKS
    if not chart.starters:
        return Clash.NO_STARTER
    # Only the answers to a penalty need counting. On any other turn the playable cards are one
    # suit, one rank, one wild rank and the joker, which come to 20 at most.
    if any(len(answers) > MAX_PLAYABLE for answers in chart.answers.values()):
        return Clash.TOO_MANY_PLAYABLE
    return None


def _deal_clash(rules: Rules, players: int) -> Clash | None:
    if players > rules.max_players:
        return Clash.TOO_MANY_PLAYERS
    if not rules.can_deal(players, rules.decks_used(players)):
        return Clash.TOO_FEW_CARDS
    return None
