"""The checks that refuse a set of options which cannot be played."""

from bot.engine.limits import MAX_HANDS, MAX_PLAYABLE, MAX_TARGET, Clash
from bot.engine.rules import Rules
from bot.engine.scoring import COUNTDOWN_STARTS


def first_clash(rules: Rules, target: int, players: int, hands: int = 0) -> Clash | None:
    """Why these rules cannot be played, or None if they can.

    With `hands`, the match lasts that many hands and the target plays no part.
    """
    return _scoring_clash(rules, target, hands) or _role_clash(rules) or _deal_clash(rules, players)


def _scoring_clash(rules: Rules, target: int, hands: int) -> Clash | None:
    if not 0 <= target <= MAX_TARGET:
        return Clash.TARGET_OUT_OF_RANGE
    if not 0 <= hands <= MAX_HANDS:
        return Clash.HANDS_OUT_OF_RANGE
    if rules.countdown:
        return _countdown_clash(rules, target, hands)
    if rules.hollywood and (hands or not target):
        return Clash.HOLLYWOOD_NEEDS_TARGET
    return None


def _countdown_clash(rules: Rules, target: int, hands: int) -> Clash | None:
    if rules.countdown not in COUNTDOWN_STARTS:
        return Clash.COUNTDOWN_OUT_OF_RANGE
    if target or hands or rules.hollywood:
        return Clash.COUNTDOWN_HAS_NO_SCORE
    if any(card.rank for card in rules.chart().wild):
        return Clash.TWO_WILD_RANKS
    if rules.short_deck:
        return Clash.COUNTDOWN_NEEDS_EVERY_RANK
    # The winner must go out on every number, and each number bars different cards.
    for number in range(1, rules.countdown + 1):
        chart = rules.chart(number)
        if chart.barred.issuperset(chart.deck):
            return Clash.NO_WAY_OUT
    return None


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
