"""Wound penalties (guide, "Penalties")."""

from aarklash.editions.c2.presets import FIRST_EDITION
from aarklash.editions.common.define import effect
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules import wounds
from aarklash.editions.skirmish.rules.damage import Harm
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.messages import N_, Term
from aarklash.kernel.readings import Readings

readings = Readings()
_IN_MELEE = (Stat.INI, Stat.ATT, Stat.DEF)

EFFECTS = (
    effect(
        "state",
        "",
        N_("Stunned"),
        N_(
            "Until the end of the round, -1 on the die of Initiative, Attack and Defence tests, besides any wound's. "
            "Under First edition, of Aim tests too."
        ),
    ),
)


@readings(wounds.wound_penalty)
def wound_penalty(table: Table, fighter: int, stat: Stat = Stat.STR) -> list[Term]:
    wound, terms = table[fighter].wound, []
    hindered = wound and (stat in _IN_MELEE or stat is Stat.AIM)
    if hindered and (penalty := table.modify(Hook.WOUND_PENALTY, fighter, wound, About(style=stat))) > 0:
        terms.append((f"harm.{Harm(wound).name.lower()}", -penalty))
    dazed = stat in _IN_MELEE or (stat is Stat.AIM and table.plays_with(FIRST_EDITION))
    if dazed and table.has(fighter, "stunned"):
        terms.append(("effect.stunned", -1))
    return terms
