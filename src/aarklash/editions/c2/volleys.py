"""The kinds of shot that odds can be asked about."""

from collections.abc import Mapping
from functools import partial

from aarklash.editions.c2.counter_shooting import counter_test
from aarklash.editions.c2.shooting import ACCURATE, QUICK, Pace
from aarklash.editions.skirmish.odds import volleys
from aarklash.editions.skirmish.rules.deeds import DODGED
from aarklash.editions.skirmish.rules.firing import range_band, shoot, take_a_shot
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.readings import Readings
from aarklash.kernel.requests import Rule

readings = Readings()


def _paced(pace: Pace, table: Table, moving: bool) -> Rule[None]:
    table.gain(0, pace.mark)
    yield from take_a_shot(table, 0, moving=moving)
    table.lose(0, pace.mark)
    yield from volleys.volley(table, moving, spent=1)


def _counter(table: Table, moving: bool) -> Rule[None]:
    return shoot(table, 0, 1, counter_test(table, 0, 1) if range_band(table, 0, 1) else None)


@readings(volleys.special_volleys)
def special_volleys(table: Table) -> Mapping[str, volleys.Volley]:
    return {"accurate": partial(_paced, ACCURATE), "quick": partial(_paced, QUICK), "counter": _counter}


@readings(volleys.take_cover)
def take_cover(table: Table) -> None:
    table.note(1, DODGED)
