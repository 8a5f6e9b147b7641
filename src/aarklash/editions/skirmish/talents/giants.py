"""Creatures that must be killed more than once."""

from typing import ClassVar

from aarklash.editions.common.hooks import About
from aarklash.editions.common.pieces import Trigger
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.damage import Harm
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.effects import Borne
from aarklash.kernel.requests import Rule


class Endures(Trigger, frozen=True):
    """Stays up the first so many times that he is Killed Outright."""

    times: int
    # Whether he is left one degree short of Critical for each time that he still has.
    by_degrees: bool = False
    order: ClassVar[int] = -1

    def hooks(self) -> tuple[str, ...]:
        return (Hook.SURVIVES,)

    def fire(self, table: Table, bearer: int, borne: Borne, about: About) -> Rule[bool]:
        yield from ()
        endured = table.count(bearer, "deathblows") + 1
        if endured <= self.times:
            table.gain(bearer, "deathblows", x=endured)
            table.update(bearer, slain_by=None)
            if self.by_degrees:
                table.update(bearer, wound=Harm.CRITICAL - (self.times - endured))
            table.emit("event.endures", subject=bearer, name=borne.effect)
        return endured <= self.times
