"""Exclusive and cumulative actions, cover and disengagement ("The Activation Phase")."""

from msgspec.structs import replace

from aarklash.editions.common.define import effect
from aarklash.editions.common.pieces import Adds, Makes
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.structure import is_inert
from aarklash.editions.skirmish.rules import activation, disengagement, rounds
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.editions.skirmish.rules.deeds import RAN
from aarklash.editions.skirmish.rules.routines import Routine
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics import adviser, marching
from aarklash.editions.skirmish.tactics.prospects import Prospects
from aarklash.kernel.decisions import Answer, Decision, choose
from aarklash.kernel.edition import Step, Steps, step
from aarklash.kernel.effects import Until
from aarklash.kernel.messages import N_
from aarklash.kernel.readings import Readings, shared
from aarklash.kernel.requests import Rule

steps, readings = Steps(), Readings()
STANDING_ORDERS = {"cover": ("early-cover",)}
RUN = Routine("run", ("run",), exclusive=True)

EFFECTS = (
    effect(
        "state", "", N_("Under cover"), N_("Until his next activation, is 2 harder to shoot."), Adds(Hook.SHOT_AT, 2)
    ),
    effect(
        "state",
        "",
        N_("Forced to defend"),
        N_("Failed to disengage: all his combat dice go in defence in his first combat this round."),
        Makes(Hook.ALL_IN_DEFENCE),
        id="held",
    ),
)


@readings(activation.routines)
def routines(table: Table, fighter: int) -> tuple[Routine, ...]:
    """An ability adds its own on `Hook.ROUTINES`, and says whether each is `exclusive`."""
    ways = shared(activation.routines)(table, fighter)
    return tuple(RUN if way == replace(RUN, exclusive=False) else way for way in ways)


@readings(activation.exclusive_actions)
def exclusive_actions(table: Table, fighter: int) -> list[Answer]:
    exclusive = [way.verb for way in activation.routines(table, fighter) if way.exclusive]
    return [Answer(verb, fighter) for verb in (*exclusive, "cover")]


@readings(activation.still_open)
def still_open(table: Table, routine: Routine) -> bool:
    """A run needs no announcement in a turn that has had only moves without dice so far."""
    turn = table.turn
    done = [one for one in turn.fighters if one not in turn.waiting and not table[one].out]
    only_moved = all(RAN in table[one].did or table.has(one, "under-cover") or routed(table, one) for one in done)
    return routine == RUN and only_moved and not turn.assaults


@readings(activation.open_once_freed)
def open_once_freed(table: Table, routine: Routine) -> bool:
    """Even a walk asks that he was free when activated."""
    return set(routine.parts) == {"fire"}


@readings(activation.counted_against)
def counted_against(table: Table, moved: float) -> float:
    """Each movement action has its own potential."""
    return 0.0


@readings(activation.cover_potential)
def cover_potential(table: Table, fighter: int) -> float:
    return table.mov(fighter)


@readings(rounds.before_the_roll)
def before_the_roll(table: Table) -> list[Step]:
    first = table.state.tactician
    return [step("cover.early", first), step("cover.early", 1 - first)]


@steps("cover.early")
def take_cover_early(table: Table, seat: int) -> Rule[None]:
    """Cover serves only against shots, so nobody is asked whose enemy has no marksman."""
    if not any(table[enemy].profile.marksman for enemy in table.standing(1 - seat)):
        return
    free = [one for one in table.standing(seat) if not (table.foes(one) or routed(table, one) or is_inert(table, one))]
    options = [Answer("take-cover", one) for one in free if activation.TOOK_COVER not in table[one].did]
    answer = yield from choose(seat, "early-cover", [Answer("no-cover"), *options])
    if answer.subject is not None:
        table.note(answer.subject, activation.TOOK_COVER)
        table.gain(answer.subject, "under-cover", Until.ACTIVATION)
        table.emit("event.takes-cover-early", subject=answer.subject)
        table.then(step("cover.early", seat))


@readings(disengagement.may_disengage)
def may_disengage(table: Table, fighter: int) -> bool:
    """A side of his base must be free, of friends too, even if he could pass through them."""
    taken = {one.edge for one in table.layout.touches(fighter)}
    return len(taken) < 4 and shared(disengagement.may_disengage)(table, fighter)


@readings(disengagement.may_force_a_way)
def may_force_a_way(table: Table, fighter: int) -> bool:
    return False


@readings(disengagement.held_until)
def held_until(table: Table) -> Until:
    return Until.COMBAT


def _announce(odds: Prospects, decision: Decision) -> Answer:
    """After the assaults, the exclusive action of each who would choose one among all his routines."""
    answer, table = adviser.announce(odds, decision), odds.table
    if answer != decision.default:
        return answer
    for fighter in dict.fromkeys(one.subject for one in decision.options if one.verb == "cover"):
        assert fighter is not None
        if marching.keeps_low(odds, fighter):
            return Answer("cover", fighter)
        ways = [(Answer(way.verb, fighter), way) for way in activation.routines(table, fighter)]
        allowed = [one for one, way in ways if not way.exclusive or decision.refusal(one) is None]
        wish = marching.routine(odds, Decision(decision.seat, "act", [answer, *allowed]), fighter)
        if wish != answer and wish in decision.options:
            return wish
    return answer


def _cover_early(odds: Prospects, decision: Decision) -> Answer:
    """One who is still under cover keeps it until his activation, and need not commit himself."""
    exposed = [(one, one.subject) for one in decision.options if one.subject is not None]
    exposed = [(one, fighter) for one, fighter in exposed if not odds.table.has(fighter, "under-cover")]
    return next((one for one, fighter in exposed if marching.keeps_low(odds, fighter)), decision.default)


TACTICS = {"announce": _announce, "early-cover": _cover_early}
