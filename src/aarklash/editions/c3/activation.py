"""One turn of the activation phase: exclusive actions first, then each other fighter's in turn (chapter 4)."""

from math import ceil

from msgspec import Struct

from aarklash.editions.c3.assaults import declare
from aarklash.editions.c3.characteristics import routed
from aarklash.editions.c3.disengagement import disengage, may_disengage
from aarklash.editions.c3.fear import go
from aarklash.editions.c3.firing import can_fire, require_sight, sees_a_target, take_a_shot, targets
from aarklash.editions.c3.fleeing import flee, nearest_edge
from aarklash.editions.skirmish.hooks import About, Hook
from aarklash.editions.skirmish.moments import moments
from aarklash.editions.skirmish.movement import Move, move_decision
from aarklash.editions.skirmish.state import Assault, Turn
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, Decision
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.effects import Until
from aarklash.kernel.errors import Refused
from aarklash.kernel.requests import Rule

steps = Steps()


class Routine(Struct, frozen=True):
    """Cumulative actions in the order announced: "walk", "run" or "fire". Two walks share one MOV."""

    verb: str
    parts: tuple[str, ...]
    # An effect that the fighter takes on for the round by choosing it.
    adopts: str = ""


_WALK = Routine("walk", ("walk", "fire"))
_ROUTINES = (_WALK, Routine("run", ("run",)))
_MARKSMEN = (Routine("fire", ("fire",)), Routine("fire-walk", ("fire", "walk", "fire")))


@steps("turn.begin")
def begin(table: Table, seat: int, *cards: int) -> None:
    fighters = tuple(fighter for fighter in table.standing(seat) if table[fighter].card in cards)
    if not fighters:
        return
    for fighter in fighters:
        table.update(fighter, activated=True)
        table.expire(fighter, Until.ACTIVATION)
    fleeing = [fighter for fighter in fighters if routed(table, fighter) and not table.foes(fighter)]
    table.state.turn = Turn(seat, fighters, tuple(fighter for fighter in fighters if fighter not in fleeing))
    table.then(
        *(step("turn.flee", fighter) for fighter in fleeing),
        *moments(table, Hook.ACTIVATED, fighters),
        step("turn.announce"),
        step("turn.act"),
    )


@steps("turn.flee")
def flee_at_activation(table: Table, fighter: int) -> Rule[None]:
    table.then(step("turn.acted", fighter))
    yield from flee(table, fighter, nearest_edge(table, fighter))


@steps("turn.announce")
def announce(table: Table) -> Rule[None]:
    """Take one more announcement of an exclusive action. When there are no more, resolve them in that order."""
    turn = table.turn
    options = [Answer("resolve" if turn.assaults or turn.covering else "no-assault")]
    for fighter in turn.waiting:
        if routed(table, fighter):
            continue
        enemies = targets(table, fighter)
        if not table.foes(fighter):
            options += [Answer("charge", fighter, enemy) for enemy in enemies]
            options.append(Answer("cover", fighter))
        elif not may_disengage(table, fighter):
            continue
        options += [Answer("engage", fighter, enemy) for enemy in enemies]
    answer = options[0]
    if len(options) > 1:
        answer = yield Decision(
            turn.seat, "announce", options, bar=lambda one: require_sight(table, one) if one.verb == "charge" else None
        )
    if answer.subject is None:
        _resolve_exclusive(table)
        return
    _stop_waiting(table, answer.subject)
    if answer.target is None:
        table.update_turn(covering=(*turn.covering, answer.subject))
    else:
        declare(table, Assault(answer.subject, answer.target, answer.verb == "charge"))
        table.emit(f"event.announces-{answer.verb}", subject=answer.subject, target=answer.target)
    table.then(step("turn.announce"))


def _stop_waiting(table: Table, fighter: int) -> None:
    table.update_turn(waiting=tuple([other for other in table.turn.waiting if other != fighter]))


