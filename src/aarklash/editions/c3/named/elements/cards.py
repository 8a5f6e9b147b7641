"""What the cards of both sections share."""

from typing import Any

from aarklash.editions.c3.appendix import Section
from aarklash.editions.skirmish.rules.razing import DESTRUCTIBLE
from aarklash.kernel.effects import Effect, Piece
from aarklash.kernel.messages import N_

_UNLIMITED = 99


class _Elemental(Section):
    def spell(self, name: str, summary: str, *pieces: Piece, **card: Any) -> Effect:
        """A spell of the Elemental path. A `frequency` of None is unlimited."""
        if card.get("frequency", 1) is None:
            card |= {"frequency": _UNLIMITED, "texts": {"frequency": N_("Unlimited"), **card.get("texts", {})}}
        return super().spell(name, summary, *pieces, paths=("elemental",), **card)


ELEMENTALS, FAMILIARS = _Elemental("Elementals"), _Elemental("Familiars")
# The cards that a row of the book stands for, or relies on, without printing them.
IMPLIED = _Elemental("Elementals", listed_as="spell")


EFFECTS = (DESTRUCTIBLE,)
