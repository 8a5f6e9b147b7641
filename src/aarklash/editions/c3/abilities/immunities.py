"""Abilities that spare a fighter some kind of harm."""

from aarklash.editions.common.conditions import All, InMelee, OtherHas
from aarklash.editions.common.define import passive
from aarklash.editions.common.hooks import About
from aarklash.editions.common.labels import immunity_reader
from aarklash.editions.common.mystic.powers import School
from aarklash.editions.common.mystic.reserves import ELEMENTS
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Script
from aarklash.editions.skirmish.rules.damage import DamageRoll, Harm
from aarklash.editions.skirmish.rules.pieces import Styled
from aarklash.editions.skirmish.rules.trials import roll_for
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents import immunity
from aarklash.editions.skirmish.talents.mystics import HOSTILE_POWER, LastResort
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_SPARED: dict[str, str | Harm] = {
    **{location: location for location in DamageRoll.locations},
    "stunned": Harm.STUNNED,
    "light-wounds": Harm.LIGHT,
    "serious-wounds": Harm.SERIOUS,
    "critical-wounds": Harm.CRITICAL,
    "killed-outright": Harm.KILLED,
}


def _ignore_element(table: Table, bearer: int, borne: Borne, about: About) -> Rule[bool]:
    yield from ()
    return [element for element, gems in zip(ELEMENTS, about.detail.gems, strict=False) if gems] == [borne.label]


def _shrug_off(table: Table, bearer: int, borne: Borne, about: About) -> Rule[bool]:
    return roll_for(table, bearer, borne.effect, int(borne.x))


IMMUNITIES = (
    passive(
        N_("Immunity/X"),
        N_(
            "Is spared X: fear, Toxic, spells paid wholly in one Element, a location or a result of the Wound Table, "
            "doubles (Exceptional Wounds), the bonus of Master strike or Assassin, or a kind of ground."
        ),
        *immunity.pieces(_SPARED),
        immunity.without("master-strike", Styled("master-strike")),
        immunity.two_dice("assassin", when=All((InMelee(), OtherHas("killing-blow")))),
        Script(Hook.RESISTS, _ignore_element, when=Styled(School.SPELL)),
        takes_word=True,
        several=True,
        card=immunity_reader(_SPARED),
    ),
    passive(
        N_("Insensitive/X"),
        N_("On a roll of X or more, an enemy's spell or miracle leaves him untouched. It still affects others."),
        LastResort(Hook.RESISTS, _shrug_off, when=HOSTILE_POWER),
    ),
)
