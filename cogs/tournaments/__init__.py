"""Tournaments and weekly game nights."""
