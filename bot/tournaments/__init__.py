"""Rounds, and who goes through. Tables do not know of this."""
