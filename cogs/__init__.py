"""What the bot does, a folder for each feature. Start reading one at its `cog.py`."""
