"""SQLite: saved tables, results and server settings."""
