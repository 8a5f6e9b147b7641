"""Abilities of the faithful and of their believers."""

from aarklash.editions.c3.define import passive
from aarklash.editions.c3.mystic.invoking import invoke_before_assault
from aarklash.editions.skirmish.conditions import Is, Not
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Makes, Script
from aarklash.kernel.messages import N_

EFFECTS = (
    passive(
        N_("Warrior-monk"),
        N_(
            "Has Counter-attack, and is not hindered by an enemy in contact. May call and fire, or call his miracle "
            "and then engage. He knows one miracle, and gives himself 1 T.F. less."
        ),
        Makes(Hook.BATTLE_FAITH),
        Script(Hook.SETTING_OFF, invoke_before_assault, when=Not(Is(Hook.BATTLE_MAGIC))),
        grants=("counter-attack",),
    ),
)
