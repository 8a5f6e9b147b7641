"""Weapons and armour for hand-to-hand combat."""

from msgspec.structs import replace

from aarklash.editions.common.conditions import InMelee
from aarklash.editions.common.define import effect
from aarklash.editions.common.hooks import TEST, VALUE, Stat
from aarklash.editions.common.pieces import Adds
from aarklash.editions.ragnarok.abilities.assassin import ASSASSINS_DICE
from aarklash.editions.ragnarok.building.catalogue import PRINTABLE
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.melee.attacks import FINE_BLOW
from aarklash.editions.ragnarok.pieces import Changes, When, Wounds
from aarklash.editions.ragnarok.rules.dice import Test
from aarklash.editions.ragnarok.rules.wound_table import Damage
from aarklash.editions.ragnarok.rules.wounds import is_immune
from aarklash.editions.ragnarok.special.define import special_object
from aarklash.editions.ragnarok.units.measures import levels_left
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_

# What an Attack test must beat its difficulty by, for each row that the lance gains.
_FINE, _FINEST = 6, 11


def _aims_high(field: Field, bearer: int, borne: Borne, test: Test) -> Test:
    return replace(test, margin=max(test.margin, _FINEST))


def _beheads(field: Field, bearer: int, borne: Borne, damage: Damage) -> Damage:
    if is_immune(field, damage.target, "head"):
        return damage
    return replace(damage, fatal_again=(4, 5, 6), sources=(*damage.sources, f"effect.{borne.effect}"))


def _blunts_master_strikes(field: Field, bearer: int, borne: Borne, damage: Damage) -> Damage:
    bonus = dict(damage.strength).get("source.master-strike")
    return replace(damage, strength=(*damage.strength, (f"effect.{borne.effect}", -bonus))) if bonus else damage


_ON_HIS_LAST_LEVEL = When(lambda field, bearer, about: field[bearer].wounds > 0 and levels_left(field, bearer) <= 1)

EFFECTS = (
    special_object(
        N_("Breastplate of Alliance"),
        N_(
            "Sacred armour that makes its wearer Hard-boiled. A master strike against him gains no STR. Its cost is "
            "the project's own."
        ),
        Changes(Hook.DAMAGE_TAKEN, _blunts_master_strikes),
        grants=("sacred-armour", "hard-boiled"),
        bearers=("The Red Lioness",),
        cost=30,
    ),
    special_object(
        N_("Deliverance"),
        N_("On his Damage Rolls in hand-to-hand combat, a 6 and then a 1 make 7."),
        Wounds(later_one_adds=True, when=InMelee()),
        bearers=("Alahel the Messenger", "Alahel"),
        cost=23,
    ),
    special_object(
        N_("Lance of malachite"),
        N_(
            "If his Attack test beats its difficulty by more than 5, the Damage Roll is read one row lower; by more "
            "than 10, two rows."
        ),
        Changes(TEST[Stat.ATT], _aims_high),
        Adds(FINE_BLOW, 1, when=When(lambda field, bearer, about: _FINE <= about.figure < _FINEST)),
        Adds(FINE_BLOW, 2, when=When(lambda field, bearer, about: about.figure >= _FINEST)),
        bearers=("Enoch the Elementalist", "Enoch"),
        cost=29,
    ),
    special_object(
        N_("Symbiotic armour"),
        N_("One more Wound level. While he has only that one left, his RES is 2 lower. Its cost is the project's own."),
        Adds(Hook.WOUND_LEVELS, 1),
        Adds(VALUE[Stat.RES], -2, when=_ON_HIS_LAST_LEVEL),
        aliases=("symbiotic-armor",),
        bearers=("Razheem the Insane", "Razheem"),
        cost=15,
    ),
    special_object(
        N_("The Ring of Redemption"),
        N_("When he strikes as an Assassin, his first Damage Roll is the best of three dice instead of two."),
        Adds(ASSASSINS_DICE, 1),
        bearers=("The Executioner", "Griffin Executioner"),
        cost=40,
    ),
    special_object(
        N_("The Shroud of the Condemned"),
        N_(
            "It protects as sacred armour does. The book does not print its drawback, which is not enforced. Its cost "
            "is the project's own."
        ),
        grants=("sacred-armour",),
        peoples=("wolfen",),
        cost=18,
    ),
    special_object(
        N_("Vorpal axe"),
        N_(
            "On his Damage Rolls in hand-to-hand combat, a 6 and then a 4 or more kills anyone who lacks "
            "Immunity/Head. Its cost is the project's own."
        ),
        Changes(Hook.DAMAGE_DEALT, _beheads, when=InMelee()),
        bearers=("Baal the Conqueror", "Baal"),
        cost=15,
    ),
    effect(
        "card",
        "experience",
        N_("Carnassial Weapon"),
        N_("It is a sword-axe, and gives him Toxic/0. Its cost is the project's own."),
        grants=("sword-axes", "toxic"),
        chapter=10,
        tags=(PRINTABLE,),
        cost=12,
    ),
)
