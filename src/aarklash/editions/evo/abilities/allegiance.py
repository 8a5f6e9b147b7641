"""Pariah, which tells on the whole army."""

from msgspec.structs import replace

from aarklash.editions.common.define import passive
from aarklash.editions.common.hooks import TEST, Stat
from aarklash.editions.evo.generals import general_of
from aarklash.editions.skirmish.machines.structure import is_obstacle
from aarklash.editions.skirmish.pieces import Overrides
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_


def _mistrusted(table: Table, bearer: int, borne: Borne, test: Test) -> Test:
    """Of Discipline tests, only the Tactical Roll has no difficulty."""
    seat = table[bearer].seat
    if test.against or general_of(table, seat) != bearer:
        return test
    army = [one.id for one in table.state.fighters if one.seat == seat and one.summoner is None]
    if all(table.has(one, borne.effect) or is_obstacle(table, one) for one in army):
        return test
    return replace(test, dice=2, worst=True)


EFFECTS = (
    passive(
        N_("Pariah"),
        N_("As General of an army that is not all Pariahs, he makes Tactical Rolls with two dice and keeps the lower."),
        Overrides(TEST[Stat.DIS], _mistrusted),
    ),
)
