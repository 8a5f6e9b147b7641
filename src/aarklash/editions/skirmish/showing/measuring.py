"""What a tape measure and a ruler would tell a player, and why something is not allowed."""

from math import ceil
from typing import Any

from aarklash.editions.common.arena import total_of
from aarklash.editions.common.mystic.powers import Cast, Power
from aarklash.editions.skirmish.ground.contact import can_reach
from aarklash.editions.skirmish.ground.gaits import gait_of, helm_of, solid_for, weight_of
from aarklash.editions.skirmish.ground.movement import ground_for, level_ahead, move_decision
from aarklash.editions.skirmish.ground.vision import line_of_sight, screens, viewpoint
from aarklash.editions.skirmish.ground.zoning import veiled
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.opposing import invocation_test
from aarklash.editions.skirmish.mystic.targeting import remark_on
from aarklash.editions.skirmish.rules.activation import routines
from aarklash.editions.skirmish.rules.assaults import assault_potential
from aarklash.editions.skirmish.rules.characteristics import routed, running_move
from aarklash.editions.skirmish.rules.disengagement import may_disengage
from aarklash.editions.skirmish.rules.firing import aim_test
from aarklash.editions.skirmish.rules.leadership import aura
from aarklash.editions.skirmish.rules.moving import stuck
from aarklash.editions.skirmish.rules.scenarios import value_of
from aarklash.editions.skirmish.state import Phase
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.paths import Route
from aarklash.geometry.shapes import Point, clip, distance, gap
from aarklash.geometry.sight import eye, in_front
from aarklash.geometry.steering import find_drive
from aarklash.kernel.decisions import Answer, Decision, Placement
from aarklash.kernel.errors import Refused
from aarklash.kernel.messages import Message

# The map of where a fighter can go is at most this many cells across.
_CELLS = 27
# The search for a machine's way to each cell gives up early, so the map may leave out a winding way.
_MAP_PATIENCE = 15
BEFORE_MOVING = ("announce", "act")


def remark(table: Table, answer: Answer) -> Message | None:
    """The `values` of an answer that aims are the targets already picked."""
    fighter, target = answer.subject, answer.target
    if answer.verb == "claim" and fighter is not None:
        return Message("remark.value", {"value": value_of(table, fighter)})
    if fighter is None or target is None:
        return None
    if answer.verb in ("shoot", "shoot-moving"):
        test = aim_test(table, fighter, target, moving=answer.verb == "shoot-moving")
        if test is None:
            return Message("remark.out-of-range", {"far": gap(table.box(fighter), table.box(target)), "futile": True})
        return Message("remark.shot", {"difficulty": total_of(test.against), "bonus": test.bonus})
    if answer.verb in ("charge", "engage", "chase") and table.state.phase is Phase.ACTIVATION:
        begun = [one.left for one in table.turn.assaults if one.fighter == fighter and one.spot]
        potential = (
            begun[0] if begun else assault_potential(table, fighter, charge=answer.verb == "charge", target=target)
        )
        reaches = can_reach(table, fighter, target, potential)
        far = gap(table.box(fighter), table.box(target))
        return Message("remark.in-reach" if reaches else "remark.out-of-reach", {"far": far, "futile": not reaches})
    # A card that is no power offers only the targets that it reaches, and takes no test.
    if answer.verb == "aim" and isinstance(table.ruleset.edition_effects[answer.name].card, Power):
        return _remark_on_aim(table, fighter, answer.name, (*answer.values, target))
    return None


def _remark_on_aim(table: Table, caster: int, power: str, targets: tuple[int, ...]) -> Message | None:
    """The last target is the new one. With those already picked, he may make the test harder."""
    alone = remark_on(table, caster, power, targets[-1])
    if alone is None or alone.id != "remark.shot" or len(targets) == 1:
        return alone
    test = invocation_test(table, Cast(caster, power, targets, len(targets)))
    return Message(alone.id, {"difficulty": test.difficulty, "bonus": test.bonus})


def explain(table: Table, refusal: Message) -> Message:
    """A refusal with its cause named. The rules do not work that out, since only a person needs it."""
    cause = _why_unseen(table, **refusal.params) if refusal.id == "refusal.out-of-sight" else None
    return cause or refusal


def _why_unseen(table: Table, subject: int, target: int) -> Message | None:
    own, seen = viewpoint(table, table.box(subject)), table.box(target)
    if not in_front(own, seen):
        return Refused("refusal.behind", subject=subject, target=target).message
    names = table.terrain.names | {table.box(one.id): one.name for one in table.state.fighters if one.pose}
    causes = [(box, names[box]) for box, hides in screens(table, subject, target, own, (), "fire") if hides]
    for point in ((seen.x, seen.y), *seen.corners):
        if crossed := [(span[0], name) for box, name in causes if (span := clip(box, *eye(own), *point))]:
            return Message("refusal.hidden-by", {"name": min(crossed)[1]})
    veil = veiled(table, own, seen, max(table[subject].level, table[target].level))[1]
    return None if veil is None else Message("refusal.hidden-by-zone", {"name": veil.effect})


