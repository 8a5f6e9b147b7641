"""Abilities of speed, of mounts and of great size."""

from aarklash.editions.c2.dodging import MAY_DODGE
from aarklash.editions.c2.presets import FIRST_EDITION
from aarklash.editions.common.conditions import All, Not, PlaysWith
from aarklash.editions.common.define import mark, passive
from aarklash.editions.common.hooks import Stat
from aarklash.editions.common.pieces import Adds, AtMost, Makes, Sets
from aarklash.editions.skirmish.conditions import Charged
from aarklash.editions.skirmish.ground.gaits import SPRING, Spring
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Changes, Script
from aarklash.editions.skirmish.rules.assaults import ENGAGING_PACE
from aarklash.editions.skirmish.rules.deeds import DODGED, FEAT
from aarklash.editions.skirmish.rules.pieces import OneDoesNotFail
from aarklash.editions.skirmish.state import Phase
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.giants import Endures
from aarklash.editions.skirmish.talents.leaping import count_leaps, leaps_left
from aarklash.geometry.shapes import TOLERANCE
from aarklash.kernel.effects import Borne, Effect
from aarklash.kernel.messages import N_

_FIRST = PlaysWith(FIRST_EDITION)


def _spring(table: Table, leaper: int, borne: Borne, value: Spring | None) -> Spring | None:
    barred = (FEAT, DODGED) if table.plays_with(FIRST_EDITION) else (FEAT,)
    hampered = table.state.phase is Phase.ACTIVATION and any(deed in table[leaper].did for deed in barred)
    if hampered or (left := leaps_left(table, leaper)) <= 0:
        return value
    return Spring(left, table.mov(leaper), table.mov(leaper) / 2 + 2 * TOLERANCE, measured=True)


def _giant(name: str, summary: str, times: int, *aliases: str) -> Effect:
    return passive(name, summary, AtMost(Hook.WOUND_PENALTY, 0), Endures(times, by_degrees=True), aliases=aliases)


EFFECTS = (
    _giant(
        N_("Enormous"),
        N_("Ignores wound penalties. The first time that he is killed, he has a Critical Wound instead."),
        1,
    ),
    _giant(
        N_("Colossal"),
        N_("Ignores wound penalties. A kill leaves him a Serious Wound, then a Critical one. The third is final."),
        2,
        "Huge",
    ),
    _giant(
        N_("Gigantic"),
        N_(
            "Ignores wound penalties. A kill leaves him a Light Wound, then a Serious, then a Critical one. The "
            "fourth is final."
        ),
        3,
        "Gigantesque",
    ),
    mark(N_("Deathblows/X"), N_("Has been killed X times, and still stands.")),
    passive(
        N_("Leap"),
        N_(
            "Twice a round, clears up to half his MOV over scenery or fighters no higher than his MOV, with no test. "
            "Not during a feat, nor in the first edition while dodging."
        ),
        Changes(SPRING, _spring),
        Script(Hook.MOVED, count_leaps),
        aliases=("Bond",),
    ),
    passive(
        N_("Rapidity"),
        N_("Runs, charges, engages and may flee at three times his MOV. In the first edition he engages at twice."),
        Sets(Hook.PACE, 3),
        Sets(ENGAGING_PACE, 3, when=Not(_FIRST)),
        aliases=("Haste",),
    ),
    passive(
        N_("Vivacity"),
        N_("A natural or modified 1 does not fail his Initiative and Prowess tests, even on rolling again."),
        OneDoesNotFail(on=(Stat.INI, Stat.MOV)),
        aliases=("Quickness", "Vivacité"),
    ),
    passive(
        N_("War-horse"),
        N_(
            "One more combat die in a round when he has not charged; in the first edition it is an attack die. He may "
            "dodge although he is mounted."
        ),
        Adds(Hook.COMBAT_DICE, 1, when=All((Not(Charged()), Not(_FIRST)))),
        Adds(Hook.ATTACK_DICE, 1, when=All((Not(Charged()), _FIRST))),
        Makes(MAY_DODGE),
    ),
)
