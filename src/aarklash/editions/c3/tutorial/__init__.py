"""A guided first game: a real one, with scripted dice and a scripted opponent."""

from aarklash.editions.c3.tutorial.guide import dice, farewell, lesson, opponent
from aarklash.editions.c3.tutorial.story import setup

__all__ = ["dice", "farewell", "lesson", "opponent", "setup"]
