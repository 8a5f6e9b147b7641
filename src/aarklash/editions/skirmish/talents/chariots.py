"""Abilities of mobile war machines."""

from itertools import pairwise
from math import ceil
from typing import Any

from aarklash.editions.common.conditions import Has, Not
from aarklash.editions.common.define import effect, mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.pieces import Adds, Ends, Makes, X
from aarklash.editions.skirmish.conditions import Free, Holds
from aarklash.editions.skirmish.ground.gaits import AT_SPEED, FRONT_ONLY, NO_LANDING
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.structure import is_inert
from aarklash.editions.skirmish.pieces import Script
from aarklash.editions.skirmish.rules.assaults import KEEPS_PLACE, arrived
from aarklash.editions.skirmish.rules.characteristics import roll_of
from aarklash.editions.skirmish.rules.moving import stuck
from aarklash.editions.skirmish.rules.pieces import source_of
from aarklash.editions.skirmish.rules.trials import passes
from aarklash.editions.skirmish.rules.wounds import inflict
from aarklash.editions.skirmish.state import Phase
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents import transport
from aarklash.geometry.paths import length_of
from aarklash.geometry.shapes import TOLERANCE, Box, bearing, distance, overlap, pose
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Effect, Piece, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_SEGMENT = 10
# How far the blades stand out on each side. The book leaves that to the miniature.
_BLADES = 1.5


def _ability(name: str, summary: str, *pieces: Piece, **more: Any) -> Effect:
    return effect("machine-ability", "passive", name, summary, *pieces, **more)


def _at_front(table: Table, machine: int) -> list[int]:
    return [one.other for one in table.layout.touches(machine) if one.contact and one.edge == 0]


def _covered(table: Table, machine: int) -> float:
    return next((one.x for one in table[machine].effects if one.effect == "distance-covered"), 0.0)


