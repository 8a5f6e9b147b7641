"""Abilities that only bend a kind of test."""

from aarklash.editions.c3.define import passive
from aarklash.editions.c3.pieces import OneDoesNotFail, Rerolls
from aarklash.editions.skirmish.hooks import Stat
from aarklash.kernel.messages import N_

_SIX_TESTS = (Stat.INI, Stat.ATT, Stat.DEF, Stat.AIM, Stat.COU, Stat.DIS)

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
)
