"""The spells of the Wolfen's path of Whispers."""

from functools import partial

from aarklash.editions.common.conditions import Has, InMelee, Not, OtherHas
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import Aim, Cast, Targets
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.define import spell
from aarklash.editions.skirmish.mystic.invoking import Occasion
from aarklash.editions.skirmish.mystic.outcomes import Healable, Then
from aarklash.editions.skirmish.pieces import Script
from aarklash.editions.skirmish.rules.damage import Harm
from aarklash.editions.skirmish.rules.pieces import SpoilsAFace
from aarklash.editions.skirmish.rules.trials import roll_die
from aarklash.editions.skirmish.rules.wounds import heal, may_heal, wound_directly
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.effects import Borne, Grant, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_spell = partial(spell, "Whispers", paths=("whispers",))


def _earn_a_die(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    if about.figure >= Harm.CRITICAL and table.state.combat and bearer in table.fighting(table[bearer].seat):
        table.update_hand(bearer, attack=table.hand(bearer).attack + 1)
        table.emit("event.rage-earns-die", subject=bearer, name=borne.effect)


def _mortify(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    if not may_heal(table, fighter):
        return
    wound = table[fighter].wound
    heal(table, fighter)
    if (yield from roll_die(table, cast.caster, cast.power)) <= wound:
        yield from wound_directly(table, cast.power, cast.caster, Harm.LIGHT)


EFFECTS = (
    _spell(
        N_("Instinct of the Wild Beast"),
        N_("For the round, a friend has Fencer."),
        grants=("fencer",),
        price={"water": 1},
        difficulty=7,
        reach=15,
        aim=Aim.FRIEND,
        needs=Not(OtherHas("fencer")),
        until=Until.ROUND,
        frequency=2,
        intensity=2,
        cost=7,
    ),
    _spell(
        N_("Speed of the Predator"),
        N_("For the round, a friend has Vivacity."),
        paths=("whispers", "lamentations"),
        grants=("vivacity",),
        price={"water": 2},
        difficulty=Targets(Stat.INI),
        reach=15,
        aim=Aim.FRIEND,
        needs=Not(OtherHas("vivacity")),
        until=Until.ROUND,
        frequency=2,
        intensity=2,
        cost=6,
        texts={"difficulty": N_("The target's INI")},
    ),
    _spell(
        N_("Bloodthirsty Rage"),
        N_(
            "For the round, each blow of a friend that reads Critical Wound or Killed Outright on the Wound Table "
            "earns him another attack die in that combat."
        ),
        Script(Hook.WOUNDED, _earn_a_die, when=InMelee()),
        price={"water": 2},
        difficulty=8,
        reach=15,
        aim=Aim.FRIEND,
        until=Until.ROUND,
        intensity=2,
        cost=14,
    ),
    _spell(
        N_("Mortification"),
        N_(
            "Heals a friend by one degree. The magician then suffers a Light Wound on a roll of 1, 1-2 or 1-3, as "
            "the wound was Light, Serious or Critical."
        ),
        paths=("whispers", "lamentations"),
        price={"water": 2},
        difficulty=5,
        reach=15,
        aim=Aim.FRIEND,
        needs=Healable(),
        outcomes=(Then(_mortify),),
        intensity=1,
        cost=10,
    ),
    _spell(
        N_("Spirit of the Pack"),
        N_("Cast as the round begins. For the round, the magician has Leadership/15."),
        grants=(Grant("leadership", 15),),
        price={"water": 2},
        difficulty=6,
        needs=Not(Has("leadership")),
        ready=(Occasion(Hook.ROUND_BEGINS),),
        until=Until.ROUND,
        intensity=2,
        cost=13,
    ),
    _spell(
        N_("Shackles"),
        N_("For the round, a 2 counts as a 1 on Attack tests against a friend."),
        SpoilsAFace(on=(Stat.ATT,), against=True),
        paths=("whispers", "lamentations"),
        price={"water": 1},
        difficulty=5,
        reach=15,
        aim=Aim.FRIEND,
        guesses=("spoilt-face",),
        until=Until.ROUND,
        intensity=1,
        cost=10,
    ),
)
