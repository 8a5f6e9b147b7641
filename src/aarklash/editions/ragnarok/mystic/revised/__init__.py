"""The spells and miracles of Confrontation that the book revises, and two objects that hold mana or faith (10-3.2)."""
