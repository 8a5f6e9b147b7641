"""The kinds of shot that odds can be asked about."""

from collections.abc import Callable, Mapping
from functools import partial

from aarklash.editions.evo import special_shots as shots
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.odds import volleys
from aarklash.editions.skirmish.rules import firing
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.readings import Readings, shared
from aarklash.kernel.requests import Rule

readings = Readings()


def _marked(mark: str, table: Table, moving: bool) -> Rule[None]:
    actions = table.modify(Hook.SHOTS, 0, 1) if mark in ("", *table.modify(shots.CUMULATIVE, 0, ())) else 1
    if mark:
        table.gain(0, mark)
    for _ in range(actions):
        yield from shared(firing.take_a_shot)(table, 0, moving=moving)


def _in_an_assault(test: Callable[[Table, int, int], Test], table: Table, moving: bool) -> Rule[None]:
    return firing.shoot(table, 0, 1, test(table, 0, 1) if firing.range_band(table, 0, 1) else None)


@readings(volleys.special_volleys)
def special_volleys(table: Table) -> Mapping[str, volleys.Volley]:
    ways: dict[tuple[str, str], volleys.Volley] = {
        ("aimed", "aimed-shot"): partial(_marked, shots.AIMING),
        ("rapid", "rapid-reloading-shot"): partial(_marked, shots.HASTY),
        ("indirect", "indirect-shot"): partial(_marked, shots.LOBBING),
        ("assault", "assault-firing"): partial(_in_an_assault, shots.assault_test),
        ("reaction", "reaction-firing"): partial(_in_an_assault, shots.reaction_test),
    }
    return {"plain": partial(_marked, ""), **{word: way for (word, shot), way in ways.items() if table.has(0, shot)}}
