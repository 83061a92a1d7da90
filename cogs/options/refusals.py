"""This cog's own reasons for turning a request down. Each value is its explanation."""

from enum import Enum

from bot.languages import N_


class OptionsWhy(Enum):
    TOO_MANY_RULE_SETS = N_("A server can keep {most} rule sets. Delete one first.")
    NO_SUCH_RULE_SET = N_("That rule set has been deleted.")
    NAME_OF_A_PRESET = N_("That is the name of one of my games. Choose another.")
