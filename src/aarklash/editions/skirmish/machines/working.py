"""The turn of an immobile machine and its crew."""

from aarklash.editions.skirmish.ground.movement import Move
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.crews import SERVED, beside, crew, gunners, is_servant, members
from aarklash.editions.skirmish.machines.hauling import haul, hauling_mov, way_to_post
from aarklash.editions.skirmish.machines.structure import is_inert
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.editions.skirmish.rules.firing import can_fire, take_a_shot
from aarklash.editions.skirmish.rules.moving import afterwards
from aarklash.editions.skirmish.rules.routines import MARKSMEN, ROUTINES, WALK, Routine
from aarklash.editions.skirmish.state import Turn
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer
from aarklash.kernel.edition import step
from aarklash.kernel.effects import Borne
from aarklash.kernel.requests import Rule

# In `did`: an immobile machine has had its turn.
WORKED = "worked"


def routines(table: Table, machine: int) -> tuple[Routine, ...]:
    """What its crew can do with an immobile machine. To "walk" is also to turn on the spot, and then it may fire."""
    ways: list[Routine] = []
    if can_fire(table, machine):
        ways.append(MARKSMEN[0])
        servants = [one for one in gunners(table, machine) if is_servant(table, one, machine)]
        knacks = [way for one in servants for way in table.modify(Hook.ROUTINES, one, ROUTINES) if way.adopts]
        ways += [way for way in knacks if Hook.SHOTS in table.ruleset.kit((Borne(way.adopts),)).hooks]
    if crew(table, machine) and not table.foes(machine):
        ways += ROUTINES if hauling_mov(table, machine) else (WALK,)
    return tuple(ways)


def call_machines(table: Table, turn: Turn) -> list[int]:
    """The immobile machines of this turn. Each waits to act only while its crew can work it."""
    machines = []
    for one in turn.fighters:
        if is_inert(table, one) and table[one].seat == turn.seat and table[one].pose is not None:
            machines.append(one)
    if machines:
        _put_first(table, machines)
    return machines


def _put_first(table: Table, machines: list[int]) -> None:
    able = [one for one in machines if WORKED not in table[one].did and routines(table, one)]
    table.update_turn(waiting=(*able, *(one for one in table.turn.waiting if one not in machines)))


def ways_back(table: Table, fighter: int, machines: list[int]) -> dict[Answer, Move]:
    """A servant or a substitute may walk straight to his post."""
    if routed(table, fighter) or table[fighter].level or table[fighter].bound is not None:
        return {}
    left = [one for one in machines if fighter in members(table, one) and not beside(table, fighter, one)]
    return {Answer("take-post", fighter, one): move for one in left if (move := way_to_post(table, fighter, one))}


def work(table: Table, machine: int, part: str, shots: int) -> Rule[bool]:
    """One part of its routine, which is all that those who take part do. The outcome is whether it has fired."""
    later, fired = len(table.state.agenda), False
    if part != "fire":
        spent = yield from haul(table, machine, part)
    else:
        fired = shots > 0 and (yield from take_a_shot(table, machine, moving=False))
        spent = [one for one in table.turn.waiting if SERVED in table[one].did]
    table.update_turn(waiting=tuple(one for one in table.turn.waiting if one not in spent))
    afterwards(table, later, *(step("turn.acted", one) for one in spent))
    return fired
