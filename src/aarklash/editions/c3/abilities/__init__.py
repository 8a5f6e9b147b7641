"""Abilities and equipment, by theme. Core rules reach them only through hooks."""
