"""What the records' buttons and menus do."""
