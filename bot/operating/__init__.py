"""What the bot does for its operator: its status, its log, its upkeep and erasing servers."""