def _resolve_exclusive(table: Table) -> None:
    turn = table.turn
    assailants = [assault.fighter for assault in turn.assaults]
    table.then(
        *(step("assault.launch", fighter) for fighter in assailants),
        *((step("assault.meet"), step("assault.impact")) if assailants else ()),
        *(step("turn.cover", fighter) for fighter in turn.covering),
        *(step("turn.acted", fighter) for fighter in (*assailants, *turn.covering)),
    )


@steps("turn.cover")
def move_under_cover(table: Table, fighter: int) -> Rule[None]:
    table.gain(fighter, "under-cover", Until.ACTIVATION)
    table.emit("event.takes-cover", subject=fighter)
    yield from _move(table, fighter, "cover", ceil(table.mov(fighter) / 2))


def _move(table: Table, fighter: int, kind: str, potential: float) -> Rule[Move | None]:
    move = yield move_decision(table, fighter, kind, potential)
    if not isinstance(move, Move):
        return None
    yield from go(table, fighter, move, "event.runs" if kind == "run" else "event.walks")
    return move


def routines(table: Table, fighter: int) -> tuple[Routine, ...]:
    """What a fighter who is free of any opponent may do."""
    if not can_fire(table, fighter):
        return _ROUTINES
    return table.modify(Hook.ROUTINES, fighter, _MARKSMEN + _ROUTINES)


@steps("turn.act")
def act(table: Table) -> Rule[None]:
    """Pick the next fighter and his cumulative actions."""
    waiting = [fighter for fighter in table.turn.waiting if not table[fighter].out]
    offered: dict[Answer, Routine] = {}
    for fighter in waiting:
        if not table.foes(fighter):
            offered |= {Answer(routine.verb, fighter): routine for routine in routines(table, fighter)}
        elif may_disengage(table, fighter):
            offered[Answer("disengage", fighter)] = _WALK

    def bar(answer: Answer) -> None:
        fires_first = answer in offered and offered[answer].parts[0] == "fire"
        if fires_first and answer.subject is not None and not sees_a_target(table, answer.subject):
            raise Refused("refusal.no-target", subject=answer.subject)

    answer = Answer("end-turn")
    if offered:
        answer = yield Decision(table.turn.seat, "act", [answer, *offered], bar=bar)
    if answer.subject is None:
        table.state.turn = None
        table.then(*(step("turn.acted", one) for one in waiting))
        return
    fighter = answer.subject
    _stop_waiting(table, fighter)
    table.then(step("turn.acted", fighter), step("turn.act"))
    routine = offered[answer]
    if routine.adopts:
        table.gain(fighter, routine.adopts, Until.ROUND)
    if answer.verb != "disengage" or (yield from disengage(table, fighter)):
        table.then(step("turn.carry-out", fighter, table.modify(Hook.SHOTS, fighter, 1), -1.0, *routine.parts))


@steps("turn.carry-out")
def carry_out(table: Table, fighter: int, shots: int, moved: float, part: str, *rest: str) -> Rule[None]:
    """One part of a routine. `moved` is the movement spent so far, and below 0 before any."""
    if part == "fire":
        moving = moved >= 0 or "walk" in rest or "run" in rest
        if shots and (yield from take_a_shot(table, fighter, moving=moving)):
            shots, rest = shots - 1, (part, *rest)
    else:
        pace = table.modify(Hook.PACE, fighter, 2) if part == "run" else 1
        potential = max(table.mov(fighter) * pace - max(moved, 0.0), 0.0)
        if move := (yield from _move(table, fighter, part, potential)):
            moved = max(moved, 0.0) + move.route.cost
    if rest:
        table.then(step("turn.carry-out", fighter, shots, moved, *rest))


@steps("turn.acted")
def end_activation(table: Table, fighter: int) -> Rule[None]:
    for enemy in table.standing(1 - table[fighter].seat):
        if table.listens(Hook.ENEMY_ACTED, enemy):
            yield from table.trigger(Hook.ENEMY_ACTED, enemy, About(fighter))
