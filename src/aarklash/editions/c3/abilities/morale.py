"""Abilities of courage and of fear."""

from aarklash.editions.c3.assaults import assault_of
from aarklash.editions.c3.define import passive
from aarklash.editions.c3.fear import become_immune, fear_of
from aarklash.editions.c3.leadership import led_test
from aarklash.editions.c3.pieces import Bonus, DamageBonus, OneDoesNotFail, Rerolls
from aarklash.editions.c3.trials import passes
from aarklash.editions.skirmish.conditions import All, AllInAttack, InMelee, Not, OtherHas
from aarklash.editions.skirmish.hooks import VALUE, About, Hook, Stat
from aarklash.editions.skirmish.pieces import AtMost, Denies, Makes, Script, Sets, X
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule


def _stand_ground(table: Table, bearer: int, borne: Borne, about: About) -> Rule[bool]:
    test = led_test(table, bearer, Stat.DIS, [("stat.fear", about.figure)])
    if stands := (yield from passes(table, test)):
        table.emit("event.stands-ground", subject=bearer)
    return stands


def _outshout(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    assault = assault_of(table, bearer)
    # The target counts even if he flees. Whoever else is charged is only known on arrival.
    front = [touch.other for touch in table.layout.touches(bearer) if touch.edge == 0]
    for foe in (assault.target, *(foe for foe in table.foes(bearer) if foe in front)):
        fear = fear_of(table, foe)
        if assault.charge and fear is not None and fear <= borne.x:
            become_immune(table, bearer, fear)


EFFECTS = (
    passive(
        N_("Bravery"),
        N_("On Courage tests a 1 does not fail and a 5 may be re-rolled. With all his dice in attack, +1 to attack."),
        OneDoesNotFail(on=(Stat.COU,)),
        Rerolls(5, on=(Stat.COU,)),
        Bonus(1, on=(Stat.ATT,), when=AllInAttack()),
    ),
    passive(
        N_("Fanaticism"),
        N_(
            "When fear would make him flee, a Discipline test keeps him in place, though in rout. With all his dice "
            "in attack, +1 to damage."
        ),
        Script(Hook.STANDS_GROUND, _stand_ground),
        DamageBonus(1, when=All((InMelee(), AllInAttack()))),
    ),
    passive(
        N_("Living-dead"),
        N_("Knows no fear, and frightens even those of higher FEAR. Has DIS 0, and heeds only Living-dead leaders."),
        Makes(Hook.FEARLESS),
        Makes(Hook.FEARED_BY_ALL),
        AtMost(VALUE[Stat.DIS], 0),
        AtMost(Hook.DIS_LENT, 0),
        Denies(Hook.HEEDS, when=Not(OtherHas("living-dead"))),
        aliases=("undead",),
    ),
    passive(
        N_("War cry/X"),
        N_("While charging, has FEAR X, and becomes immune to the FEAR of those he charges if it is no higher."),
        Sets(Hook.FEAR_CHARGING, X()),
        Script(Hook.CLOSING_IN, _outshout),
        Script(Hook.CHARGED_HOME, _outshout),
    ),
)
