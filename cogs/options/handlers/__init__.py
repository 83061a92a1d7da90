"""What the options' buttons and menus do."""
