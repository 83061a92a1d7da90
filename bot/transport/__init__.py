"""Calls to Discord: tokens, channels, errors and emoji."""
