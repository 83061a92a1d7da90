"""The handlers for tournaments."""
