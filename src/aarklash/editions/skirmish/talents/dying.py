"""Fighting on after being killed, under the edition's mark "dying"."""

from aarklash.editions.common.hooks import About
from aarklash.editions.common.pieces import Denies
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Script
from aarklash.editions.skirmish.rules.wounds import fall
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.effects import Borne
from aarklash.kernel.requests import Rule


def fight_on(table: Table, bearer: int, borne: Borne, about: About) -> Rule[bool]:
    yield from ()
    if not table.has(bearer, "dying"):
        table.gain(bearer, "dying")
        table.emit("event.dying", subject=bearer)
    return True


def _fall(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from fall(table, bearer, "event.falls")


DYING = (Denies(Hook.HEALS), Script(Hook.ADVERSE_UPKEEP, _fall))
