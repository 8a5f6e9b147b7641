"""Who serves an immobile machine, and who could."""

from aarklash.cards.profiles import Machine
from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.conditions import within
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.structure import is_immobile, is_obstacle
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.editions.skirmish.rules.deeds import DODGED, FEAT, FIRED, RAN, too_absorbed
from aarklash.editions.skirmish.table import Table

# A walk cannot be ended flat against a base, so this near a machine is in contact with it.
BESIDE = 1.0
SUBSTITUTE = "substitute"
# In `did`: a crewman has helped to fire a machine, and a machine has been moved or has misfired.
SERVED, HAULED, MISFIRED = "served", "hauled", "misfired"
_NO_SHOT_AFTER = frozenset((FIRED, RAN, DODGED, FEAT))


def machine_of(table: Table, machine: int) -> Machine:
    return table[machine].profile.machine or Machine()


def beside(table: Table, fighter: int, machine: int) -> bool:
    return table[fighter].level == table[machine].level and within(table, fighter, machine, BESIDE)


def is_servant(table: Table, fighter: int, machine: int) -> bool:
    """Whether he came with this machine, whoever holds it now."""
    me = table[fighter]
    return me.card == table[machine].card and me.profile.machine is None and me.summoner is None


def stands_in_at(table: Table, fighter: int) -> int | None:
    """The machine that a fighter is a substitute of."""
    borne = table.kit(fighter).find(SUBSTITUTE)
    return None if borne is None else borne.by


def own_machines(table: Table, fighter: int) -> list[int]:
    """The machines on the table that a fighter came with, if his camp still holds them."""
    friends = table.standing(table[fighter].seat)
    return [one for one in friends if table[one].profile.machine is not None and is_servant(table, fighter, one)]


def members(table: Table, machine: int, seat: int | None = None) -> list[int]:
    """A machine's servants and substitutes, wherever they stand, in the camp that holds it or in this one."""
    friends = table.standing(table[machine].seat if seat is None else seat)
    return [one for one in friends if is_servant(table, one, machine) or stands_in_at(table, one) == machine]


def crew(table: Table, machine: int) -> list[int]:
    """Those who are at their post, steady, and free of any opponent."""
    posted = [one for one in members(table, machine) if beside(table, one, machine)]
    return [one for one in posted if not routed(table, one) and not table.foes(one)]


def firing_crew(table: Table, machine: int) -> list[int]:
    """Those of the crew who have fired no weapon of their own, and done nothing that rules a shot out."""
    turn = table.state.turn
    busy = (*turn.covering, *(one.fighter for one in turn.assaults)) if turn else ()
    idle = [one for one in crew(table, machine) if one not in busy and _NO_SHOT_AFTER.isdisjoint(table[one].did)]
    return [one for one in idle if not too_absorbed(table, one) and table.modify(Hook.MAY_FIRE, one, True)]


def gunners(table: Table, machine: int) -> list[int]:
    return [one for one in firing_crew(table, machine) if table[one].profile.aim is not None]


def missing(table: Table, machine: int) -> int:
    return max(machine_of(table, machine).crew - len(firing_crew(table, machine)), 0)


def is_manned(table: Table, machine: int) -> bool:
    """Whether it has the crew to fire."""
    enough = machine_of(table, machine).undermanned is not None or not missing(table, machine)
    return enough and bool(gunners(table, machine))


def serve(table: Table, machine: int, gunner: int | None) -> None:
    """A shot takes up as many of the crew as it needs: its gunner, then those with no weapon of their own."""

    def spared(one: int) -> tuple[bool, ...]:
        return one != gunner, SERVED not in table[one].did, table[one].profile.marksman

    for one in sorted(firing_crew(table, machine), key=spared)[: machine_of(table, machine).crew]:
        table.note(one, SERVED)


def qualifies(table: Table, fighter: int, machine: int) -> bool:
    """Whether a fighter meets a machine's conditions for a substitute."""
    card, needs = table[fighter].profile, machine_of(table, machine)
    if card.machine is not None or is_obstacle(table, fighter) or routed(table, fighter):
        return False
    if needs.substitute_aim is None:
        if needs.substitute_dis is None:
            return False
    elif card.aim is None or table.value(fighter, Stat.AIM) < needs.substitute_aim:
        return False
    return table.value(fighter, Stat.DIS) >= (needs.substitute_dis or 0)


def needed_as_crew(table: Table, fighter: int) -> int | None:
    """The immobile machine that would be short of crew without this servant or substitute, if there is one."""
    for machine in table.standing(table[fighter].seat):
        if is_immobile(table, machine) and fighter in members(table, machine):
            others = [one for one in crew(table, machine) if one != fighter]
            if len(others) < machine_of(table, machine).crew:
                return machine
    return None
