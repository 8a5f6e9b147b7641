"""The miracle of Elghir, and the weapons of Pilzenbhir."""

from aarklash.editions.c3.named.tir_na_bor import DWARVES
from aarklash.editions.common.conditions import InMelee
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About
from aarklash.editions.common.mystic.powers import Aim, Cast
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.believers import Believer
from aarklash.editions.skirmish.mystic.outcomes import Then
from aarklash.editions.skirmish.pieces import Script
from aarklash.editions.skirmish.rules.damage import Harm
from aarklash.editions.skirmish.rules.pieces import Turns
from aarklash.editions.skirmish.rules.trials import roll_for
from aarklash.editions.skirmish.rules.wounds import heal, may_heal
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.healing import REGENERATION
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_FORGED = (
    mark(
        N_("Weapon of Odnir"),
        N_("For the round, the Stunned results of his blows are Light Wounds."),
        Turns(Harm.STUNNED, Harm.LIGHT, when=InMelee()),
        tags=("magic",),
    ),
    mark(
        N_("Armour of Odnir"),
        N_("For the round, has Survival instinct."),
        grants=("survival-instinct",),
        tags=("magic",),
    ),
)


def _forge(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    options = [Answer("forge", cast.caster, fighter, name=one.id) for one in _FORGED]
    options = options if table.has(fighter, "survival-instinct") else options[::-1]
    answer = yield from choose(table[cast.caster].seat, "odnir-s-forge", options, subject=cast.caster, target=fighter)
    table.confer(fighter, answer.name, Until.ROUND, by=cast.caster)


def _regenerate(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    for _ in range(2):
        needed = 7 - table[bearer].wound
        if not may_heal(table, bearer, REGENERATION) or not (yield from roll_for(table, bearer, REGENERATION, needed)):
            return
        heal(table, bearer)


EFFECTS = (
    DWARVES.miracle(
        N_("Odnir's forge"),
        N_("For the round, a believer's blows turn Stunned into a Light Wound, or else he has Survival instinct."),
        paths=("odnir",),
        fervour=3,
        difficulty=8,
        reach=15,
        aim=Aim.FRIEND,
        needs=Believer(),
        until=Until.ROUND,
        outcomes=(Then(_forge),),
        cost=19,
        aliases=("Forge d'Odnir",),
    ),
    *_FORGED,
    DWARVES.artefact(
        N_("Gylfa-Gar and Uren-Gar"),
        N_("Gives Regeneration/6 with a Light Wound, /5 with a Serious one and /4 with a Critical one, roll by roll."),
        Script(Hook.PASSIVE_UPKEEP, _regenerate),
        strips=(REGENERATION,),
        bearers=("Pilzenbhir II", "Pilzenbhir 2", "Pilzenbhir 2nd", "Pilzenbhir second"),
        aliases=("Gylfa-Gar et Uren-Gar",),
        lacks=N_("They are Khor weapons, for which the book gives no rule."),
        cost=18,
    ),
)
