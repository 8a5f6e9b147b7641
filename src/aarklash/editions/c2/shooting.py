"""The shooting phase: who acts when (section 9.1; guide, "Firing")."""

from typing import NamedTuple

from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.pieces import Adds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.crews import gunners
from aarklash.editions.skirmish.machines.structure import is_immobile
from aarklash.editions.skirmish.rules.deeds import FIRED, Deed
from aarklash.editions.skirmish.rules.firing import aim_test, can_fire, sees_a_target, take_a_shot
from aarklash.editions.skirmish.rules.moments import for_everyone
from aarklash.editions.skirmish.state import Phase
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.prospects import Prospects
from aarklash.kernel.decisions import Answer, Decision, choose
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.effects import Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

steps = Steps()
# A hook: the `Deed`s that a fighter may do, besides firing, when his turn comes. Its style is the turn's `Pace.mark`,
# or "" for his ordinary turn. He is asked again after each, so a deed must end by no longer being listed.
SHOOTING_DEEDS = "shooting-deeds"
# A hook: the `Pace`s that he may announce, besides those of shots.
PACES = "paces"


class Pace(NamedTuple):
    """One more turn, at another Initiative, during which he bears the `mark`. He announces each at most once."""

    mark: str
    haste: int


ACCURATE, QUICK = Pace("accurate-shot", -2), Pace("quick-shot", 2)
_OF_SHOTS = (ACCURATE, QUICK)


def shots_of(table: Table, fighter: int) -> int:
    """Asked before the phase's first shot. One who fired in the movement phase has none."""
    ready = FIRED not in table[fighter].did and can_fire(table, fighter)
    return table.modify(Hook.SHOTS, fighter, 1) if ready else 0


def _ordinary_shots(table: Table, fighter: int) -> int:
    did = table[fighter].did
    return shots_of(table, fighter) - (ACCURATE.mark in did) - (QUICK.mark in did)


def _deeds(table: Table, fighter: int, pace: str) -> tuple[Deed, ...]:
    return table.modify(SHOOTING_DEEDS, fighter, (), About(style=pace))


def _paces(table: Table, fighter: int) -> list[Pace]:
    """Those that he may still announce."""
    armed = table[fighter].profile.weapon is not None
    fires = armed and _ordinary_shots(table, fighter) > 0 and sees_a_target(table, fighter)
    paces: tuple[Pace, ...] = table.modify(PACES, fighter, _OF_SHOTS if fires else ())
    return [pace for pace in paces if pace.mark not in table[fighter].did]


def initiative(table: Table, fighter: int) -> int:
    """An immobile machine has none, and takes its best gunner's."""
    whose = gunners(table, fighter) if is_immobile(table, fighter) else [fighter]
    return max([table.value(one, Stat.INI) for one in whose], default=0)


@steps("round.shooting")
def begin(table: Table) -> None:
    first = table.state.tactician
    # It is quicker to find out that a marksman may act than that a mystic may.
    able = sorted(_able(table, 0) + _able(table, 1), key=lambda one: table[one].profile.weapon is None)
    if any(_paces(table, one) or _deeds(table, one, "") for one in able):
        table.state.phase = Phase.SHOOTING
        table.emit("event.shooting-phase")
        table.then(
            for_everyone(Hook.PHASE_BEGINS),
            step("shooting.announce", 1 - first),
            step("shooting.announce", first),
            step("shooting.order"),
        )


def _able(table: Table, seat: int) -> list[int]:
    """Those who may have anything to do in this phase."""
    fighters, gifted = table.state.fighters, {*table.bearers(PACES), *table.bearers(SHOOTING_DEEDS)}
    return [one for one in table.standing(seat) if fighters[one].profile.weapon is not None or one in gifted]


def _paces_offered(table: Table, seat: int) -> list[Answer]:
    return [Answer("pace", one, name=pace.mark) for one in _able(table, seat) for pace in _paces(table, one)]


