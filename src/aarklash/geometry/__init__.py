"""Bases, sight and paths on a gridless table, in centimetres. Knows no rule."""
