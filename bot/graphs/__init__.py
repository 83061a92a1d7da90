"""Graphs as pictures. Matplotlib plots them in a process of its own, and only that imports it."""
