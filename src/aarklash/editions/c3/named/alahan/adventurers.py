"""The cards that come with Alahel, Arakan and Misan."""

from msgspec.structs import replace

from aarklash.editions.c3.belongings.limits import ONE_COPY
from aarklash.editions.c3.named.alahan import LIONS
from aarklash.editions.common.conditions import All, AnyOf, InMelee, Not, OtherHas
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About
from aarklash.editions.common.mystic.powers import Aim
from aarklash.editions.common.pieces import Denies, Makes
from aarklash.editions.skirmish.conditions import Free, Holds, within
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Changes, Script
from aarklash.editions.skirmish.rules.damage import DamageRoll
from aarklash.editions.skirmish.rules.spotting import ELUDES, MAY_SINGLE_OUT
from aarklash.editions.skirmish.rules.trials import roll_for
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.awareness import SENSES
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_CHEST = 4
# The roll that spots the cape's wearer, up to each distance.
_SPOTTED = ((10, 2), (20, 3), (30, 4), (50, 5), (60, 6))


def _to_the_chest(table: Table, bearer: int, borne: Borne, roll: DamageRoll) -> DamageRoll:
    return replace(roll, located=_CHEST)


def _take_a_die(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    foe = about.other
    if foe is not None and table.state.combat and foe in table.fighting(table[foe].seat) and table.hand(foe).attack:
        table.update_hand(foe, attack=table.hand(foe).attack - 1)
        table.emit("event.deliverance", subject=foe)


def _has_lost_him(table: Table, bearer: int, about: About) -> bool:
    lost = any(one.effect == "lost-his-quarry" and one.by == about.other for one in table[bearer].effects)
    return lost and about.other is not None and not table.foes(about.other)


_LOST = mark(
    N_("Lost his quarry"),
    N_("He has failed to spot the wearer of the Cape of Dissimulation, and cannot pick him again in this phase."),
    Denies(MAY_SINGLE_OUT, when=Holds(_has_lost_him)),
)


def _blend_in(table: Table, wearer: int, borne: Borne, about: About) -> Rule[bool]:
    enemy = about.other
    if enemy is None or table[enemy].pose is None or table[wearer].pose is None:
        return False
    if (senses := table.modify(SENSES, enemy, 0)) and within(table, enemy, wearer, senses):
        return False
    needed = next((face for reach, face in _SPOTTED if within(table, enemy, wearer, reach)), None)
    if needed is not None and (yield from roll_for(table, enemy, borne.effect, needed)):
        return False
    table.bear(enemy, (*table[enemy].effects, Borne(_LOST.id, until=Until.PHASE, by=wearer)))
    table.emit("event.not-spotted", subject=enemy, target=wearer)
    return True


EFFECTS = (
    LIONS.card(
        "artefact",
        N_("Deliverance"),
        N_(
            "His blows strike the chest, but on a double or against a Construct or a Righteous fighter. Each that "
            "wounds takes an attack die from its victim. It does not count among his artefacts."
        ),
        Changes(
            Hook.DAMAGE_DEALT,
            _to_the_chest,
            when=All((InMelee(), Not(AnyOf((OtherHas("construct"), OtherHas("righteous")))))),
        ),
        Script(Hook.WOUNDED, _take_a_die, when=InMelee()),
        ONE_COPY,
        bearers=("Alahel",),
        aliases=("Délivrance",),
        cost=23,
    ),
    LIONS.artefact(
        N_("Cape of Dissimulation"),
        N_(
            "While he is free of any opponent, an enemy who picks him as a target must first spot him: on 2 or more "
            "within 10 cm, 3 within 20, 4 within 30, 5 within 50, 6 within 60, and never beyond. One who fails may "
            "do something else. Consciousness needs no roll within its reach."
        ),
        Script(ELUDES, _blend_in, when=Free()),
        bearers=("Arakan",),
        aliases=("Cape de Dissimulation",),
        cost=25,
    ),
    _LOST,
    LIONS.miracle(
        N_("Salutary Intuition"),
        N_("For the round, a friend says whether and how he parries once the Attack test has been made."),
        Makes(Hook.PARRIES_LATE),
        paths=("arin",),
        fervour=3,
        difficulty=7,
        reach=15,
        aim=Aim.FRIEND,
        until=Until.ROUND,
        aliases=("Intuition salutaire",),
        cost=11,
    ),
)
