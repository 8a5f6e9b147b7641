"""Incantation (sections 16 to 20) and Divination (guide)."""
