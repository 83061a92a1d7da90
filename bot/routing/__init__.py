"""How a press or command reaches a cog, and what several cogs' handlers share."""
