"""Keeping the messages on Discord true to the state of tables and tournaments.

Each table and each tournament has a publisher, which owns its messages. The one `Lifecycle` tells
publishers when to refresh, and every call that may need another try is a `Job`.
"""
