"""The daily deal: one hand against Normal, with the same cards for everyone."""
