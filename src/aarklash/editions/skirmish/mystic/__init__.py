"""Incantation and divination (chapters 9 and 10). Spells and miracles themselves are in their own packages."""
