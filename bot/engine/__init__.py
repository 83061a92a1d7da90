"""The rules: immutable state, with no I/O, clock or global randomness."""
