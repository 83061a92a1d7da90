"""What the tournaments' commands, buttons and menus do."""
