"""Courage tests, alone and in groups, and what comes of failing one (section 8.4; guide, "Fear")."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from aarklash.cards.profiles import Base
from aarklash.editions.c2.rout import BEATEN, THRIVES, fright_of, run_away
from aarklash.editions.common.arena import total_of
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.skirmish.ground.contact import can_reach
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules import assaults, fear
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.editions.skirmish.rules.deeds import ACTED_ALREADY, WALKED
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.fear import Threats, threats
from aarklash.editions.skirmish.rules.leadership import led_test
from aarklash.editions.skirmish.rules.trials import passes
from aarklash.editions.skirmish.state import Assault, Phase
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import bearing
from aarklash.kernel.edition import Step, Steps, step
from aarklash.kernel.messages import Term
from aarklash.kernel.readings import Readings
from aarklash.kernel.requests import Rule

steps, readings = Steps(), Readings()
# How many can be in contact with a base.
_PLACES = {Base.INFANTRY: 4, Base.CAVALRY: 6, Base.CREATURE: 8, Base.LARGE_CREATURE: 8}


def _fear_in(against: Iterable[Term]) -> int:
    return total_of(term for term in against if term[0] == "stat.fear")


@readings(fear.to_overcome)
def to_overcome(table: Table, fear: Sequence[Term]) -> Sequence[Term]:
    return (*fear, BEATEN)


@readings(fear.courage_test)
def courage_test(table: Table, fighter: int, against: Sequence[Term], *, charging: bool = False) -> Test:
    test = led_test(table, fighter, Stat.COU, to_overcome(table, against))
    return replace(test, sure="source.immune") if total_of(against) <= table[fighter].braved else test


def _menaces(table: Table, fighter: int, opponents: Threats, *, charging: bool = False) -> dict[int, int]:
    """Those who frighten him, with their FEAR. Hardly anything frightens one who has FEAR himself."""
    fears = fear.felt(table, fighter, opponents)
    if fears and fear.fear_of(table, fighter, charging=charging) is not None:
        return {one: fears[one] for one in fears if table.modify(Hook.FEARED_BY_ALL, one, False, About(fighter))}
    return fears


def _worst(table: Table, fighter: int, opponents: Threats, *, charging: bool = False) -> int | None:
    fears = _menaces(table, fighter, opponents, charging=charging)
    return max(fears, key=fears.__getitem__, default=None)


@readings(fear.fright)
def fright(table: Table, fighter: int, opponents: Threats, *, charging: bool = False) -> Test | None:
    """Against the one who has frightened him already, he has no second chance."""
    fears, state = _menaces(table, fighter, opponents, charging=charging), fright_of(table, fighter)
    if not fears or (state and table.modify(THRIVES, fighter, False)):
        return None
    test = fear.in_face_of(table, courage_test(table, fighter, [("stat.fear", max(fears.values()))]), fears)
    return replace(test, sure="", doomed=f"effect.{state.effect}") if state and state.by in fears else test


@readings(fear.brave)
def brave(table: Table, test: Test | None) -> Rule[bool]:
    return test is None or not (yield from _failures(table, [test]))


def _failures(table: Table, tests: Sequence[Test]) -> Rule[list[Test]]:
    """Those who must roll against one difficulty roll once: the best COU, and 1 more for each of the others."""
    groups: dict[tuple[int, int | None], list[Test]] = {}
    for test in tests:
        groups.setdefault((test.difficulty, test.fighter if test.sure or test.doomed else None), []).append(test)
    failed = []
    for group in groups.values():
        best, others = max(group, key=lambda test: test.bonus), len(group) - 1
        if others:
            terms = (*best.terms, ("source.courage-in-numbers", others))
            best = replace(best, terms=terms, characteristic=best.characteristic + others)
        if (yield from passes(table, best)):
            for test in group:
                fear.become_immune(table, test.fighter, _fear_in(test.against))
        else:
            failed += group
    return failed


def _comrades(table: Table, fighter: int, opponents: Sequence[int]) -> list[Assault]:
    """The assaults on his target that are announced after his, and will reach it."""
    announced = list(table.turn.assaults if table.state.turn else ())
    own = next((one for one in announced if one.fighter == fighter and one.target in opponents), None)
    if own is None:
        return []
    later = [
        one
        for one in announced[announced.index(own) + 1 :]
        if one.target == own.target
        and one.origin is None
        and table[one.fighter].pose is not None
        and not (routed(table, one.fighter) or table.foes(one.fighter))
        and can_reach(table, one.fighter, one.target, assaults.assault_potential(table, one.fighter, charge=one.charge))
    ]
    return later[: max(_PLACES[table[own.target].profile.base] - len(table.foes(own.target)) - 1, 0)]


@readings(assaults.dares)
def dares(table: Table, fighter: int, opponents: tuple[int, ...], *, charging: bool = False) -> Rule[bool]:
    """The first of those who assault one enemy tests for them all. Failing leaves them frightened where they stand."""
    faced = threats(table, [one for one in opponents if f"dared-{one}" not in table[fighter].did])
    test = fright(table, fighter, faced, charging=charging)
    if test is None:
        return True
    tests, scarers = [test], {fighter: _worst(table, fighter, faced, charging=charging)}
    for one in () if test.sure or test.doomed else _comrades(table, fighter, opponents):
        his = fright(table, one.fighter, threats(table, [one.target]), charging=one.charge)
        if his is not None and his.difficulty == test.difficulty and not (his.sure or his.doomed):
            tests.append(his)
            scarers[one.fighter] = one.target
    failed = yield from _failures(table, tests)
    for comrade in () if failed else tests[1:]:
        table.note(comrade.fighter, f"dared-{scarers[comrade.fighter]}")
    for lost in failed:
        yield from fear.go_into_rout(table, lost.fighter, lost.difficulty, scarers[lost.fighter])
        if routed(table, lost.fighter):
            table.emit("event.balks", subject=lost.fighter)
    return not (failed and routed(table, fighter))


@readings(assaults.awaiting)
def awaiting(table: Table, newcomers: list[int]) -> list[Step]:
    """Those whom the same assailants have reached face them together."""
    groups: dict[tuple[int, ...], list[int]] = {}
    for defender in dict.fromkeys(foe for fighter in newcomers for foe in table.foes(fighter)):
        groups.setdefault(tuple(one for one in newcomers if one in table.foes(defender)), []).append(defender)
    return [step("fear.await", *assailants, *defenders) for assailants, defenders in groups.items()]


@readings(assaults.defenders_test)
def defenders_test(table: Table, defender: int, assailants: list[Assault]) -> Test | None:
    opponents = {one.fighter: one.fear for one in assailants}
    test, others = fright(table, defender, opponents), len(_menaces(table, defender, opponents)) - 1
    return replace(test, against=(*test.against, ("source.fear-in-numbers", others))) if test and others else test


@steps("fear.await")
def await_together(table: Table, *fighters: int) -> Rule[None]:
    """`fighters` are the assailants and the defenders."""
    come = [one for one in assaults.arrived(table) if one.fighter in fighters]
    names = [one.fighter for one in come]
    defenders = [one for one in fighters if any(one in table.foes(assailant) for assailant in names)]
    for defender in defenders:
        table.update(defender, assaulted=True)
    tests = [test for defender in defenders if (test := defenders_test(table, defender, come))]
    for test in (yield from _failures(table, tests)):
        scarer = _worst(table, test.fighter, {one.fighter: one.fear for one in come})
        yield from fear.go_into_rout(table, test.fighter, test.difficulty, scarer)
        if _may_flee(table, test.fighter, names):
            origin, box = (
                next(one.origin for one in come if one.fighter == scarer and one.origin),
                table.box(test.fighter),
            )
            yield from run_away(table, test.fighter, bearing(origin.x, origin.y, box.x, box.y), names)


def _may_flee(table: Table, fighter: int, assailants: list[int]) -> bool:
    """If he has not moved in this round, and was in no fray."""
    me = table[fighter]
    unmoved = table.state.phase is Phase.ACTIVATION and WALKED not in me.did and ACTED_ALREADY not in me.did
    return unmoved and not me.out and routed(table, fighter) and set(table.foes(fighter)) <= set(assailants)
