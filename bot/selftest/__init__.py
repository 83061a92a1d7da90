"""The self-test, with which a manager finds out whether play works in a channel."""