def _add_up_distance(table: Table, machine: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    if table.state.phase is Phase.ACTIVATION:
        far = round(_covered(table, machine) + length_of(about.detail.route), 2)
        table.lose(machine, "distance-covered")
        table.bear(machine, (*table[machine].effects, Borne("distance-covered", far, Until.PHASE)))


def _gather_speed(table: Table, machine: int, borne: Borne, about: About) -> Rule[None]:
    fast = _covered(table, machine) > table.mov(machine) + TOLERANCE
    table.lose(machine, "distance-covered")
    if fast and not table.foes(machine) and not stuck(table, machine):
        options = [Answer("keep-speed", machine), Answer("pull-up", machine)]
        if (yield from choose(table[machine].seat, "keep-speed", options, subject=machine)).verb == "keep-speed":
            table.gain(machine, "gathered-speed")
            table.emit("event.gathers-speed", subject=machine)
            return
    if table.has(machine, "gathered-speed"):
        table.lose(machine, "gathered-speed")
        table.emit("event.pulls-up", subject=machine)


def _too_weak(table: Table, machine: int, about: About) -> bool:
    return about.other is not None and table.value(about.other, Stat.STR) < table.value(machine, Stat.RES)


def _met_head_on(table: Table, machine: int, about: About) -> bool:
    assailants = [one.fighter for one in arrived(table) if one.charge] if table.state.turn else []
    return all(foe in _at_front(table, machine) for foe in table.foes(machine) if foe in assailants)


def _strength(x: float, far: float) -> int:
    return int(x) * max(ceil((far - TOLERANCE) / _SEGMENT), 1)


def _strength_at_speed(table: Table, machine: int) -> int:
    """The STR of a machine's Impact if it has gathered speed, and otherwise 0."""
    impact = table.kit(machine).find("impact")
    return _strength(impact.x, 2 * table.mov(machine)) if impact and table.modify(AT_SPEED, machine, False) else 0


def _strike(table: Table, machine: int, victim: int, strength: int) -> Rule[None]:
    if not table[victim].out:
        table.emit("event.runs-into", subject=machine, target=victim, strength=strength)
        yield from inflict(table, "impact", victim, strength, None if table[machine].out else machine)


def _run_down(table: Table, machine: int, borne: Borne, about: About) -> Rule[None]:
    if about.style not in ("charges", "engages"):
        return
    strength = (
        table.count(machine, "ploughing-on")
        or (table.state.phase is Phase.ACTIVATION and _strength_at_speed(table, machine))
        or _strength(borne.x, length_of(about.detail.route))
    )
    table.gain(machine, "ploughing-on", Until.COMBAT, strength)
    for victim in _at_front(table, machine):
        head_on = victim in table.foes(machine) and machine in _at_front(table, victim)
        shock = _strength_at_speed(table, victim) if head_on else 0
        yield from _strike(table, machine, victim, strength)
        # In a head-on crash both suffer, even if the other is no longer there to meet its assailant.
        if shock and table[victim].out:
            yield from _strike(table, victim, machine, shock)


def _meet_assailant(table: Table, machine: int, borne: Borne, about: About) -> Rule[None]:
    if about.other in _at_front(table, machine) and about.other is not None:
        yield from _strike(table, machine, about.other, _strength_at_speed(table, machine))


def _mow(table: Table, machine: int, borne: Borne, about: About) -> Rule[None]:
    if table[machine].pose is None or about.detail.level is not None:
        return
    route, own = about.detail.route, table.box(machine)
    swaths = [
        Box(pose((ax + bx) / 2, (ay + by) / 2, bearing(ax, ay, bx, by)), 2 * (own.half_width + _BLADES), length)
        for (ax, ay), (bx, by) in pairwise(route.points)
        if (length := distance(ax, ay, bx, by)) > TOLERANCE
    ]
    near = table.layout.around(own, length_of(route) + _BLADES, machine)
    caught = dict.fromkeys(other for swath in swaths for other, base in near if overlap(swath, base))
    for victim in caught:
        if table[victim].pose is None or is_inert(table, victim) or table[machine].out:
            continue
        if table.modify(Hook.UNALTERABLE, victim, False):
            continue
        against = [(source_of(borne), 6)]
        against += [("source.busy-fighting", 2)] if table.foes(victim) else []
        against += [("effect.leap", -2)] if table.has(victim, "leap") else []
        table.emit("event.blades", subject=machine, target=victim)
        if not (yield from passes(table, roll_of(table, victim, Stat.INI, against))):
            yield from inflict(table, borne.effect, victim, int(borne.x), machine)


EFFECTS = (
    _ability(
        N_("Irrepressible"),
        N_("If it moves further than its MOV in an activation and ends free, it may keep its speed until the next."),
        Script(Hook.MOVED, _add_up_distance),
        Script(Hook.ACTED, _gather_speed),
    ),
    mark(N_("Distance covered"), N_("The centimetres that it has moved in this activation.")),
    mark(
        N_("Gathered speed"),
        N_(
            "Turns only by curves. Only an enemy whose STR is at least its RES may assault its sides or rear, and a "
            "charge on its front gives it no penalty. It ends if the machine slows down, or ends the round in a fray."
        ),
        Makes(AT_SPEED),
        Makes(FRONT_ONLY, when=Holds(_too_weak)),
        Makes(Hook.UNSHAKEABLE, when=Holds(_met_head_on)),
        Ends(Hook.OTHER_UPKEEP, when=Not(Free())),
        Ends(Hook.ROUTED, when=Holds(lambda table, machine, _: stuck(table, machine))),
        Ends(Hook.MOVED, when=Holds(lambda table, machine, _: table.state.phase is Phase.COMBAT)),
        Ends(transport.HALTS),
    ),
    _ability(
        N_("Impact/X"),
        N_(
            "When it assaults, those at its front suffer a Damage roll of STR X for each 10 cm begun, and it may drive "
            "on if none is left. With gathered speed it counts twice its MOV, and also hits whoever assaults its front."
        ),
        Script(Hook.MOVED, _run_down),
        Script(Hook.ENEMY_ARRIVED, _meet_assailant, when=Has("gathered-speed")),
    ),
    mark(
        N_("Ploughing on"),
        N_("Whoever else it meets in this move suffers an Impact of the same STR."),
        Makes(KEEPS_PLACE),
        Script(Hook.ACTED, transport.quietly_ends),
        Script(Hook.PURSUING, transport.quietly_ends),
    ),
    _ability(
        N_("Mowing/X"),
        N_(
            "Anyone within 1.5 cm of its sides as it moves, friend or foe, tests Initiative at 6, or at 8 in a fray, "
            "and at 2 less with Leap. Who fails suffers a Damage roll of STR X."
        ),
        Script(Hook.MOVED, _mow),
    ),
    _ability(
        N_("Rampart/X"),
        N_("No flyer of either camp may land within X cm of it."),
        Adds(NO_LANDING, X()),
        tags=("distance",),
    ),
    *transport.EFFECTS,
)
