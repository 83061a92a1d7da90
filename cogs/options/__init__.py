"""A lobby's options, special cards, saved rules and the server's defaults."""
