"""What an army buys for a fighter, besides spells and miracles."""

from aarklash.editions.c3.belongings import artefacts, liturgy, relics, virtues

_PARTS = (
    artefacts,
    liturgy,
    virtues,
    relics,
)
BELONGINGS = tuple(effect for part in _PARTS for effect in part.EFFECTS)
