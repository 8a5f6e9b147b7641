"""The spells of the dwarves' Tellurism."""

from functools import partial

from aarklash.editions.common.conditions import AnyOf, Not, OtherHas
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.mystic.powers import Aim, Cast, Chosen, Targets
from aarklash.editions.common.mystic.reserves import ELEMENTS, Bill, can_pay, only, pay
from aarklash.editions.common.pieces import Adds, Raises
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.define import spell
from aarklash.editions.skirmish.mystic.outcomes import SharesOut, Then
from aarklash.editions.skirmish.pieces import Changes
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Grant, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_spell = partial(spell, "Tellurism", paths=("telluric",))

_RAISED = (Stat.ATT, Stat.STR, Stat.RES, Stat.DEF, Stat.INI, Stat.AIM, Stat.COU, Stat.DIS)


def _earth(gems: int) -> Bill:
    return Bill(only(ELEMENTS.index("earth"), gems))


def _has_a_gem_to_spare(table: Table, caster: int, about: About) -> bool:
    return can_pay(table, caster, _earth(2))


def _buy_points(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    """The spell does nothing without more gems, so unlike a boost they are spent by default."""
    caster = cast.caster
    counts = [gems for gems in (2, 1, *range(3, len(_RAISED) + 1)) if can_pay(table, caster, _earth(gems))]
    options = [Answer("boost-gems", caster, fighter, (gems, *_earth(gems).gems), cast.power) for gems in counts]
    options.append(Answer("no-boost", caster))
    answer = yield from choose(table[caster].seat, "buy-points", options, subject=caster, target=fighter)
    if answer.values:
        yield from pay(table, caster, _earth(answer.values[0]))
        yield from SharesOut(answer.values[0], _RAISED, 1).apply(table, cast, fighter)


def _full_mov(table: Table, bearer: int, borne: Borne, potential: float) -> float:
    return max(potential, table.mov(bearer))


EFFECTS = (
    _spell(
        N_("Iron of the Mind"),
        N_("For the round, a friend has Resolution/X, where X is the gems paid, up to 4."),
        paths=("telluric", "forge"),
        grants=(Grant("resolution", None),),
        price={"earth": Chosen()},
        difficulty=Targets(Stat.DIS),
        reach=15,
        aim=Aim.FRIEND,
        needs=Not(OtherHas("resolution")),
        choices=(1, 2, 3, 4),
        until=Until.ROUND,
        frequency=2,
        intensity=1,
        cost=10,
        texts={"price": N_("1 to 4 Earth"), "difficulty": N_("The target's DIS")},
    ),
    _spell(
        N_("Warrior of the Earth"),
        N_(
            "Once it is cast, X more gems of Earth give a friend +1 for the round in X of INI, ATT, STR, DEF, RES, "
            "AIM, COU and DIS."
        ),
        *map(Raises, _RAISED),
        price={"earth": 1},
        difficulty=7,
        reach=20,
        aim=Aim.FRIEND,
        needs=Holds(_has_a_gem_to_spare),
        outcomes=(Then(_buy_points),),
        frequency=2,
        intensity=2,
        cost=10,
    ),
    _spell(
        N_("Principle of Inertia"),
        N_("For the round, a friend has 2.5 more MOV, and 1 more Force when he charges."),
        Adds(VALUE[Stat.MOV], 2.5),
        Adds(Hook.FORCE_CHARGING, 1),
        paths=("telluric", "forge"),
        price={"earth": 2},
        difficulty=Targets(Stat.RES),
        reach=15,
        aim=Aim.FRIEND,
        until=Until.ROUND,
        frequency=2,
        intensity=1,
        cost=10,
        texts={"difficulty": N_("The target's RES")},
    ),
    _spell(
        N_("Law of Weapons"),
        N_("For the round, a friend who does not have Counter-attack is Ambidextrous."),
        grants=("ambidextrous",),
        price={"earth": 2},
        difficulty=8,
        reach=10,
        aim=Aim.FRIEND,
        needs=Not(AnyOf((OtherHas("ambidextrous"), OtherHas("counter-attack")))),
        until=Until.ROUND,
        frequency=2,
        intensity=2,
        cost=13,
    ),
    _spell(
        N_("Cruel Will"),
        N_("For the round, a friend pursues with his whole MOV."),
        Changes(Hook.PURSUIT_MOVE, _full_mov),
        paths=("telluric", "lithomancy"),
        price={"earth": 2},
        difficulty=5,
        reach=15,
        aim=Aim.FRIEND,
        until=Until.ROUND,
        intensity=1,
        cost=9,
    ),
)
