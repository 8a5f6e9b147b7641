"""The positions that odds are worked out on, and the tables that note what rules read."""
