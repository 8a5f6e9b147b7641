"""Abilities that only bend a kind of test."""

from aarklash.editions.common.define import passive
from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.pieces import Bonus, OneDoesNotFail, Rerolls
from aarklash.editions.skirmish.state import NO_CARD
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import TOLERANCE, gap
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_

_SIX_TESTS = (Stat.INI, Stat.ATT, Stat.DEF, Stat.AIM, Stat.COU, Stat.DIS)


class _BonusWhenAlone(Bonus, frozen=True):
    """Applies while no friend is nearer than X."""

    def modify(self, table: Table, bearer: int, borne: Borne, value: Test) -> Test:
        friends = [one for one in table.standing(table[bearer].seat) if one != bearer and table[one].card != NO_CARD]
        if table[bearer].pose is not None and any(
            gap(table.box(bearer), table.box(one)) < borne.x - TOLERANCE for one in friends
        ):
            return value
        return super().modify(table, bearer, borne, value)


EFFECTS = (
    passive(N_("Dodge"), N_("May re-roll a 5 on Defence tests."), Rerolls(5, on=(Stat.DEF,))),
    passive(N_("Precision"), N_("May re-roll a 5 on Aim tests."), Rerolls(5, on=(Stat.AIM,))),
    passive(N_("Reflexes"), N_("May re-roll a 5 on Initiative tests."), Rerolls(5, on=(Stat.INI,))),
    passive(N_("Strategist"), N_("May re-roll a 5 on his own Discipline tests."), Rerolls(5, on=(Stat.DIS,))),
    passive(
        N_("Hardened"),
        N_("May re-roll a 5 on Initiative, Attack, Defence, Aim, Courage and Discipline tests."),
        Rerolls(5, on=_SIX_TESTS),
    ),
    passive(
        N_("Loved by the gods"),
        N_("May re-roll a 4 or a 5 on Initiative, Attack, Defence, Aim, Courage and Discipline tests."),
        Rerolls(4, on=_SIX_TESTS),
        Rerolls(5, on=_SIX_TESTS),
    ),
    passive(N_("Fine blade"), N_("A 1 does not fail his Attack tests."), OneDoesNotFail(on=(Stat.ATT,))),
    passive(N_("Parade"), N_("A 1 does not fail his Defence tests."), OneDoesNotFail(on=(Stat.DEF,))),
    passive(N_("Rigour"), N_("A 1 does not fail his Discipline tests."), OneDoesNotFail(on=(Stat.DIS,))),
    passive(N_("Sharp shooter"), N_("A 1 does not fail his Aim tests."), OneDoesNotFail(on=(Stat.AIM,))),
    passive(N_("Vivacity"), N_("A 1 does not fail his Initiative tests."), OneDoesNotFail(on=(Stat.INI,))),
    passive(
        N_("Wild/X"),
        N_("+1 on Initiative, Attack and Defence tests while every friend is X cm away or more."),
        _BonusWhenAlone(1, on=(Stat.INI, Stat.ATT, Stat.DEF)),
        tags=("distance",),
    ),
)
