"""Courage tests, going into rout, and rallying (chapter 7)."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from aarklash.editions.common.arena import total_of
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.leadership import led_test
from aarklash.editions.skirmish.rules.trials import passes
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.edition import Steps
from aarklash.kernel.messages import Term
from aarklash.kernel.readings import varies
from aarklash.kernel.requests import Rule

steps = Steps()
RALLYING = (("source.rallying", 6),)
# Opponents, each with the FEAR that he causes, if any.
Threats = Mapping[int, int | None]


@varies
def fear_of(table: Table, fighter: int, *, charging: bool = False) -> int | None:
    fear = None if table[fighter].profile.fear is None else table.value(fighter, Stat.FEAR)
    if charging and (assumed := table.modify(Hook.FEAR_CHARGING, fighter, 0)):
        return max(fear or 0, assumed)
    return fear


def threats(table: Table, opponents: Sequence[int]) -> Threats:
    return {opponent: fear_of(table, opponent) for opponent in opponents}


@varies
def to_overcome(table: Table, fear: Sequence[Term]) -> Sequence[Term]:
    """The difficulty of a Courage test against this FEAR."""
    return fear


@varies
def courage_test(table: Table, fighter: int, against: Sequence[Term], *, charging: bool = False) -> Test:
    own = table.terms(fighter, Stat.COU)
    assumed = table.explain(Hook.FEAR_CHARGING, fighter, 0) if charging else []
    test = led_test(table, fighter, Stat.COU, against, max(own, assumed, key=total_of))
    return replace(test, sure="source.immune") if test.difficulty <= table[fighter].braved else test


@varies
def fright(table: Table, fighter: int, opponents: Threats, *, charging: bool = False) -> Test | None:
    """The Courage test that these opponents call for, if they do."""
    fears = felt(table, fighter, opponents)
    if not fears:
        return None
    highest, own = max(fears.values()), fear_of(table, fighter, charging=charging)
    about = About(fighter)
    if (
        own is not None
        and own >= highest
        and not any(table.modify(Hook.FEARED_BY_ALL, one, False, about) for one in fears)
    ):
        return None
    return in_face_of(table, courage_test(table, fighter, [("stat.fear", highest)], charging=charging), opponents)


def felt(table: Table, fighter: int, opponents: Threats) -> dict[int, int]:
    """The FEAR that each of these opponents causes this fighter, where he feels any."""
    fears = {}
    for one, own in opponents.items():
        fear = table.modify(Hook.FEAR_CAUSED, one, own, About(fighter))
        if fear is not None and not table.modify(Hook.FEARLESS, fighter, False, About(one)):
            fears[one] = fear
    return fears


def in_face_of(table: Table, test: Test, opponents: Iterable[int]) -> Test:
    for opponent in opponents:
        test = table.modify(Hook.TESTED_AGAINST, opponent, test, About(test.fighter))
    return test


@varies
def brave(table: Table, test: Test | None) -> Rule[bool]:
    """Make a Courage test against FEAR. Passing it gives immunity to as much."""
    if test is None:
        return True
    if not (yield from passes(table, test)):
        return False
    become_immune(table, test.fighter, test.difficulty)
    return True


def become_immune(table: Table, fighter: int, fear: int) -> None:
    if fear > table[fighter].braved:
        table.update(fighter, braved=fear)


@varies
def go_into_rout(table: Table, fighter: int, difficulty: int = 0, by: int | None = None) -> Rule[None]:
    """Some editions remember the difficulty of the test that he failed, and who frightened him."""
    table.gain(fighter, "rout")
    table.emit("event.rout", subject=fighter)
    yield from table.trigger(Hook.ROUTED, fighter)


def fear_levels(table: Table) -> Threats:
    """The FEAR of everyone in a fray, to hand to `face_rising_fear` after something that might raise it."""
    return threats(table, [one.id for one in table.state.fighters if one.pose is not None and table.foes(one.id)])


def face_rising_fear(table: Table, before: Threats) -> Rule[None]:
    """Each opponent of those whose FEAR has risen makes one test, against the highest."""
    now = threats(table, [one for one in before if not table[one].out])
    risen = {one: fear for one, fear in now.items() if fear is not None and fear > (before[one] or 0)}
    if risen and table.state.turn is not None:
        # An assailant who is still to be faced brings his new FEAR to that test, and causes no other.
        assaults = [
            replace(one, fear=max(one.fear or 0, risen.pop(one.fighter)))
            if one.fighter in risen and one.origin is not None and not one.awaited
            else one
            for one in table.turn.assaults
        ]
        table.update_turn(assaults=tuple(assaults))
    for foe in dict.fromkeys(foe for source in risen for foe in table.foes(source)):
        facing = {source: risen[source] for source in table.foes(foe) if source in risen}
        test = None if routed(table, foe) else fright(table, foe, facing)
        if test is not None and not (yield from brave(table, test)):
            yield from go_into_rout(table, foe, test.difficulty, max(facing, key=facing.__getitem__))


@steps("fear.rally")
def rally(table: Table, fighter: int) -> Rule[None]:
    if table[fighter].out or not routed(table, fighter):
        return
    if fears := felt(table, fighter, threats(table, table.foes(fighter))):
        test = courage_test(table, fighter, [("stat.fear", max(fears.values()))])
        rallied = yield from brave(table, in_face_of(table, test, table.foes(fighter)))
    else:
        tests = {
            "rally-courage": courage_test(table, fighter, RALLYING),
            "rally-discipline": led_test(table, fighter, Stat.DIS, RALLYING),
        }
        best_first = sorted(tests, key=lambda verb: (not tests[verb].sure, -tests[verb].bonus))
        options = [Answer(verb, fighter, values=(tests[verb].bonus,)) for verb in best_first]
        test = tests[(yield from choose(table[fighter].seat, "rally", options, subject=fighter)).verb]
        rallied = yield from passes(table, test)
    if rallied:
        yield from regain_nerve(table, fighter)
    else:
        stay_routed(table, fighter, test.difficulty)


@varies
def stay_routed(table: Table, fighter: int, difficulty: int) -> None:
    table.emit("event.stays-routed", subject=fighter)


def regain_nerve(table: Table, fighter: int) -> Rule[None]:
    """A fighter in rout rallies."""
    table.emit("event.rallies", subject=fighter)
    before = fear_levels(table)
    table.lose(fighter, "rout")
    yield from face_rising_fear(table, before)
