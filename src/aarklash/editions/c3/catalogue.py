"""The book's spells, miracles, virtues and artefacts, as cards of the library."""

from collections.abc import Iterable

from aarklash.cards.extras import Extra, Kind
from aarklash.kernel.effects import Effect

_KINDS = {
    "spell": Kind.SPELL,
    "miracle": Kind.MIRACLE,
    "virtue": Kind.VIRTUE,
    "artefact": Kind.ARTEFACT,
    "relic": Kind.ARTEFACT,
    "liturgy": Kind.ARTEFACT,
}


def book(effects: Iterable[Effect]) -> list[Extra]:
    return [
        Extra(kind=_KINDS[one.kind], name=one.name, cost=one.cost, text=one.summary)
        for one in effects
        if one.kind in _KINDS
    ]
