"""Abilities of the faithful and of their believers."""

import sys
from collections.abc import Callable
from functools import partial

from aarklash.editions.c3.abilities.donors import donates
from aarklash.editions.common.conditions import Is, Not
from aarklash.editions.common.define import active, passive
from aarklash.editions.common.hooks import Stat
from aarklash.editions.common.mystic.reserves import gain_faith
from aarklash.editions.common.pieces import Adds, Makes, X
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.believers import is_faithful
from aarklash.editions.skirmish.mystic.invoking import invoke_before_assault
from aarklash.editions.skirmish.pieces import Script
from aarklash.editions.skirmish.rules.pieces import OneDoesNotFail, Rerolls
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.mystics import aura_grows
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule


def _room_for_faith(table: Table, fighter: int) -> int:
    return sys.maxsize if is_faithful(table, fighter) else 0


def _take_faith(table: Table, faithful: int, points: int) -> Rule[Callable[[], None]]:
    yield from ()
    gain_faith(table, faithful, points)
    return partial(gain_faith, table, faithful, 1)


EFFECTS = (
    passive(N_("Exalted"), N_("A 1 does not fail his divination rolls."), OneDoesNotFail(on=(Stat.FAITH,))),
    passive(
        N_("Iconoclast"),
        N_("The believers who give him T.F. are the enemies in his aura of faith, and not his friends."),
        Makes(Hook.TURNS_FAITH),
    ),
    passive(N_("Illuminated"), N_("May re-roll a 5 on divination rolls."), Rerolls(5, on=(Stat.FAITH,))),
    passive(
        N_("Loyal/X"),
        N_("Gives X T.F. to each other orthodox faithful of his camp whose aura he is in, in place of believing."),
        Adds(Hook.LOYALTY, X()),
    ),
    active(
        N_("Martyr/X"),
        N_(
            "A friendly faithful within 10 cm and free of any opponent may take up to X T.F. in his activation. This "
            "fighter then suffers a Damage roll of STR 5 for each, against RES 0, and gives one more if it "
            "eliminates him. Each of them does this once a round."
        ),
        donates("martyr", _room_for_faith, _take_faith, "draw-faith"),
    ),
    active(N_("Piety/X"), N_("Keeps up to X unspent T.F. for the next round."), Adds(Hook.FAITH_KEPT, X())),
    passive(
        N_("Thaumaturgist"),
        N_("His aura of faith is 5, 10 or 15 cm wider while he has a Light, Serious or Critical Wound."),
        aura_grows(5),
    ),
    passive(
        N_("Warrior-monk"),
        N_(
            "Has Counter-attack, and is not hindered by an enemy in contact. May call and run or fire, or call his "
            "miracle and then engage. He knows one miracle, and gives himself 1 T.F. less."
        ),
        Makes(Hook.BATTLE_FAITH),
        Script(Hook.SETTING_OFF, invoke_before_assault, when=Not(Is(Hook.BATTLE_MAGIC))),
        grants=("counter-attack",),
    ),
)
