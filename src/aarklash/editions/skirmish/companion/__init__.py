"""The same rules at a real table, where there is no map."""
