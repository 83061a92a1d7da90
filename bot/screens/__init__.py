"""Pure functions from a view to a layout, and every word that a player reads."""
