"""Abilities and equipment, by theme. Core rules reach them only through hooks."""

from aarklash.editions.c3.abilities import (
    allegiance,
    arcana,
    charging,
    command,
    devoutness,
    equipment,
    flight,
    fortune,
    knacks,
    leaping,
    marksmanship,
    morale,
    mutagen,
    natures,
    ploys,
    steam,
    swordplay,
    toughness,
    venom,
)
from aarklash.editions.skirmish.talents import artillery, chariots

_THEMES = (
    allegiance,
    arcana,
    artillery,
    charging,
    chariots,
    command,
    devoutness,
    equipment,
    flight,
    fortune,
    knacks,
    leaping,
    marksmanship,
    morale,
    mutagen,
    natures,
    ploys,
    steam,
    swordplay,
    toughness,
    venom,
)
ABILITIES = tuple(effect for theme in _THEMES for effect in theme.EFFECTS)
