"""A charge that a fighter is made to announce."""

from typing import ClassVar

from aarklash.editions.common.hooks import About
from aarklash.editions.common.pieces import Trigger
from aarklash.editions.skirmish.ground.vision import line_of_sight
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.structure import is_inert
from aarklash.editions.skirmish.rules.activation import MAY_ANNOUNCE
from aarklash.editions.skirmish.rules.assaults import assailable, declare, may_charge
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.editions.skirmish.rules.spotting import eludes
from aarklash.editions.skirmish.state import Assault
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import gap
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne
from aarklash.kernel.requests import Rule


def within_a_charge(table: Table, fighter: int) -> list[int]:
    """The enemies that he could announce a charge at, the nearest first."""
    if table[fighter].pose is None or table.foes(fighter) or routed(table, fighter) or is_inert(table, fighter):
        return []
    if not (may_charge(table, fighter) and table.modify(MAY_ANNOUNCE, fighter, True)):
        return []
    enemies = assailable(table, fighter, changing_level=False)
    seen = [one for one in enemies if line_of_sight(table, fighter, one, purpose="charge")]
    return sorted(seen, key=lambda one: gap(table.box(fighter), table.box(one)))


def pick_quarry(table: Table, fighter: int, effect: str) -> Rule[int | None]:
    """His activation is spent on charging the enemy that his player picks. None means that he cannot charge."""
    while table.state.turn is not None and fighter in table.turn.waiting:
        if not (options := [Answer("charge", fighter, one) for one in within_a_charge(table, fighter)]):
            break
        target = (yield from choose(table[fighter].seat, "must-charge", options, subject=fighter, name=effect)).target
        if target is not None and not (yield from eludes(table, target, fighter)):
            table.stop_waiting(fighter)
            table.emit("event.announces-charge", subject=fighter, target=target)
            return target
    return None


def charge_at_once(table: Table, fighter: int, effect: str) -> Rule[None]:
    if (target := (yield from pick_quarry(table, fighter, effect))) is not None:
        declare(table, Assault(fighter, target, charge=True))


class MustCharge(Trigger, frozen=True):
    """When he is activated he charges, if he can."""

    order: ClassVar[int] = 1

    def hooks(self) -> tuple[str, ...]:
        return (Hook.ACTIVATED,)

    def fire(self, table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
        return charge_at_once(table, bearer, borne.effect)
