"""The spellbooks of chapter 9."""

from aarklash.editions.c3.spells import (
    black,
    chthonian,
    fayery,
    hermetism,
    howls,
    instinctive,
    necromancy,
    primagic,
    sequences,
    shamanism,
    solaris,
    sorcery,
    summons,
    technomancy,
    tellurism,
    theurgy,
    whispers,
)

_PARTS = (
    primagic,
    hermetism,
    necromancy,
    technomancy,
    shamanism,
    sorcery,
    chthonian,
    theurgy,
    instinctive,
    whispers,
    howls,
    tellurism,
    solaris,
    fayery,
    black,
    sequences,
    summons,
)
SPELLS = tuple(effect for part in _PARTS for effect in part.EFFECTS)