def idle(table: Table, decision: Decision) -> dict[int, Message]:
    """During a turn, why each fighter who has no part in the options has none."""
    if decision.kind not in ("announce", "act", "shoot"):
        return {}
    enemies = table.standing(1 - decision.seat)
    reasons = {one: "idle.hidden" for one in enemies if table.modify(Hook.UNTARGETABLE, one, False)}
    for one in table.standing(decision.seat) if decision.kind != "shoot" else ():
        if one not in table.turn.fighters:
            reasons[one] = "idle.acted" if table[one].activated else "idle.not-drawn"
        elif one not in table.turn.waiting:
            reasons[one] = "idle.acted"
        elif stuck(table, one):
            reasons[one] = "idle.stuck"
        elif table.foes(one) and not may_disengage(table, one):
            hemmed_in = "idle.too-heavy" if weight_of(table, one) else "idle.surrounded"
            reasons[one] = "idle.pinned" if table[one].assaulted else hemmed_in
        elif routed(table, one) and decision.kind == "announce":
            reasons[one] = "idle.routed"
    return {one: Message(reason, {"subject": one}) for one, reason in reasons.items()}


def _paces(table: Table, decision: Decision, fighter: int) -> dict[str, float]:
    """The moves that a fighter could make from this decision on, shortest first."""
    if isinstance(decision, Placement):
        mine = decision.subject == fighter and decision.area.reach is not None and not decision.area.rings
        return {decision.kind: decision.area.reach or 0.0} if mine else {}
    if decision.kind not in BEFORE_MOVING or fighter not in table.turn.waiting:
        return {}
    if table.foes(fighter) or stuck(table, fighter):
        return {}
    if decision.kind == "act":
        verbs = [one.verb for one in decision.options if one.subject == fighter]
    else:
        verbs = [one.verb for one in routines(table, fighter)]
    paces = {"walk": table.mov(fighter), "run": running_move(table, fighter)}
    return {pace: far for pace, far in paces.items() if pace in verbs}


def intend(table: Table, decision: Decision, place: Answer) -> tuple[list[Answer], Any]:
    """The answers that get a fighter to where he was dragged before any move was announced, and that move."""
    fighter = place.subject
    if fighter is None or decision.kind not in BEFORE_MOVING or not (paces := _paces(table, decision, fighter)):
        raise Refused("refusal.cannot-move")
    if decision.kind == "announce" and decision.default.verb != "no-assault":
        raise Refused("refusal.resolve-first")
    for pace, far in paces.items():
        if (chosen := move_decision(table, fighter, pace, far)).refusal(place) is None:
            break
    skip = [decision.default] if decision.kind == "announce" else []
    return [*skip, Answer(chosen.kind, fighter), place], chosen.accept(place)


def measures(table: Table, decision: Decision | None, fighter: int) -> dict[str, Any]:
    """A fighter's lines of sight, range bands and aura, and where he can go, as JSON."""
    if fighter not in range(len(table.state.fighters)) or table[fighter].pose is None:
        raise Refused("refusal.cannot-move")
    box, weapon = table.box(fighter), table[fighter].profile.weapon
    paces = _paces(table, decision, fighter) if decision else {}
    reach = min(max(paces.values(), default=0.0), distance(0, 0, *table.terrain.size))
    size, ground = max(2 * reach / _CELLS, 1.0), ground_for(table, fighter, reach)
    across = range(-ceil(reach / size), ceil(reach / size) + 1) if reach else range(0)
    walk = max((far for kind, far in paces.items() if kind != "run"), default=-1.0)
    cells, helm = [], helm_of(table, fighter)
    solids = [
        *ground.solid,
        *(solid_for(table, fighter, level_ahead(table, fighter)) if gait_of(table, fighter) else ()),
    ]

    def route_to(goal: Point) -> Route | None:
        if helm is None:
            return ground.route((box.x, box.y), goal, reach)
        drive = find_drive(ground, table.pose(fighter), helm, goal, reach, patience=_MAP_PATIENCE)
        return drive.route if drive else None

    for x, y in ((box.x + size * column, box.y + size * row) for column in across for row in across):
        inside = ground.on_table(x, y) and all(solid.distance_to(x, y) >= ground.radius for solid in solids)
        if inside and (route := route_to((x, y))):
            cells.append((round(x, 2), round(y, 2), "walk" if route.cost <= walk else "run"))
    return {
        "sight": [
            (one, line_of_sight(table, fighter, one).name.lower()) for one in table.standing(1 - table[fighter].seat)
        ],
        "ranges": list(weapon.ranges) if weapon else [],
        "aura": aura(table, fighter),
        "cell": size,
        "cells": cells,
    }
