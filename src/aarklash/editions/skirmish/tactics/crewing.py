"""Working an immobile machine, and keeping its crew at their posts."""

from aarklash.editions.common.arena import box_at
from aarklash.editions.skirmish.machines.crews import missing, needed_as_crew
from aarklash.editions.skirmish.machines.structure import is_inert
from aarklash.editions.skirmish.rules.firing import can_fire, fires_later, targets
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.marching import best_shot
from aarklash.editions.skirmish.tactics.prospects import Prospects
from aarklash.geometry.shapes import bearing, pose
from aarklash.kernel.decisions import Answer, Decision, Placement


def stays_at_post(table: Table, fighter: int) -> bool:
    """Whether a machine needs this fighter more than the battle does."""
    return not is_inert(table, fighter) and needed_as_crew(table, fighter) is not None


def work_the_machines(odds: Prospects, decision: Decision) -> Answer | None:
    """Man each machine, then fire it, or failing that bring it to bear."""
    table = odds.table
    for answer in decision.options:
        if answer.verb == "take-post" and answer.target is not None and missing(table, answer.target):
            return answer
    for machine in table.turn.waiting:
        if is_inert(table, machine) and table[machine].pose is not None:
            fires = can_fire(table, machine) and best_shot(odds, machine, moving=False) > 0
            if fires and fires_later(table):
                continue
            for answer in (Answer("fire", machine),) * fires + (Answer("walk", machine),):
                if decision.refusal(answer) is None:
                    return answer
    return None


def bring_to_bear(odds: Prospects, placement: Placement) -> Answer | None:
    """Turn an immobile machine on the spot, if that gives it a shot."""
    table, machine = odds.table, placement.subject
    box, best, most = table.box(machine), None, 0.0
    for enemy in targets(table, machine) if can_fire(table, machine) else ():
        at = pose(box.x, box.y, bearing(box.x, box.y, table.box(enemy).x, table.box(enemy).y))
        gain = odds.shot(machine, enemy, moving=False, base=box_at(at, table[machine].profile.base))
        if gain > most and placement.refusal(placement.place(at)) is None:
            best, most = placement.place(at), gain
    return best


def arm_a_mine(odds: Prospects, decision: Decision) -> Answer:
    """By where the armies happen to stand, so that a person cannot learn which it always is."""
    scatter = sum(round(1000 * box.y) for box in odds.table.layout.boxes if box is not None)
    return decision.options[scatter // 7 % len(decision.options)]
