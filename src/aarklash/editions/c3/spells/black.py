"""The spells of black magic."""

from functools import partial

from aarklash.editions.common.conditions import AnyOf, Friend, Not, OtherHas
from aarklash.editions.common.hooks import Stat
from aarklash.editions.common.mystic.powers import CONTACT, Aim, Boost, ByX, Cast, Chosen, Targets
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.define import spell
from aarklash.editions.skirmish.mystic.invoking import Occasion
from aarklash.editions.skirmish.mystic.outcomes import Around, Harms, Then, affects
from aarklash.editions.skirmish.pieces import Overrides
from aarklash.editions.skirmish.rules.damage import Harm
from aarklash.editions.skirmish.rules.pieces import Bonus
from aarklash.editions.skirmish.rules.wounds import inflict
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import within_reach
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Grant, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_spell = partial(spell, "Black magic", paths=("black",))

_SCREAMS, _SCREAM_CARRIES = (9, 6, 3), 5


def _double(table: Table, bearer: int, borne: Borne, penalty: int) -> int:
    return 2 * penalty


def _scream(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    struck = [fighter]
    for strength in _SCREAMS:
        base = table.box(fighter)
        if (yield from inflict(table, cast.power, fighter, strength, cast.caster)) < Harm.LIGHT:
            return
        options = [
            Answer("aim", cast.caster, one, name=cast.power)
            for one in table.standing(table[fighter].seat)
            if one not in struck
            and table[one].level == table[fighter].level
            and within_reach(base, table.box(one), _SCREAM_CARRIES)
            and not table.modify(Hook.UNTARGETABLE, one, False)
        ]
        if not options or len(struck) == len(_SCREAMS):
            return
        answer = yield from choose(table[cast.caster].seat, "scream-on", options, name=cast.power, target=fighter)
        if answer.target is None:
            return
        struck.append(fighter := answer.target)
        table.emit("event.scream-leaps", name=cast.power, target=fighter)
        if not (yield from affects(table, cast, fighter)):
            return


def _envenom(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    """The die is his own from here on, since it is lost when it is used."""
    yield from ()
    table.confer(fighter, "toxic-die", Until.ROUND)


EFFECTS = (
    _spell(
        N_("Vow of Torment"),
        N_("For the round, an enemy's wound penalties are doubled."),
        Overrides(Hook.WOUND_PENALTY, _double),
        paths=("black", "typhonism"),
        price={"darkness": 3},
        difficulty=10,
        reach=15,
        aim=Aim.ENEMY,
        until=Until.ROUND,
        frequency=2,
        intensity=3,
        cost=15,
    ),
    _spell(
        N_("Carmine Wave"),
        N_(
            "Cast on a friend as he is Killed Outright. Each enemy within 5 cm of him suffers a Damage roll of STR "
            "3, 5 or 7, for X = 1, 2 or 3 gems."
        ),
        paths=("black", "curses"),
        price={"darkness": Chosen()},
        difficulty=8,
        reach=20,
        aim=Aim.FRIEND,
        choices=(1, 2, 3),
        outcomes=(Around(5, (Harms(ByX((3, 5, 7))),), Not(Friend())),),
        ready=(Occasion(Hook.FALLS, on_other=True),),
        frequency=2,
        intensity=3,
        cost=17,
        texts={"price": N_("1 to 3 Darkness")},
    ),
    _spell(
        N_("Screaming Death"),
        N_(
            "An enemy suffers a Damage roll of STR 9. If it wounds, another within 5 cm of him suffers one of STR "
            "6, and if that wounds, a third within 5 cm of the second suffers one of STR 3."
        ),
        paths=("black", "cabala"),
        price={"darkness": 3},
        difficulty=9,
        reach=20,
        aim=Aim.ENEMY,
        outcomes=(Then(_scream),),
        intensity=3,
        cost=19,
    ),
    _spell(
        N_("Degeneration"),
        N_(
            "For the round, an enemy in contact who lacks Regeneration has Ephemeral/X. X is 5, or 4 or 3 for 2 or "
            "4 more gems of Darkness once it is cast."
        ),
        paths=("black", "cabala"),
        grants=(Grant("ephemeral", None),),
        price={"darkness": 2},
        difficulty=Targets(Stat.RES),
        reach=CONTACT,
        aim=Aim.ENEMY,
        needs=Not(AnyOf((OtherHas("regeneration"), OtherHas("ephemeral")))),
        x=5,
        boosts=(Boost(4, {"darkness": 2}), Boost(3, {"darkness": 4})),
        until=Until.ROUND,
        intensity=2,
        cost=20,
        texts={"difficulty": N_("The target's RES"), "range": N_("Contact")},
    ),
    _spell(
        N_("Curse of the Shadows"),
        N_("For the round, an enemy has -2 on Initiative tests."),
        Bonus(-2, on=(Stat.INI,)),
        paths=("black", "curses"),
        price={"darkness": 1},
        difficulty=6,
        reach=15,
        aim=Aim.ENEMY,
        until=Until.ROUND,
        intensity=1,
        cost=7,
    ),
    _spell(
        N_("Embrace of the Tarantula"),
        N_("For the round, a friend in contact who has no Toxic die gets one, and Toxic/0 if he lacks that ability."),
        paths=("black", "curses"),
        grants=("toxic",),
        price={"darkness": 2},
        difficulty=7,
        reach=CONTACT,
        aim=Aim.FRIEND,
        needs=Not(OtherHas("toxic-die")),
        outcomes=(Then(_envenom),),
        until=Until.ROUND,
        intensity=1,
        cost=14,
        texts={"range": N_("Contact")},
    ),
)
