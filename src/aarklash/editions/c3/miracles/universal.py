"""The universal litany."""

from functools import partial

from aarklash.editions.c3.miracles.pieces import KIN_IN_AURA, giving
from aarklash.editions.common.conditions import All, Did, Has, Not, OtherHas
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import NO_RANGE, Aim, Cast, Casters, School
from aarklash.editions.common.pieces import Adds, Denies, Raises
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.believers import Believer
from aarklash.editions.skirmish.mystic.define import miracle
from aarklash.editions.skirmish.mystic.invoking import Invokes, Occasion
from aarklash.editions.skirmish.mystic.outcomes import ByWound, Healable, Heals, SharesOut, Then, ToEach
from aarklash.editions.skirmish.mystic.targeting import attempt
from aarklash.editions.skirmish.pieces import Overrides, Radiates
from aarklash.editions.skirmish.rules.fear import regain_nerve
from aarklash.editions.skirmish.rules.firing import FOR_A_MACHINE
from aarklash.editions.skirmish.rules.pieces import Bonus, Rerolls, Styled
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import within_reach
from aarklash.geometry.sight import Sight
from aarklash.kernel.effects import Grant, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_miracle = partial(miracle, "Universal")
_BEFORE_THE_TACTICAL_ROLL = (Occasion(Hook.APPROACH), Occasion(Hook.STRATEGY))
_WARRIORS_STATS = (Stat.ATT, Stat.STR, Stat.DEF, Stat.RES, Stat.INI)
_HAS_PRAYED = All((Did(attempt("prayer-of-the-warrior")), Styled(School.MIRACLE)))
_BLIND_BEYOND = 10


def _rally(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    return regain_nerve(table, fighter)


def _too_far_to_see(table: Table, bearer: int, about: About) -> bool:
    base = about.detail or table.box(bearer)
    return about.other is not None and not within_reach(base, table.box(about.other), _BLIND_BEYOND)


EFFECTS = (
    _miracle(
        N_("Miraculous Reprieve"),
        N_("Heals a friendly believer by one degree."),
        aspects=(0, 2, 0),
        fervour=ByWound((2, 2, 3, 4)),
        difficulty=7,
        reach=15,
        aim=Aim.FRIEND,
        needs=All((Believer(), Healable())),
        outcomes=(Heals(),),
        texts={"price": N_("2, 3 or 4, for a Light, Serious or Critical Wound")},
        cost=11,
    ),
    _miracle(
        N_("Tragic Fate"),
        N_("Called before a Tactical roll, and never censured. The enemy may put one card fewer in reserve."),
        Adds(Hook.ENEMY_RESERVES, -1),
        ready=_BEFORE_THE_TACTICAL_ROLL,
        aspects=(1, 0, 0),
        fervour=3,
        difficulty=8,
        reach=NO_RANGE,
        until=Until.ROUND,
        texts={"range": N_("Special")},
        cost=15,
    ),
    _miracle(
        N_("Religious Authority"),
        N_("Called before a Tactical roll. For the round, the faithful has Leadership/10."),
        grants=(Grant("leadership", 10),),
        ready=_BEFORE_THE_TACTICAL_ROLL,
        aspects=(0, 1, 0),
        fervour=2,
        difficulty=7,
        needs=Not(Has("leadership")),
        until=Until.ROUND,
        cost=13,
    ),
    _miracle(
        N_("Prayer of the Warrior"),
        N_(
            "For the round, the faithful's printed Aspects are shared among a friend's INI, ATT, STR, DEF and RES, 2 "
            "at most to each. Heard or not, he calls and censures nothing more that round."
        ),
        *(Raises(stat) for stat in _WARRIORS_STATS),
        ready=(Invokes(), Denies(Hook.MAY_INVOKE, when=_HAS_PRAYED)),
        aspects=(0, 1, 0),
        fervour=3,
        difficulty=8,
        reach=20,
        aim=Aim.FRIEND,
        outcomes=(SharesOut(Casters(Stat.FAITH, printed=True), _WARRIORS_STATS, 2),),
        cost=14,
    ),
    _miracle(
        N_("Divine Eye"),
        N_("For the round, a friend has Consciousness."),
        **giving("consciousness"),
        aspects=(1, 0, 0),
        fervour=2,
        difficulty=7,
        reach=20,
        cost=7,
    ),
    _miracle(
        N_("Aura of Bravery"),
        N_(
            "Friends of the faithful's people in his aura of faith rally at once. For the round, they have +1 on "
            "Courage tests while they are in it."
        ),
        Radiates(Bonus(1, on=(Stat.COU,)), KIN_IN_AURA),
        aspects=(0, 1, 0),
        fervour=2,
        difficulty=7,
        until=Until.ROUND,
        outcomes=(ToEach(All((KIN_IN_AURA, OtherHas("rout"))), Then(_rally)),),
        cost=13,
    ),
    _miracle(
        N_("Kingdom of the Blind"),
        N_("For the round, an enemy sees nobody who is more than 10 cm from him."),
        Overrides(Hook.SIGHT, lambda *_: Sight.NONE, when=Holds(_too_far_to_see)),
        aspects=(0, 0, 1),
        fervour=2,
        difficulty=7,
        reach=25,
        aim=Aim.ENEMY,
        until=Until.ROUND,
        cost=11,
    ),
    _miracle(
        N_("Divine Aim"),
        N_("For the round, a friend has Precision, except when he serves an immobile machine."),
        Rerolls(5, on=(Stat.AIM,), when=Not(Styled(FOR_A_MACHINE))),
        aim=Aim.FRIEND,
        needs=Not(OtherHas("precision")),
        until=Until.ROUND,
        aspects=(1, 0, 0),
        fervour=2,
        difficulty=6,
        reach=15,
        cost=8,
    ),
    _miracle(
        N_("Aegis of Fervour"),
        N_("For the round, a friend has Dodge."),
        **giving("dodge"),
        aspects=(0, 1, 0),
        fervour=1,
        difficulty=6,
        reach=15,
        cost=5,
    ),
    _miracle(
        N_("Phantom Blade"),
        N_("For the round, a friend has Feint."),
        **giving("feint"),
        aspects=(0, 0, 1),
        fervour=2,
        difficulty=6,
        reach=15,
        cost=6,
    ),
)
