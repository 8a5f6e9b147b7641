"""One turn of the activation phase: exclusive actions first, then each other fighter's in turn (chapter 4)."""

from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import filterfalse
from math import ceil

from aarklash.editions.common.hooks import NOTHING, About
from aarklash.editions.skirmish.ground.movement import Move
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines import working
from aarklash.editions.skirmish.machines.structure import is_inert, weight
from aarklash.editions.skirmish.rules.assaults import ASSAILANT, assailable, declare, may_charge
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.editions.skirmish.rules.deeds import ACTED_ALREADY, BUSY, CALLED, CAST, FIRED, RAN, Deed, deeds, may_run
from aarklash.editions.skirmish.rules.disengagement import disengage, may_disengage
from aarklash.editions.skirmish.rules.firing import can_fire, require_sight, sees_a_target, take_a_shot
from aarklash.editions.skirmish.rules.fleeing import bolts, flee, nearest_edge
from aarklash.editions.skirmish.rules.moments import moments
from aarklash.editions.skirmish.rules.moving import afterwards, change_level_in_place, go, has_landed, offer_move, stuck
from aarklash.editions.skirmish.rules.moving import steps as move_steps
from aarklash.editions.skirmish.rules.piles import CARD, card_of
from aarklash.editions.skirmish.rules.routines import MARKSMEN, ROLLING, ROUTINES, WALK, Routine
from aarklash.editions.skirmish.rules.spotting import eludes
from aarklash.editions.skirmish.state import Assault, Turn
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, Decision
from aarklash.kernel.edition import Step, Steps, each, step
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.errors import Refused
from aarklash.kernel.readings import varies
from aarklash.kernel.requests import Rule

steps = Steps(move_steps)
# In `did`: he took cover before the Tactical roll, and his activation is spent on that.
TOOK_COVER = "took-cover"
# Yes or no: whether he may take an exclusive action, which starts at yes.
MAY_ANNOUNCE = "may-announce"
# A moment: he has fired, and has the walk that he announced still to make. True takes its place.
WALKING_ON = "walking-on"
_ANNOUNCE, _ACT = step("turn.announce"), step("turn.act")
_END_TURN = Answer("end-turn")
_ACTIVATION = Until.ACTIVATION
_CLASH = step("assault.meet"), step("assault.impact")


@steps("turn.begin")
def begin(table: Table, seat: int, *cards: int) -> None:
    everyone, lent, fighters = table.state.fighters, CARD in table.heard, []
    for one in table.standing(seat):
        if (card_of(table, one) if lent else everyone[one].card) in cards and ACTED_ALREADY not in everyone[one].did:
            fighters.append(one)
    if fighters:
        _activate(table, seat, tuple(fighters))


@steps("turn.interrupt")
def interrupt(table: Table, *fighters: int) -> None:
    """Activate these fighters at once, in the middle of another's turn. Their card will not activate them again."""
    fighters = tuple(one for one in fighters if table[one].pose is not None and not table[one].activated)
    if not fighters:
        return
    for fighter in fighters:
        table.note(fighter, ACTED_ALREADY)
    if table.state.turn is not None:
        table.state.paused += (table.turn,)
        table.then(step("turn.resume"))
    _activate(table, table[fighters[0]].seat, fighters)


@steps("turn.resume")
def resume(table: Table) -> None:
    table.state.turn, table.state.paused = table.state.paused[-1], table.state.paused[:-1]


def _activate(table: Table, seat: int, fighters: tuple[int, ...]) -> None:
    table.update_all(fighters, activated=True)
    fleeing: list[int] = []
    covering: list[int] = []
    waiting: list[int] = []
    for fighter in fighters:
        table.expire(fighter, _ACTIVATION)
    for fighter in fighters:
        if routed(table, fighter):
            (fleeing if bolts(table, fighter) else waiting).append(fighter)
        else:
            (covering if TOOK_COVER in table[fighter].did else waiting).append(fighter)
    table.state.turn = Turn(seat, fighters, tuple(waiting), engaged=tuple(filter(table.foes, waiting)))
    first = each("turn.flee", fleeing) + moments(table, Hook.ACTIVATED, fighters)
    for fighter in covering:
        first += step("turn.cover", fighter), step("turn.acted", fighter)
    table.then(*first, _ANNOUNCE, _ACT)


