"""The tournaments' SQL."""
