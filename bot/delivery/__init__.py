"""Talking to Discord: routing presses, publishing updates, and the one error boundary."""
