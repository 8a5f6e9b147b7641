"""Incarnation inside a game: experience cards, scenario cards and the Adventure mode (Confrontation 2, 23 to 26)."""
