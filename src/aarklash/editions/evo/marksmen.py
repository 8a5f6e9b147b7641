"""Which kind of shot the veteran makes."""

from aarklash.editions.evo.firing import AIM_TESTS
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.activation import routines
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics import marching
from aarklash.editions.skirmish.tactics.prospects import Prospects
from aarklash.kernel.decisions import Answer, Decision
from aarklash.kernel.readings import Readings

readings = Readings()


def _gain(odds: Prospects, fighter: int, mark: str) -> float:
    """What one firing action would bring, with this mark tried on."""
    table, effects = odds.table, odds.table[fighter].effects
    if mark:
        table.gain(fighter, mark)
    gain = table.modify(AIM_TESTS, fighter, 1) * marching.best_shot(odds, fighter, moving=False)
    table.bear(fighter, effects)
    return gain


@readings(marching.special_shots)
def special_shots(table: Table, odds: Prospects, fighter: int, plain: float) -> list[str]:
    ways = [way for way in routines(table, fighter) if way.exclusive and way.adopts]
    gains = {way.verb: _gain(odds, fighter, way.adopts) for way in ways}
    plain *= table.modify(Hook.SHOTS, fighter, 1)
    return sorted((verb for verb in gains if gains[verb] > plain), key=lambda verb: -gains[verb])


def _kind_of_shot(odds: Prospects, decision: Decision) -> Answer:
    fighter = decision.prompt.params["subject"]
    return max(decision.options, key=lambda answer: _gain(odds, fighter, answer.name))


TACTICS = {"kind-of-shot": _kind_of_shot}
