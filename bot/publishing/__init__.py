"""Keeping the table, hands and mentions true to the state."""
