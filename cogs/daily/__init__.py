"""The daily deal: one hand against the computer, with the same cards for everyone."""
