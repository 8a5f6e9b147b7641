"""The order of combats, Initiative and pursuit (sections 10.1 to 10.3.2, and 10.5)."""

from collections.abc import Collection

from aarklash.editions.common.define import effect
from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules import combat, frays, pursuit
from aarklash.editions.skirmish.rules.pieces import Bonus
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.messages import N_
from aarklash.kernel.readings import Readings, shared
from aarklash.kernel.requests import Rule

steps, readings = Steps(), Readings()
# Yes or no: whether his player splits his fray and orders its combats, unless an enemy in it does too.
DIRECTS_FRAY = "directs-fray"

EFFECTS = (
    effect(
        "state",
        "",
        N_("Charged"),
        N_("Until the end of the round, -1 on the die of Initiative, Attack and Defence tests."),
        Bonus(-1, on=(Stat.INI, Stat.ATT, Stat.DEF)),
        id="charge-penalty",
    ),
)


@readings(frays.splitter)
def splitter(table: Table, fray: Collection[int]) -> int:
    """Of the whole fray, whichever of its combats have been split off or fought."""
    whole = frays.fray_of(table, min(fray), range(len(table.state.fighters)))
    seats = {table[one].seat for one in whole if table.modify(DIRECTS_FRAY, one, False)}
    return seats.pop() if len(seats) == 1 else table.state.tactician


@steps("combat.select")
def select(table: Table, seat: int) -> Rule[None]:
    """The winner of the Tactical Roll picks every combat."""
    combat.drop_the_fallen(table)
    options = [Answer("fight", values=one) for one in table.state.combats]
    if not options:
        return
    chosen = (yield from choose(seat, "select", options)).values
    if (director := splitter(table, chosen)) != seat:
        fray = frays.fray_of(table, chosen[0], range(len(table.state.fighters)))
        options = [one for one in options if one.values[0] in fray]
        chosen = (yield from choose(director, "select", options)).values
    table.then(step("combat.begin", chosen[0]), step("combat.select", seat))


@readings(combat.may_lead)
def may_lead(table: Table, side: list[int]) -> list[int]:
    """The best INI, even if he is wounded."""
    best = max(table.value(one, Stat.INI) for one in side)
    return [one for one in side if table.value(one, Stat.INI) == best]


@readings(combat.allowed)
def allowed(table: Table, fighter: int, ways: list[tuple[int, int, int]]) -> list[tuple[int, int, int]]:
    """Fear lowers his dice, and leaves him free to place them."""
    return ways


@readings(pursuit.pursuit_potential)
def pursuit_potential(table: Table, fighter: int) -> float:
    return table.modify(Hook.PURSUIT_MOVE, fighter, table.mov(fighter) / 2)


@readings(pursuit.quarries)
def quarries(table: Table, fighter: int) -> list[int]:
    """An enemy who is free, or whose combat is still to be fought."""
    enemies = shared(pursuit.quarries)(table, fighter)
    return [one for one in enemies if not table[one].fought or not table.foes(one)]
