"""The companion for the real table: the game's own steps, played on what the players state."""
