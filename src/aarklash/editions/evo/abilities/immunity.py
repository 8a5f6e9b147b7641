"""Immunity/X."""

from aarklash.cards.profiles import slug
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.define import passive
from aarklash.editions.skirmish.hooks import About, Hook
from aarklash.editions.skirmish.mystic.powers import School
from aarklash.editions.skirmish.mystic.reserves import ELEMENTS
from aarklash.editions.skirmish.mystic.targeting import WARDED
from aarklash.editions.skirmish.pieces import Script
from aarklash.editions.skirmish.rules.damage import DamageRoll, Harm
from aarklash.editions.skirmish.rules.pieces import Styled
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents import immunity
from aarklash.kernel.messages import N_

_SPARED: immunity.Spared = {**{place: place for place in DamageRoll.locations}, "stunned": Harm.STUNNED}
_ON_DAMAGE = ("master-strike", "bane", "ferocious")


def _elemental_of(element: str) -> Holds:
    def is_one(table: Table, bearer: int, about: About) -> bool:
        name = "" if about.other is None else table[about.other].profile.name
        return {"elemental", element} <= set(slug(name).split("-"))

    return Holds(is_one)


EFFECTS = (
    passive(
        N_("Immunity/X"),
        N_(
            "Is spared X: fear, firing, magic, faith, an Element's spells and Elementals, wounds to a location, being "
            "Stunned, Exceptional Wounds, a kind of ground, deadly blows (Assassin), Toxic, Master strike, Bane or "
            "Ferocious."
        ),
        *immunity.pieces(_SPARED),
        *map(immunity.without, _ON_DAMAGE),
        immunity.two_dice("assassin", "deadly-blow"),
        immunity.NO_SHOTS,
        *(immunity.to((one,), Hook.DAMAGE_TAKEN, immunity.unharmed, _elemental_of(one)) for one in ELEMENTS),
        Script(Hook.RESISTS, immunity.ignore_power),
        immunity.to(("magic",), WARDED, lambda _: True, Styled(School.SPELL)),
        immunity.to(("faith",), WARDED, lambda _: True, Styled(School.MIRACLE)),
        takes_word=True,
        several=True,
        card=immunity.reader((*_SPARED, *_ON_DAMAGE, "deadly-blow", "firing", "magic", "faith")),
    ),
)
