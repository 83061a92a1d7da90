"""Keeping a tournament's message, threads and notices true to its state."""
