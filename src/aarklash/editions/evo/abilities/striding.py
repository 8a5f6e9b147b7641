"""Abilities of getting about, and of standing firm."""

from msgspec.structs import replace

from aarklash.editions.common.battlefield import Footing
from aarklash.editions.common.conditions import All, Did, Has, Not
from aarklash.editions.common.define import active, passive
from aarklash.editions.common.hooks import TEST, VALUE, About, Stat
from aarklash.editions.common.pieces import Adds, Makes, Sets
from aarklash.editions.skirmish.ground.gaits import (
    EASED,
    IGNORES_SLOW,
    PASSES_THROUGH,
    SPRING,
    Eased,
    Spring,
    height_of,
)
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Changes, Overrides, Script
from aarklash.editions.skirmish.rules.damage import DamageRoll, Harm
from aarklash.editions.skirmish.rules.disengagement import DISENGAGE
from aarklash.editions.skirmish.rules.pieces import OneDoesNotFail, Styled, source_of
from aarklash.editions.skirmish.state import Phase
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.leaping import chill, count_leaps, leaps_left, lessen, slip_away
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_DECLARED_A_CHARGE = "declared-a-charge"


def _spring(table: Table, leaper: int, borne: Borne, value: Spring | None) -> Spring | None:
    phase, left, mov = table.state.phase, leaps_left(table, leaper), table.mov(leaper)
    if left <= 0 or (phase is Phase.ACTIVATION and table.has(leaper, "under-cover") and table[leaper].activated):
        return value
    return Spring(left, height_of(table, leaper), mov / 2 if phase is Phase.COMBAT else mov, measured=True, run_up=mov)


def _wade(table: Table, bearer: int, borne: Borne, value: Eased) -> Eased:
    deep = table.terrain.solid
    return (*value, *((box, Footing.ENCUMBERED if box in deep else Footing.OPEN) for box in table.terrain.water))


def _never_stunned(table: Table, ghost: int, borne: Borne, roll: DamageRoll) -> DamageRoll:
    return replace(roll, spared=(*roll.spared, (Harm.STUNNED, source_of(borne))))


def _printed_res(table: Table, ghost: int, borne: Borne, value: int) -> int:
    return int(table.printed(ghost, Stat.RES))


def _recover_footing(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    table.lose(bearer, "charge-penalty")


def _note_the_charge(table: Table, rider: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    table.note(rider, _DECLARED_A_CHARGE)


EFFECTS = (
    passive(
        N_("Ethereal"),
        N_(
            "Is Steadfast and never Stunned, loses 1 hit point less each time, and keeps his printed RES. Ignores "
            "encumbered ground, always disengages, and moves through anything, but cannot stop in it. An enemy that he "
            "moves through faces his FEAR."
        ),
        Changes(Hook.DAMAGE_TAKEN, lessen),
        Changes(Hook.DAMAGE_TAKEN, _never_stunned),
        Overrides(VALUE[Stat.RES], _printed_res),
        Makes(IGNORES_SLOW),
        Makes(PASSES_THROUGH),
        Changes(TEST[Stat.INI], slip_away, when=Styled(DISENGAGE)),
        Script(Hook.MOVED, chill),
        grants=("steadfast",),
    ),
    passive(
        N_("Immersion"),
        N_("Crosses deep water and stays in it, as encumbered ground. Shallows and marshes do not slow him."),
        Changes(EASED, _wade),
    ),
    active(
        N_("Leap"),
        N_(
            "Twice a round, though not under cover, jumps a fighter or scenery of up to his own height, or of twice "
            "that in a move longer than his MOV. A leap clears less than his MOV, or half of that in a pursuit."
        ),
        Changes(SPRING, _spring),
        Script(Hook.MOVED, count_leaps),
    ),
    active(
        N_("Rapidity"),
        N_("Charges and runs at three times his MOV. He flees so too, if his opponent wishes."),
        Sets(Hook.PACE, 3),
        tags=(),
    ),
    passive(
        N_("Steadfast"),
        N_("Never suffers charge penalties, even from a Ruthless fighter, and sheds any that he had."),
        Makes(Hook.UNSHAKEABLE),
        *(
            Script(moment, _recover_footing, when=Has("charge-penalty"))
            for moment in (Hook.ACTIVATED, Hook.BEFORE_COMBAT)
        ),
    ),
    passive(
        N_("Vivacity"),
        N_("A 1 does not open downward on his INI tests. Wounds take 1 less off his INI, unless he is Possessed."),
        OneDoesNotFail(on=(Stat.INI,)),
        Adds(Hook.WOUND_PENALTY, -1, when=All((Styled(Stat.INI), Not(Has("possessed"))))),
    ),
    passive(
        N_("War-horse"),
        N_("One more combat die in every combat of a round in which he has not declared a charge."),
        Script(Hook.SETTING_OFF, _note_the_charge, when=Styled("charge")),
        Adds(Hook.COMBAT_DICE, 1, when=Not(Did(_DECLARED_A_CHARGE))),
    ),
)
