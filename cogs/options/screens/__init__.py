"""The pages of a host's options and a manager's settings."""

from bot.screens.ids import Word


class OptionsAction(Word):
    COMPUTERS = "computers"
    INVITE = "invite"
    LOCK = "lock"
    RULE_SETS = "rule-sets"
