"""The spells that come with Sardar the Pure."""

from aarklash.editions.c3.named.alahan import LIONS
from aarklash.editions.c3.named.shared.beings import BoundTo
from aarklash.editions.common.asks import Ask
from aarklash.editions.common.conditions import All, AnyOf, InMelee, Not, Other
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import Cast, Chosen
from aarklash.editions.common.mystic.reserves import LIGHT, elements_of
from aarklash.editions.common.pieces import Denies
from aarklash.editions.skirmish.conditions import Holds, OtherWithin, within
from aarklash.editions.skirmish.ground.vision import line_of_sight
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.structure import is_inert
from aarklash.editions.skirmish.mystic.incantation import is_magician
from aarklash.editions.skirmish.mystic.invoking import Occasion
from aarklash.editions.skirmish.mystic.outcomes import Bestows, Then, ToEach
from aarklash.editions.skirmish.pieces import Script
from aarklash.editions.skirmish.rules.assaults import MAY_CHARGE
from aarklash.editions.skirmish.rules.characteristics import roll_of
from aarklash.editions.skirmish.rules.pieces import Bonus, Styled
from aarklash.editions.skirmish.rules.spotting import MAY_SINGLE_OUT
from aarklash.editions.skirmish.rules.trials import passes, roll_for
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_DIFFRACTS = Ask("diffraction-roll", N_("The least roll that cancels a Damage roll"), 4, 2, 6)
_GLARE = 20


def _is_of_light(table: Table, fighter: int, about: About) -> bool:
    if is_magician(table, fighter) and LIGHT in elements_of(table, fighter):
        return True
    return BoundTo("light").holds(table, fighter, about)


def _diffract(table: Table, bearer: int, borne: Borne, about: About) -> Rule[bool]:
    return roll_for(table, bearer, borne.effect, _DIFFRACTS.whole(table, bearer))


def _looks_at_him(table: Table, magician: int, about: About) -> bool:
    other = about.other
    if other is None or other == magician or is_inert(table, other) or not within(table, magician, other, _GLARE):
        return False
    return bool(line_of_sight(table, other, magician))


def _blind(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    if not (yield from passes(table, roll_of(table, fighter, Stat.INI, [(f"effect.{cast.power}", cast.x)]))):
        yield from Bestows().apply(table, cast, fighter)


_OF_LIGHT = Holds(_is_of_light)

EFFECTS = (
    LIONS.spell(
        N_("Diffraction"),
        N_(
            "Cast just before the magician's Initiative test. For the round, a roll of 4 or more cancels the Damage "
            "roll of each blow that hits him, unless a magician, an elemental or an Immortal of Light struck it."
        ),
        Script(Hook.SAVES, _diffract, when=All((InMelee(), Not(Other(_OF_LIGHT))))),
        ready=(Occasion(Hook.BEFORE_INITIATIVE),),
        paths=("elemental",),
        price={"light": 3},
        difficulty=9,
        until=Until.ROUND,
        asks=(_DIFFRACTS,),
        intensity=4,
        cost=11,
    ),
    LIONS.spell(
        N_("Blinding"),
        N_(
            "Each fighter within 20 cm who sees the magician makes an Initiative test against X, unless he is a "
            "magician, an elemental or an Immortal of Light. For the round, one who fails cannot charge or aim "
            "anything from a distance, and has -1 on Initiative, Attack and Defence tests."
        ),
        Bonus(-1, on=(Stat.INI, Stat.ATT, Stat.DEF)),
        Denies(MAY_CHARGE),
        Denies(Hook.MAY_FIRE),
        Denies(MAY_SINGLE_OUT, when=Not(AnyOf((Styled(""), OtherWithin(0))))),
        paths=("elemental",),
        price={"light": 4},
        difficulty=Chosen(),
        choices=range(1, 16),
        outcomes=(ToEach(All((Holds(_looks_at_him), Not(Other(_OF_LIGHT)))), Then(_blind)),),
        texts={"difficulty": N_("Free: X")},
        intensity=5,
        aliases=("Aveuglement",),
        cost=21,
    ),
)
