"""Crazy Eights for Discord. The public interface is the `crazy-eights` program."""
