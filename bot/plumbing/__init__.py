"""Small parts that know nothing of cards or of Discord."""