@steps("turn.flee")
def flee_at_activation(table: Table, fighter: int) -> Rule[None]:
    table.then(step("turn.acted", fighter))
    if not table[fighter].out:
        yield from flee(table, fighter, nearest_edge(table, fighter))


@steps("turn.announce")
def announce(table: Table) -> Rule[None]:
    """Take one more announcement of an exclusive action. When there are no more, resolve them in that order."""
    turn = table.turn
    undecided = [*filterfalse(dict(turn.announced).__contains__, turn.waiting)] if turn.announced else turn.waiting
    free = _deeds_of(table, undecided, only_free=True) if undecided and Hook.DEEDS in table.heard else {}
    options = table.once(_announcements, turn, undecided)
    answer = options[0]
    if len(options) > 1:
        options = [*options, *free] if free else options
        answer = yield Decision(turn.seat, "announce", options, None, partial(_bar_unseen, table))
    if free and answer in free:
        table.then(_ANNOUNCE)
        yield from free[answer].rule()
        return
    if answer.subject is None:
        _resolve_exclusive(table, turn)
        return
    if answer.target is not None:
        if not (yield from eludes(table, answer.target, answer.subject)):
            table.stop_waiting(answer.subject)
            declare(table, Assault(answer.subject, answer.target, answer.verb == "charge"))
            table.emit(f"event.announces-{answer.verb}", subject=answer.subject, target=answer.target)
    elif answer.verb == "cover":
        table.stop_waiting(answer.subject)
        table.update_turn(covering=(*turn.covering, answer.subject))
    else:
        table.update_turn(announced=(*turn.announced, (answer.subject, answer.verb)))
    table.then(_ANNOUNCE)


def _deeds_of(table: Table, fighters: Sequence[int], *, only_free: bool = False) -> dict[Answer, Deed]:
    found: dict[Answer, Deed] = {}
    for one in filter(table.bearers(Hook.DEEDS).__contains__, fighters):
        found |= {deed.answer: deed for deed in deeds(table, one) if deed.free or not only_free}
    return found


def _announcements(table: Table, turn: Turn, undecided: Sequence[int]) -> list[Answer]:
    options = [Answer("resolve" if turn.assaults or turn.covering or turn.announced else "no-assault")]
    fighters = table.state.fighters
    for fighter in undecided:
        if (
            routed(table, fighter)
            or fighters[fighter].pose is None
            or is_inert(table, fighter)
            or stuck(table, fighter)
        ):
            continue
        if MAY_ANNOUNCE in table.heard and not table.modify(MAY_ANNOUNCE, fighter, True):
            continue
        if (held := table.foes(fighter)) and not may_disengage(table, fighter):
            continue
        charges, engagements = _assaults(fighter, tuple(assailable(table, fighter)))
        if not held and fighter in turn.engaged:
            options += [one for one in exclusive_actions(table, fighter) if one.verb != "cover"]
        elif not held:
            options += charges if may_charge(table, fighter) else ()
            options += exclusive_actions(table, fighter)
        options += engagements
    return options


@lru_cache(maxsize=512)
def _assaults(fighter: int, enemies: tuple[int, ...]) -> tuple[list[Answer], list[Answer]]:
    return [Answer("charge", fighter, one) for one in enemies], [Answer("engage", fighter, one) for one in enemies]


@varies
def exclusive_actions(table: Table, fighter: int) -> list[Answer]:
    """What a free fighter may announce besides an assault: "cover", and the verbs of his exclusive routines."""
    return [Answer("cover", fighter)]


def _bar_unseen(table: Table, answer: Answer) -> None:
    if answer.verb == "charge":
        require_sight(table, answer)
    elif answer.subject is not None and answer.target is None and can_fire(table, answer.subject):
        for routine in routines(table, answer.subject):
            if routine.verb == answer.verb:
                _require_a_target(table, answer.subject, routine)


def _require_a_target(table: Table, fighter: int, routine: Routine) -> None:
    alters_sight = routine.adopts and Hook.SIGHT in table.ruleset.kit((Borne(routine.adopts),)).hooks
    if routine.parts[0] == "fire" and not alters_sight and not sees_a_target(table, fighter):
        raise Refused("refusal.no-target", subject=fighter)


