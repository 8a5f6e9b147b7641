"""What `Game.start` takes for a game of Incarnation, and what `Game.report` gives. `docs/python.md` describes them."""

from aarklash.editions.skirmish.incarnation.reports import Fate, Report, SideReport
from aarklash.editions.skirmish.incarnation.terms import Incarnation, Side, Warrior

__all__ = ["Fate", "Incarnation", "Report", "Side", "SideReport", "Warrior"]
