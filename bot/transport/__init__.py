"""Calls to Discord: tokens, channels, places, errors and emoji."""
