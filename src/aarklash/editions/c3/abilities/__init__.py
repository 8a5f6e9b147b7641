"""Abilities and equipment, by theme. Core rules reach them only through hooks."""

from aarklash.editions.c3.abilities import (
    charging,
    command,
    equipment,
    knacks,
    marksmanship,
    morale,
    mutagen,
    swordplay,
    toughness,
)

ABILITIES = tuple(
    effect
    for theme in (charging, command, equipment, knacks, marksmanship, morale, mutagen, swordplay, toughness)
    for effect in theme.EFFECTS
)
