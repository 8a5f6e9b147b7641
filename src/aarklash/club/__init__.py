"""Series of games that a club keeps: tournaments and campaigns."""
