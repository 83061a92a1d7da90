"""Forgetting a person who asks for that."""
