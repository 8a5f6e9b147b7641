"""The spells that come with Kyran the Hunter."""

from aarklash.editions.c3.named.sessairs import KELTS
from aarklash.editions.c3.named.shared.beings import BoundTo
from aarklash.editions.common.conditions import All, AnyOf, Not, Other, OtherHas
from aarklash.editions.common.hooks import About
from aarklash.editions.common.mystic.powers import NO_RANGE, UNLIMITED, Aim, Cast, Chosen
from aarklash.editions.skirmish.mystic.incantation import MISCAST
from aarklash.editions.skirmish.mystic.invoking import Invokes
from aarklash.editions.skirmish.mystic.outcomes import Around, Harms, Healable, Heals, OnRoll, Then, Worked
from aarklash.editions.skirmish.pieces import Script
from aarklash.editions.skirmish.rules.pieces import Styled
from aarklash.editions.skirmish.rules.trials import roll_for
from aarklash.editions.skirmish.rules.wounds import inflict
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_BALL = "ball-of-flames"


def _burn(table: Table, magician: int, borne: Borne, about: About) -> Rule[None]:
    yield from inflict(table, _BALL, magician, 0)


def _half(table: Table, cast: Cast) -> int:
    return (cast.x + 1) // 2


def _take_her_leave(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    caster = cast.caster
    if fighter != caster or not (yield from roll_for(table, caster, cast.power, 3)):
        table.bear(caster, tuple(one for one in table[caster].effects if one.effect != cast.power))
        table.emit("event.nymph-leaves", subject=caster)


_SHUNNED = AnyOf((OtherHas("living-dead"), OtherHas("construct"), Other(BoundTo("fire")), Other(BoundTo("darkness"))))

EFFECTS = (
    KELTS.spell(
        N_("Ball of Flames"),
        N_(
            "An enemy suffers a Damage roll of STR X. Each fighter within 2.5 cm of him suffers one of half that, "
            "rounded up, on a roll of 4 or more. If the incantation fails, the magician suffers one of STR 0."
        ),
        ready=(Invokes(), Script(MISCAST, _burn, when=Styled(_BALL))),
        paths=("elemental",),
        price={"fire": 3},
        difficulty=Chosen(),
        choices=range(1, 21),
        reach=15,
        aim=Aim.ENEMY,
        outcomes=(Around(2.5, (OnRoll(4, (Harms(Worked(_half)),)),), first=(Harms(Chosen()),)),),
        frequency=UNLIMITED,
        texts={"difficulty": N_("Free: X")},
        intensity=4,
        aliases=("Boule de flammes",),
        cost=18,
    ),
    KELTS.spell(
        N_("Nymph"),
        N_(
            "Heals all the wounds of the magician or of a friend anywhere, but not of the Living-dead, Constructs, or "
            "elementals and Immortals of Fire or Darkness. The spell is then lost, unless he healed himself and rolls "
            "3 or more."
        ),
        paths=("elemental",),
        price={"water": 4},
        difficulty=9,
        reach=NO_RANGE,
        aim=Aim.FRIEND,
        sight=False,
        needs=All((Healable(), Not(_SHUNNED))),
        outcomes=(Heals(3), Then(_take_her_leave)),
        intensity=4,
        aliases=("Nymphe",),
        cost=18,
    ),
)