@steps("shooting.announce")
def announce(table: Table, seat: int) -> Rule[None]:
    singles = table.once(_paces_offered, seat)
    accurate = [answer for answer in singles if answer.name == ACCURATE.mark]
    together = [Answer("all-accurate")] * (len(accurate) > 1)
    answer = yield from choose(seat, "pace", [Answer("no-pace"), *together, *singles])
    for one in accurate if answer in together else [answer]:
        if one.subject is not None:
            table.note(one.subject, one.name)
            table.emit("event.announces-pace", subject=one.subject, name=one.name)
    if answer.verb != "no-pace":
        table.then(step("shooting.announce", seat))


@steps("shooting.order")
def fix_the_order(table: Table) -> None:
    turns, first = [], table.state.tactician
    for fighter in _able(table, first) + _able(table, 1 - first):
        if table[fighter].profile.weapon is None and not table.listens(SHOOTING_DEEDS, fighter):
            continue
        ini, shots = initiative(table, fighter), max(_ordinary_shots(table, fighter), 0)
        if shots or table.listens(SHOOTING_DEEDS, fighter):
            turns.append((ini, step("shooting.turn", fighter, "", shots)))
        for pace in table.modify(PACES, fighter, _OF_SHOTS) if table[fighter].did else ():
            if pace.mark in table[fighter].did:
                turns.append((ini + pace.haste, step("shooting.turn", fighter, pace.mark, int(pace in _OF_SHOTS))))
    # The sort is stable, so ties stay with the winner of the Tactical Roll.
    table.then(*(turn for _, turn in sorted(turns, key=lambda pair: -pair[0])))


@steps("shooting.turn")
def begin_turn(table: Table, fighter: int, pace: str, shots: int) -> None:
    if pace:
        table.gain(fighter, pace, Until.PHASE)
        table.then(step("shooting.turn-over", fighter, pace))
    table.then(step("shooting.act", fighter, pace, shots))


@steps("shooting.turn-over")
def end_turn(table: Table, fighter: int, pace: str) -> None:
    table.lose(fighter, pace)


@steps("shooting.act")
def act(table: Table, fighter: int, pace: str, shots: int) -> Rule[None]:
    if table[fighter].pose is None:
        return
    deeds = {deed.answer: deed for deed in _deeds(table, fighter, pace)}
    fires = shots > 0 and can_fire(table, fighter) and table.once(sees_a_target, fighter)
    options = [Answer("open-fire", fighter)] * fires
    if deeds or not fires:
        options += [Answer("end-his-turn", fighter), *deeds]
    answer = yield from choose(table[fighter].seat, "shooting-turn", options, subject=fighter)
    if answer in deeds:
        table.then(step("shooting.act", fighter, pace, shots))
        yield from deeds[answer].rule()
    elif answer.verb == "open-fire":
        table.then(step("shooting.fire", fighter, pace, shots))


@steps("shooting.fire")
def fire(table: Table, fighter: int, pace: str, shots: int) -> Rule[None]:
    fired = yield from take_a_shot(table, fighter, moving=False)
    table.then(step("shooting.act", fighter, pace, shots - 1 if fired else 0))


def _take_time(odds: Prospects, decision: Decision) -> Answer:
    """An accurate shot or any slower pace, for one whom no enemy would then be likely to hit first."""
    table = odds.table

    def may_wait(fighter: int) -> bool:
        ini = initiative(table, fighter)
        armed = [one for one in table.standing(1 - odds.seat) if shots_of(table, one)]
        sooner = [one for one in armed if ini + ACCURATE.haste <= initiative(table, one) <= ini]
        tests = [aim_test(table, one, fighter, moving=False) for one in sooner]
        return all(test is None or odds.success(test) < 1 / 2 for test in tests)

    paces = {pace.mark: pace for one in table.standing(odds.seat) for pace in _paces(table, one)}
    slower = [one for one in decision.options if one.name and paces[one.name].haste < 0]
    return next((one for one in slower if one.subject is not None and may_wait(one.subject)), decision.default)


TACTICS = {"pace": _take_time}
EFFECTS = (
    mark(N_("Accurate shot"), N_("Fired at 2 Initiative less, and 1 easier."), Adds(Hook.SHOT, -1)),
    mark(N_("Quick shot"), N_("Fired at 2 Initiative more, and 1 harder."), Adds(Hook.SHOT, 1)),
)
