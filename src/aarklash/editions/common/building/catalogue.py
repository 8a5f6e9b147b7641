"""The book's spells, miracles, virtues, artefacts and capacities, as cards of the library."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from aarklash.cards.extras import Extra, Kind
from aarklash.editions.common.building.eligibility import elements_needed
from aarklash.editions.common.card_faces import figures
from aarklash.editions.common.mystic.powers import Power
from aarklash.kernel.effects import Effect

_KINDS = {
    "spell": Kind.SPELL,
    "miracle": Kind.MIRACLE,
    "virtue": Kind.VIRTUE,
    "artefact": Kind.ARTEFACT,
    "relic": Kind.ARTEFACT,
    "liturgy": Kind.ARTEFACT,
    "capacity": Kind.CAPACITY,
    "treatment": Kind.CAPACITY,
    "solo": Kind.CAPACITY,
}
# These have fields of their own.
_NOT_FACTS = ("cost", "intensity", "aspects", "paths", "cults", "peoples")


def book(effects: Sequence[Effect]) -> list[Extra]:
    kinds = {one.id: Kind.CAPACITY if one.id == "consecration" else _KINDS.get(one.kind) for one in effects}
    cards = [(one, as_card(one, kind)) for one in effects if (kind := kinds[one.id])]
    namesakes = Counter((card.kind, card.name) for _, card in cards)
    # An army names its cards, so namesakes go by their first alias.
    return [
        replace(card, name=one.aliases[0]) if one.aliases and namesakes[card.kind, card.name] > 1 else card
        for one, card in cards
    ]


def as_card(effect: Effect, kind: Kind) -> Extra:
    card = Extra(kind=kind, name=effect.name, cost=effect.cost, text=effect.summary)
    power = effect.card
    if not isinstance(power, Power):
        return replace(card, facts=(("group", effect.group),) * (effect.group not in ("", "single")))
    return replace(
        card,
        facts=tuple((key, text) for key, _, text in figures(effect) if key not in _NOT_FACTS),
        peoples=power.peoples,
        paths=power.paths,
        elements=elements_needed(power),
        intensity=power.intensity,
        aspects=power.aspects if kind is Kind.MIRACLE else None,
    )
