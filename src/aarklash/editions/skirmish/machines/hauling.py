"""Moving and turning an immobile machine with its crew, and walking up to it."""

from collections.abc import Iterator, Sequence
from copy import copy

from aarklash.cards.profiles import BASE_SIZE
from aarklash.editions.skirmish.ground.movement import Move, ground_for, move_decision, objection
from aarklash.editions.skirmish.machines.crews import HAULED, SERVED, crew, is_servant
from aarklash.editions.skirmish.machines.structure import weight
from aarklash.editions.skirmish.rules.deeds import CALLED, CAST, FIRED
from aarklash.editions.skirmish.rules.moving import go
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.paths import Route
from aarklash.geometry.shapes import HEADINGS, TOLERANCE, Box, Pose, against, distance, pose
from aarklash.kernel.decisions import Answer, Placement
from aarklash.kernel.effects import Until
from aarklash.kernel.errors import Refused
from aarklash.kernel.requests import Rule

TURNED = "turned"
# The flanks and the rear come before the front, where a crewman would be in the line of fire.
_EDGES = (1, 3, 2, 0)


def haulers(table: Table, machine: int) -> list[int]:
    """The servants at their post who have done nothing yet in this turn."""
    idle = [one for one in crew(table, machine) if {CAST, CALLED, FIRED, SERVED}.isdisjoint(table[one].did)]
    turn = table.state.turn
    return [one for one in idle if is_servant(table, one, machine) and (turn is None or one in turn.waiting)]


def hauling_mov(table: Table, machine: int) -> float:
    team = haulers(table, machine)
    if not team or table.foes(machine):
        return 0.0
    burden = max(weight(table, machine) - 2 * (len(team) - 1), 0)
    return max(min(table.mov(one) for one in team) - burden, 0.0)


def posts(table: Table, fighter: int, base: Box) -> Iterator[Pose]:
    """The free places flat against a machine's base."""
    width, depth = BASE_SIZE[table[fighter].profile.base]
    for offset in (0.0, width / 2, -width / 2):
        for edge in _EDGES:
            at = against(base, edge, offset, depth)
            at = pose(at.x, at.y, base.facing) if width == depth else at
            if objection(table, fighter, at) is None:
                yield at


def way_to_post(table: Table, fighter: int, machine: int) -> Move | None:
    """The first place against a machine that a fighter can walk to."""
    start, potential = table.pose(fighter), table.mov(fighter)
    ground = ground_for(table, fighter, potential)
    for at in posts(table, fighter, table.box(machine)):
        if route := ground.route((start.x, start.y), (at.x, at.y), potential):
            return Move(at, route)
    return None


def _carried(before: Box, after: Pose, at: Pose) -> Pose:
    """Where a base ends if it keeps its place by a machine."""
    (ahead, aside), (ux, uy) = before.local(at.x, at.y), HEADINGS[after.facing]
    facing = at.facing + after.facing - before.facing
    return pose(after.x + ux * ahead - uy * aside, after.y + uy * ahead + ux * aside, facing)


def _without(table: Table, team: Sequence[int]) -> Table:
    trial = Table(table.ruleset, table.setup, copy(table.state))
    for one in team:
        trial.place(one, None)
    return trial


def _moves(table: Table, machine: int, team: Sequence[int], kind: str, potential: float, at: Pose) -> dict[int, Move]:
    """The move of a machine, and of each who goes with it."""
    trial = _without(table, team)
    decision = move_decision(trial, machine, kind, potential)
    moves: dict[int, Move] = {machine: decision.accept(decision.place(at))}
    trial.place(machine, at)
    route = moves[machine].route
    for one in team:
        start = table.pose(one)
        kept = _carried(table.box(machine), at, start)
        to = kept if objection(trial, one, kept) is None else next(posts(trial, one, trial.box(machine)), None)
        if to is None:
            raise Refused("refusal.no-room-for-crew", subject=one)
        trial.place(one, to)
        moves[one] = Move(to, Route(((start.x, start.y), *route.points[1:-1], (to.x, to.y)), route.cost))
    return moves


def haul(table: Table, machine: int, kind: str) -> Rule[list[int]]:
    """Let a machine "walk" or "run" with its servants, or turn on the spot. The outcome is who has moved it."""
    if table.foes(machine) or not (posted := crew(table, machine)):
        return []
    start, team = table.pose(machine), haulers(table, machine)
    potential = hauling_mov(table, machine) * (2 if kind == "run" else 1)

    def on_the_spot(at: Pose) -> bool:
        return distance(start.x, start.y, at.x, at.y) <= TOLERANCE

    def check(at: Pose) -> dict[int, Move]:
        if on_the_spot(at):
            return _moves(table, machine, posted, kind, potential, Pose(start.x, start.y, at.facing))
        return _moves(table, machine, team, kind, potential, at)

    plain = move_decision(table, machine, kind, potential)
    places = dict.fromkeys(answer.at for answer in plain.proposals() if answer.at)
    stay = [Answer("stay", machine)]
    moves = yield Placement(table[machine].seat, kind, machine, plain.area, check, lambda: iter(places), stay)
    if not isinstance(moves, dict) or moves[machine].to == start:
        return []
    # All are put down first, so that no base overlaps another while the move has its effects.
    for one, move in moves.items():
        table.place(one, move.to)
    if on_the_spot(moves[machine].to):
        table.gain(machine, TURNED, Until.ROUND)
        table.emit("event.machine-turns", subject=machine)
        return []
    table.note(machine, HAULED)
    for one, move in moves.items():
        if table[one].pose == move.to:
            yield from go(table, one, move, "event.is-hauled" if one == machine else "event.hauls", machine)
    return team
