"""The spells of Shamanism."""

from functools import partial

from aarklash.editions.common.arena import KEEP, REROLL
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.mystic.powers import Aim, Boost
from aarklash.editions.common.pieces import Adds, AtMost, X
from aarklash.editions.skirmish.conditions import Free
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.consequences import Teleports
from aarklash.editions.skirmish.mystic.define import spell
from aarklash.editions.skirmish.pieces import Amends
from aarklash.editions.skirmish.rules.trials import Rolled, may_roll_again, roll_again
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import choose
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_spell = partial(spell, "Shamanism", paths=("shamanism",))


def _attack_again(table: Table, bearer: int, borne: Borne, about: About, rolled: Rolled) -> Rule[Rolled]:
    test, thrown = rolled.test, rolled.thrown
    # Against no parry, any success is as good as another.
    if test.stat is not Stat.ATT or (thrown.result and not test.margin) or not may_roll_again(table, rolled):
        return rolled
    options = (KEEP, REROLL) if thrown.result and thrown.natural > 3 else (REROLL, KEEP)
    if (yield from choose(test.seat, "ardent-heart", options, subject=bearer, total=thrown.result or 0)) == KEEP:
        return rolled
    table.emit("event.ardent-heart", subject=bearer)
    return (yield from roll_again(rolled))


EFFECTS = (
    _spell(
        N_("Breastplate of Earth"),
        N_(
            "For the round, a friend has +X RES. X is 2; after the test, one more gem of Earth makes it 3, and two "
            "make it 5."
        ),
        Adds(VALUE[Stat.RES], X()),
        paths=("shamanism", "druidism"),
        price={"earth": 2},
        difficulty=7,
        reach=15,
        aim=Aim.FRIEND,
        x=2,
        boosts=(Boost(3, {"earth": 1}), Boost(5, {"earth": 2})),
        until=Until.ROUND,
        intensity=2,
        cost=11,
    ),
    _spell(
        N_("Rage of the Warrior"),
        N_("For the round, a friend may make one more attack in each exchange, on any opponent, if he has the dice."),
        Adds(Hook.EXTRA_STRIKES, 1),
        paths=("shamanism", "druidism"),
        price={"fire": 2},
        difficulty=8,
        reach=20,
        aim=Aim.FRIEND,
        until=Until.ROUND,
        frequency=2,
        intensity=2,
        cost=13,
    ),
    _spell(
        N_("Bogging Down"),
        N_("For the round, an enemy has -2.5 MOV, cannot pursue, and finds disengaging 2 harder."),
        Adds(VALUE[Stat.MOV], -2.5),
        AtMost(Hook.PURSUITS, 0),
        Adds(Hook.ENTANGLED, 2),
        paths=("shamanism", "typhonism"),
        price={"earth": 2},
        difficulty=8,
        reach=25,
        aim=Aim.ENEMY,
        until=Until.ROUND,
        frequency=2,
        intensity=2,
        cost=13,
    ),
    _spell(
        N_("Minor Teleportation"),
        N_(
            "The magician, if free of any opponent, appears at a place that he sees within 30 cm, out of contact. He "
            "may still walk."
        ),
        paths=("shamanism", "typhonism"),
        price={"air": 2},
        difficulty=9,
        needs=Free(),
        outcomes=(Teleports(30),),
        intensity=2,
        cost=13,
    ),
    _spell(
        N_("Ardent Heart"),
        N_("For the round, a friend may make each Attack test a second time. The second result stands."),
        Amends(Hook.AFTER_TEST, _attack_again),
        paths=("shamanism", "druidism"),
        price={"fire": 2},
        difficulty=6,
        reach=10,
        aim=Aim.FRIEND,
        until=Until.ROUND,
        frequency=2,
        intensity=1,
        cost=8,
    ),
)
