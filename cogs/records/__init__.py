"""The leaderboard, stats, history, seasons and Void."""