def _resolve_exclusive(table: Table, turn: Turn) -> None:
    if turn.assaults or turn.covering:
        table.then(*_exclusive_steps(tuple(map(ASSAILANT, turn.assaults)), turn.covering))


@lru_cache(maxsize=256)
def _exclusive_steps(assailants: tuple[int, ...], covering: tuple[int, ...]) -> tuple[Step, ...]:
    return (
        *each("assault.launch", assailants),
        *(_CLASH if assailants else ()),
        *each("turn.cover", covering),
        *each("turn.acted", assailants + covering),
    )


@steps("turn.cover")
def move_under_cover(table: Table, fighter: int) -> Rule[None]:
    if table[fighter].out or table.foes(fighter):
        return
    table.gain(fighter, "under-cover", _ACTIVATION)
    table.emit("event.takes-cover", subject=fighter)
    yield from offer_move(table, fighter, "cover", cover_potential(table, fighter))


@varies
def cover_potential(table: Table, fighter: int) -> float:
    return ceil(table.mov(fighter) / 2)


@varies
def routines(table: Table, fighter: int) -> tuple[Routine, ...]:
    """What a fighter who is free of any opponent may do."""
    if is_inert(table, fighter):
        return working.routines(table, fighter)
    ways: tuple[Routine, ...] = ROUTINES
    if can_fire(table, fighter):
        ways = table.modify(Hook.ROUTINES, fighter, ROLLING if weight(table, fighter) else MARKSMEN + ROUTINES)
    if stuck(table, fighter):
        ways = tuple(way for way in ways if set(way.parts) == {"fire"})
    if (turn := table.state.turn) is not None and fighter in turn.engaged:
        ways = tuple(way for way in ways if open_once_freed(table, way))
    if CAST in (did := table[fighter].did) or CALLED in did:
        return tuple(way for way in ways if not way.adopts and ("run" not in way.parts or may_run(table, fighter)))
    return ways


@varies
def open_once_freed(table: Table, routine: Routine) -> bool:
    """Whether a fighter may follow it whose last opponent has fallen since he was activated."""
    return "run" not in routine.parts


@varies
def once_free(table: Table, fighter: int) -> Routine:
    """What follows a disengagement."""
    return WALK


@varies
def still_open(table: Table, routine: Routine) -> bool:
    """Whether a routine may be begun now, without having been announced."""
    return True


def _as_announced(table: Table) -> Rule[None]:
    """The next exclusive routine. It is lost if what came before has ruled it out."""
    (fighter, verb), later = table.turn.announced[0], table.turn.announced[1:]
    table.update_turn(announced=later)
    free = table[fighter].pose is not None and not table.foes(fighter)
    routine = next((way for way in routines(table, fighter) if way.verb == verb), None) if free else None
    yield from _follow(table, fighter, routine, disengaging=False)


@steps("turn.act")
def act(table: Table) -> Rule[None]:
    """Pick the next fighter and his cumulative actions, or what the one who has begun does next."""
    if (turn := table.turn).announced and turn.acting is None:
        yield from _as_announced(table)
        return
    if machines := working.call_machines(table, turn):
        turn = table.turn
    waiting, offered, returns = table.once(_actions, turn, machines)
    able = waiting if turn.acting is None else [turn.acting]
    others = _deeds_of(table, able) if able and Hook.DEEDS in table.heard else {}
    answer = _END_TURN if turn.acting is None else Answer("done", turn.acting)
    if offered or others:
        options = [answer, *offered, *returns, *others]
        answer = yield Decision(turn.seat, "act", options, None, partial(_bar_aimless, table, offered))
    if answer.subject is None:
        table.state.turn = None
        table.then(*each("turn.acted", waiting))
    elif answer in others:
        table.then(_ACT)
        table.update_turn(acting=answer.subject)
        yield from others[answer].rule()
    elif answer in returns:
        yield from _follow(table, answer.subject, None, disengaging=False)
        yield from go(table, answer.subject, returns[answer], "event.walks")
    else:
        yield from _follow(table, answer.subject, offered.get(answer), disengaging=answer.verb == "disengage")


