"""Pursuit movements, and the combats that they lead to (chapter 5)."""

from math import ceil

from aarklash.editions.common.hooks import NOTHING
from aarklash.editions.skirmish.ground.contact import can_reach
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.assaults import FOLLOWING, arrived, assailable, dares, declare
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.editions.skirmish.rules.fear import fear_of
from aarklash.editions.skirmish.rules.frays import fray_of
from aarklash.editions.skirmish.rules.moving import offer_move, stuck
from aarklash.editions.skirmish.rules.spotting import eludes
from aarklash.editions.skirmish.state import Assault, Turn
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.readings import varies
from aarklash.kernel.requests import Rule

steps = Steps()
# A moment: one in rout has won his combat, and so may not pursue.
WON_COMBAT = "won-combat"


@varies
def pursuit_potential(table: Table, fighter: int) -> float:
    return table.modify(Hook.PURSUIT_MOVE, fighter, float(ceil(table.mov(fighter) / 2)))


@varies
def quarries(table: Table, fighter: int) -> list[int]:
    """The enemies that a pursuer may engage, if he can reach them."""
    return assailable(table, fighter, changing_level=False)


def _within_pursuit(table: Table, fighter: int, potential: float) -> list[int]:
    return [one for one in quarries(table, fighter) if can_reach(table, fighter, one, potential)]


def _may_pursue(table: Table, fighter: int) -> bool:
    me = table[fighter]
    if me.pose is None or routed(table, fighter) or stuck(table, fighter):
        return False
    return me.pursuits < table.modify(Hook.PURSUITS, fighter, 1)


@steps("pursuit.offer")
def offer(table: Table, *victors: int) -> Rule[None]:
    """The victors of a combat pursue one at a time, in the order that their player likes."""
    yield from table.witness(WON_COMBAT, [one for one in victors if routed(table, one)], NOTHING)
    able = [fighter for fighter in victors if _may_pursue(table, fighter)]
    if not able:
        return
    options = [Answer("no-pursuit")]
    for fighter in able:
        yield from table.trigger(Hook.PURSUING, fighter)
        if table[fighter].out:
            continue
        potential = pursuit_potential(table, fighter)
        if table.foes(fighter):
            options.append(Answer("fight-on", fighter))
        reachable = table.once(_within_pursuit, fighter, potential)
        options += [*(Answer("engage", fighter, one) for one in reachable), Answer("pursue", fighter)]
    answer = yield from choose(table[able[0]].seat, "pursuit", options, values=able)
    if answer.subject is None:
        return
    if answer.target is not None and (yield from eludes(table, answer.target, answer.subject)):
        table.then(step("pursuit.offer", *able))
    else:
        table.then(step("pursuit.offer", *(one for one in able if one != answer.subject)))
        yield from _pursue(table, answer.subject, answer)


def _pursue(table: Table, fighter: int, answer: Answer) -> Rule[None]:
    potential = pursuit_potential(table, fighter)
    if table[fighter].out:
        return
    table.update(fighter, pursuits=table[fighter].pursuits + 1)
    if answer.verb == "pursue":
        yield from offer_move(table, fighter, "pursue", potential, "event.pursues")
        return
    table.state.turn = Turn(table[fighter].seat, (fighter,))
    table.then(step("assault.meet"), step("assault.impact"), step("pursuit.join", fighter))
    if answer.target is not None:
        declare(table, Assault(fighter, answer.target))
        table.then(step("assault.close", fighter, potential, FOLLOWING))
    elif (yield from dares(table, fighter, tuple(foes := table.foes(fighter)))):
        table.emit("event.fights-on", subject=fighter, values=foes)
        declare(table, Assault(fighter, foes[0], origin=table.pose(fighter), fear=fear_of(table, fighter)))


@steps("pursuit.join")
def join(table: Table, fighter: int) -> None:
    """The pursuer fights at once if he has met anyone who has not fought yet."""
    state, engaged = table.state, bool(arrived(table))
    state.turn = None
    waiting = {one for combat in state.combats for one in combat}
    fresh = [foe for foe in table.foes(fighter) if foe in waiting or not table[foe].fought]
    # A combat that has interrupted a turn leads to no other.
    if not (engaged and fresh) or state.paused:
        return
    theirs = next((combat for combat in state.combats if fresh[0] in combat), (fresh[0],))
    if len(fresh) == 1 and all(one == fresh[0] or table[one].seat == table[fighter].seat for one in theirs):
        state.combats = (*(combat for combat in state.combats if combat != theirs), tuple(sorted((*theirs, fighter))))
        table.then(step("combat.begin", fighter))
        return
    fray = fray_of(table, fighter, waiting.union(fresh, [fighter]))
    state.combats = tuple(combat for combat in state.combats if combat[0] not in fray)
    table.then(step("combat.split", *fray), step("combat.begin", fighter))
