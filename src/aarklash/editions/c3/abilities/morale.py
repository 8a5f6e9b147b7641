"""Abilities of courage and of fear."""

from aarklash.editions.common.conditions import All, Has, InMelee, Not
from aarklash.editions.common.define import active, passive
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.pieces import Sets, X
from aarklash.editions.skirmish.conditions import AllInAttack
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Changes, Script
from aarklash.editions.skirmish.rules.assaults import assault_of
from aarklash.editions.skirmish.rules.fear import become_immune, fear_of
from aarklash.editions.skirmish.rules.pieces import Bonus, DamageBonus, OneDoesNotFail, Rerolls
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.nerve import HEARTENED, HOARSE, appal, cry, stand_ground
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule


def _outshout(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    assault = assault_of(table, bearer)
    # The target counts even if he flees. Whoever else is charged is only known on arrival.
    front = [touch.other for touch in table.layout.touches(bearer) if touch.edge == 0]
    for foe in (assault.target, *(foe for foe in table.foes(bearer) if foe in front)):
        fear = fear_of(table, foe)
        if assault.charge and fear is not None and fear <= borne.x:
            become_immune(table, bearer, fear)


FANATICISM = passive(
    N_("Fanaticism"),
    N_(
        "When fear would make him flee, a Discipline test keeps him in place, though in rout. With all his dice "
        "in attack, +1 to damage."
    ),
    Script(Hook.STANDS_GROUND, stand_ground),
    DamageBonus(1, when=All((InMelee(), AllInAttack()))),
)
EFFECTS = (
    passive(
        N_("Bravery"),
        N_("On Courage tests a 1 does not fail and a 5 may be re-rolled. With all his dice in attack, +1 to attack."),
        OneDoesNotFail(on=(Stat.COU,)),
        Rerolls(5, on=(Stat.COU,)),
        Bonus(1, on=(Stat.ATT,), when=AllInAttack()),
    ),
    FANATICISM,
    passive(
        N_("Dreadful"),
        N_(
            "A Courage test against him or his group takes the lower of two dice. One who would roll several and keep "
            "the best rolls just one."
        ),
        Changes(Hook.TESTED_AGAINST, appal),
    ),
    active(
        N_("Rallying cry"),
        N_("Once a game, as a round begins, rallies his whole camp and gives it +1 on Courage tests for the round."),
        Script(Hook.ROUND_BEGINS, cry, when=Not(Has("hoarse"))),
    ),
    HOARSE,
    HEARTENED,
    passive(
        N_("War cry/X"),
        N_("While charging, has FEAR X, and becomes immune to the FEAR of those he charges if it is no higher."),
        Sets(Hook.FEAR_CHARGING, X()),
        Script(Hook.CLOSING_IN, _outshout),
        Script(Hook.CHARGED_HOME, _outshout),
    ),
)
