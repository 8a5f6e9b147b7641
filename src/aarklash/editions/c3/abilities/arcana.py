"""Abilities of magicians."""

from aarklash.editions.c3.define import passive
from aarklash.editions.c3.mystic.invoking import invoke_before_assault
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Makes, Script
from aarklash.kernel.messages import N_

EFFECTS = (
    passive(
        N_("Warrior-mage"),
        N_(
            "Has Counter-attack, and is not hindered by an enemy in contact. May cast and fire, or cast one spell and "
            "then engage. His spells' Intensity adds up to his POW at most."
        ),
        Makes(Hook.BATTLE_MAGIC),
        Script(Hook.SETTING_OFF, invoke_before_assault),
        grants=("counter-attack",),
    ),
)
