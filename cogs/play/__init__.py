"""The commands and presses of a table: start, join, hand, leave, rules, challenge and rematch."""