def _actions(
    table: Table, turn: Turn, machines: list[int]
) -> tuple[list[int], dict[Answer, Routine], dict[Answer, Move]]:
    """Who is still to act, the routines that may begin, and the ways of crews back to their posts."""
    waiting = []
    offered: dict[Answer, Routine] = {}
    returns: dict[Answer, Move] = {}
    for fighter in turn.waiting:
        if (me := table.state.fighters[fighter]).pose is None or me.seat != turn.seat:
            continue
        waiting.append(fighter)
        if turn.acting not in (None, fighter):
            continue
        if not table.foes(fighter) or fighter in machines:
            for way in routines(table, fighter):
                if not way.exclusive or still_open(table, way):
                    offered[Answer(way.verb, fighter)] = way
            if machines:
                returns |= working.ways_back(table, fighter, machines)
        elif may_disengage(table, fighter):
            offered[Answer("disengage", fighter)] = once_free(table, fighter)
    return waiting, offered, returns


def _bar_aimless(table: Table, offered: dict[Answer, Routine], answer: Answer) -> None:
    if answer in offered and answer.subject is not None:
        _require_a_target(table, answer.subject, offered[answer])


def _follow(table: Table, fighter: int, routine: Routine | None, *, disengaging: bool) -> Rule[None]:
    """Begin a routine, or with None end the fighter's activation."""
    table.stop_waiting(fighter)
    table.then(_ACT)
    if is_inert(table, fighter):
        table.note(fighter, working.WORKED)
    if routine is not None and (routine.adopts or "run" in routine.parts):
        table.note(fighter, BUSY if routine.adopts else RAN)
    if routine is not None and table.listens(Hook.DEEDS, fighter):
        table.update_turn(acting=fighter)
    else:
        if table.turn.acting is not None:
            table.update_turn(acting=None)
        table.then(step("turn.acted", fighter))
    if routine is None:
        return
    if routine.adopts:
        table.gain(fighter, routine.adopts, Until.ROUND)
    if not disengaging or (yield from disengage(table, fighter)):
        table.then(step("turn.carry-out", fighter, table.modify(Hook.SHOTS, fighter, 1), -1.0, *routine.parts))


@steps("turn.carry-out")
def carry_out(table: Table, fighter: int, shots: int, moved: float, part: str, *rest: str) -> Rule[None]:
    """One part of a routine. `moved` is the movement spent so far, and below 0 before any."""
    if (me := table[fighter]).pose is None:
        return
    later = len(table.state.agenda)
    if is_inert(table, fighter):
        if (yield from working.work(table, fighter, part, shots)):
            shots, rest = shots - 1, (part, *rest)
    elif part == "fire":
        moving = moved >= 0 or me.bound is not None or "walk" in rest or "run" in rest
        if shots and (yield from take_a_shot(table, fighter, moving=moving)):
            shots, rest = shots - 1, (part, *rest)
    elif part not in ("walk", "run"):
        table.then(step(f"turn.{part}", fighter))
    elif part == "walk" and moved < 0 and FIRED in me.did and (yield from table.trigger(WALKING_ON, fighter)):
        moved = table.mov(fighter)
    elif not has_landed(table, fighter) and table[fighter].pose is not None:
        pace = table.modify(Hook.PACE, fighter, 2) if part == "run" else 1
        spent = moved if moved > 0 else 0.0
        potential = max(table.mov(fighter) * pace - counted_against(table, spent), 0.0)
        if move := (yield from offer_move(table, fighter, part, potential, f"event.{part}s")):
            moved = spent + move.route.cost
    if rest:
        afterwards(table, later, step("turn.carry-out", fighter, shots, moved, *rest))


@varies
def counted_against(table: Table, moved: float) -> float:
    """What the earlier moves of a routine take off the next."""
    return moved


@steps("turn.acted")
def end_activation(table: Table, fighter: int) -> Rule[None]:
    if table[fighter].bound is not None:
        if not table.foes(fighter):
            change_level_in_place(table, fighter)
        table.update(fighter, bound=None)
    if Hook.ACTED in table.heard:
        yield from table.witness(Hook.ACTED, [fighter], NOTHING)
    if Hook.ENEMY_ACTED in table.heard:
        fighters = table.state.fighters
        for one in table.bearers(Hook.ENEMY_ACTED):
            if fighters[one].seat != fighters[fighter].seat and table.listens(Hook.ENEMY_ACTED, one):
                yield from table.witness(Hook.ENEMY_ACTED, table.standing(fighters[one].seat), About(fighter))
                break
