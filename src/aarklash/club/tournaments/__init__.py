"""Tournaments and leagues: entries, pairings, results and standings."""
