"""Abilities that say what kind of being a fighter is."""

from aarklash.editions.c3.abilities.enmities import ENMITIES
from aarklash.editions.c3.abilities.immunities import IMMUNITIES
from aarklash.editions.common.building.alliances import DARKNESS, DESTINY, LIGHT
from aarklash.editions.common.conditions import All, Has, Not, Other, OtherHas
from aarklash.editions.common.define import passive
from aarklash.editions.common.hooks import Stat
from aarklash.editions.common.pieces import Denies, Ends, Makes
from aarklash.editions.skirmish.building.membership import bound_to
from aarklash.editions.skirmish.conditions import AllInAttack
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Changes
from aarklash.editions.skirmish.rules.pieces import Bonus
from aarklash.editions.skirmish.talents.immunity import NO_FEAR, NO_POISON
from aarklash.editions.skirmish.talents.nerve import MINDLESS, OfDarkness, dazzle
from aarklash.kernel.effects import Grant
from aarklash.kernel.messages import N_

_OUTERMOST_CIRCLE = 3


_LIGHT_ON_DARKNESS = All((Other(OfDarkness()), Not(OfDarkness())))
_UNNATURAL = (
    Makes(Hook.FEARED_BY_ALL),
    Denies(Hook.FEARLESS, when=All((OtherHas("hyperian"), Not(Other(OfDarkness()))))),
)
_MINDLESS = (*MINDLESS, Denies(Hook.BELIEVES))

EFFECTS = (
    *IMMUNITIES,
    *ENMITIES,
    passive(
        N_("Being of Darkness/X"),
        N_("An Immortal of circle X. Fears none but a Hyperian, and frightens even those of higher FEAR."),
        *_UNNATURAL,
        *bound_to(DARKNESS),
        grants=("immortal", NO_FEAR),
        default_x=_OUTERMOST_CIRCLE,
    ),
    passive(
        N_("Being of Destiny/X"),
        N_("An Immortal of circle X, who has Consciousness."),
        *bound_to(DESTINY),
        grants=("immortal", "consciousness"),
        default_x=_OUTERMOST_CIRCLE,
    ),
    passive(
        N_("Being of Light/X"),
        N_("An Immortal of circle X, who is Righteous."),
        *bound_to(LIGHT),
        grants=("immortal", "righteous"),
        default_x=_OUTERMOST_CIRCLE,
    ),
    passive(
        N_("Construct"),
        N_("Has Immunity to fear and to Toxic. Has DIS 0, heeds no leader, and is no believer."),
        *_MINDLESS,
        Denies(Hook.HEEDS),
        grants=(NO_FEAR, NO_POISON),
    ),
    passive(
        N_("Hyperian"),
        N_(
            "Has Immunity to fear, and may be an Ally of the Cynwälls. To the peoples and creatures of Darkness, even "
            "the Living-dead, his COU is a FEAR that they must always test against."
        ),
        Changes(Hook.FEAR_CAUSED, dazzle, when=_LIGHT_ON_DARKNESS),
        Makes(Hook.FEARED_BY_ALL, when=_LIGHT_ON_DARKNESS),
        Ends(Hook.MUSTERED, when=OfDarkness()),
        grants=(NO_FEAR, Grant("alliance", label="cynwall")),
    ),
    passive(N_("Immortal"), N_("A being from beyond the world, with Immunity to Toxic."), grants=(NO_POISON,)),
    passive(
        N_("Living-dead"),
        N_(
            "Fears none but a Hyperian, frightens even those of higher FEAR, and has Immunity to Toxic. Has DIS 0, "
            "heeds only Living-dead leaders, and is no believer."
        ),
        *_UNNATURAL,
        *_MINDLESS,
        Denies(Hook.HEEDS, when=Not(OtherHas("living-dead"))),
        grants=(NO_FEAR, NO_POISON),
        aliases=("undead",),
    ),
    passive(
        N_("Righteous"),
        N_("Has Immunity to fear. With all his dice in attack, +1 to attack, which does not add to that of Bravery."),
        Bonus(1, on=(Stat.ATT,), when=All((AllInAttack(), Not(Has("bravery"))))),
        grants=(NO_FEAR,),
    ),
)
