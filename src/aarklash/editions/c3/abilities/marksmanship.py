"""Abilities of those who fire, and of those fired at."""

from typing import ClassVar

from msgspec.structs import replace

from aarklash.editions.common.conditions import AnyOf, Not
from aarklash.editions.common.define import active, effect, mark, passive
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.pieces import Adds, Sets, X
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Amends, Script
from aarklash.editions.skirmish.rules.assaults import ANNOUNCED
from aarklash.editions.skirmish.rules.characteristics import roll_of
from aarklash.editions.skirmish.rules.dice import ANY_MARGIN, Test
from aarklash.editions.skirmish.rules.firing import ARTILLERY, FOR_A_MACHINE, SHOT
from aarklash.editions.skirmish.rules.pieces import DamageBonus, Offers, Styled
from aarklash.editions.skirmish.rules.routines import Routine
from aarklash.editions.skirmish.rules.trials import Rolled
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.boosts import Lapses
from aarklash.editions.skirmish.talents.reaction import fire_on_the_way
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_AIMED = "aimed-shot"


def _assault_test(table: Table, bearer: int, target: int) -> Test:
    return roll_of(table, bearer, Stat.AIM, [("effect.assault-fire", 7)], about=About(target))


def _fire_on_the_way(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if about.other is not None:
        yield from fire_on_the_way(table, bearer, about.other, _assault_test)


def _may_take_aim(table: Table, bearer: int, about: About) -> bool:
    return table[bearer].bound is None


def _pick_shot(table: Table, bearer: int, borne: Borne, about: About, test: Test) -> Rule[Test]:
    if test.stat is not Stat.AIM:
        return test
    if table.modify(Hook.SHOTS, bearer, 1) > 1:
        options = [Answer("aim-this-shot", bearer), Answer("aim-later-shot", bearer)]
        if (yield from choose(test.seat, "aimed-shot", options, subject=bearer)) != options[0]:
            return test
    table.lose(bearer, borne.effect)
    table.gain(bearer, _AIMED, Until.PHASE)
    return replace(test, margin=ANY_MARGIN)


class _AmendsLast(Amends, frozen=True):
    """Comes after whatever may have the test made again."""

    order: ClassVar[int] = 1


def _note_margin(table: Table, bearer: int, borne: Borne, about: About, rolled: Rolled) -> Rule[Rolled]:
    if rolled.test.stat is Stat.AIM:
        table.gain(bearer, _AIMED, Until.PHASE, max((rolled.thrown.result or 0) - rolled.test.difficulty, 0))
    yield from ()
    return rolled


EFFECTS = (
    active(
        N_("Assault fire"),
        N_("May fire once, at difficulty 7, at the target of his assault if he sees it and will reach it."),
        Script(Hook.CLOSING_IN, _fire_on_the_way, when=Styled(ANNOUNCED)),
    ),
    active(
        N_("Bull's-eye"),
        N_(
            "If he does nothing but fire, one shot gains as much STR as its Aim test passes by. Not as a machine's "
            "crewman, nor with Rapid reloading."
        ),
        Offers(Routine("take-aim", ("fire",), adopts="taking-aim"), when=Holds(_may_take_aim)),
    ),
    mark(
        N_("Taking aim"),
        N_("One shot of this activation gains as much STR as its Aim test passes by."),
        Amends(Hook.BEFORE_TEST, _pick_shot, when=Not(Styled(FOR_A_MACHINE))),
        Lapses((Hook.ACTED,)),
    ),
    mark(
        N_("Aimed shot/X"),
        N_("This shot gains X STR, which is what its Aim test passed by."),
        _AmendsLast(Hook.AFTER_TEST, _note_margin),
        DamageBonus(X(), when=AnyOf((Styled(SHOT), Styled(ARTILLERY)))),
        Lapses((Hook.DAMAGE_ROLLED, Hook.ATTACK_OVER)),
    ),
    active(
        N_("Harassment"),
        N_("May fire and then run, or fire in the middle of his walk."),
        Offers(Routine("fire-run", ("fire", "run"))),
        Offers(Routine("walk-fire-walk", ("walk", "fire", "walk", "fire"))),
    ),
    passive(
        N_("Instinctive firing"),
        N_("Moving does not hinder his shots. Into a fray, he hits a friend only on a 6, and nobody on a 4 or 5."),
        Sets(Hook.MOVING_SHOT, 0),
        Sets(Hook.STRAY_SHOT, 6),
    ),
    passive(
        N_("Master archer/crossbowman"),
        N_("Fires one more shot in his activation."),
        Adds(Hook.SHOTS, 1),
        id="master-archer",
        aliases=("master-crossbowman", "master-archer-crossbowman"),
    ),
    effect(
        "ability",
        "character capacity",
        N_("Rapid reloading"),
        N_("A Character who does nothing but fire may take one more shot, and all are 2 harder."),
        Offers(Routine("rapid-reloading", ("fire",), adopts="hasty-shots")),
    ),
    mark(N_("Hasty shots"), N_("One more shot, and all are 2 harder."), Adds(Hook.SHOTS, 1), Adds(Hook.SHOT, 2)),
    passive(N_("Target/X"), N_("X is added to the difficulty of shots at him."), Adds(Hook.SHOT_AT, X())),
)
