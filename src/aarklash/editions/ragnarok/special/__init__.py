"""The objects and capacities that the book revises (10-3.2.1, 10-3.2.2)."""
