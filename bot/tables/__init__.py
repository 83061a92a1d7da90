"""One live table a channel: its lobby, seats and clock. Nothing here knows Discord."""
