"""The spells, rituals, miracles, communions, objects and capacities that the table plays, as cards of the library.

An effect that is no power is an object if its group says "artefact" or "object", and otherwise a capacity. To reserve
one for some fighters, give it `card=Extra(kind=..., name=..., bearers=..., peoples=...)`, or a `Requires` piece.
The message of that piece begins with "illegal: ", and its key is also in the words' `army-rule` and `army-remedy`.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from aarklash.cards.extras import Extra, Kind
from aarklash.editions.common.building.catalogue import as_card
from aarklash.editions.common.mystic.powers import Power, School
from aarklash.kernel.effects import Effect

# The tag of an ability that any army may buy, as a capacity.
BOUGHT = "bought"
# The tag of a card that a fighter also has if his own prints its name, among his equipment or abilities.
PRINTABLE = "printable"
_ON_CARDS = ("card", "spell", "ritual", "miracle", "communion", "artefact")


def book(effects: Iterable[Effect]) -> dict[str, Extra]:
    """By the id of their effects. Equipment is among them only if it has a price."""
    sold = [
        one for one in effects if one.kind in _ON_CARDS or BOUGHT in one.tags or (one.kind == "equipment" and one.cost)
    ]
    return {one.id: _card(one) for one in sold}


def _card(effect: Effect) -> Extra:
    if isinstance(effect.card, Extra):
        return replace(effect.card, name=effect.name, cost=effect.cost, text=effect.summary)
    if isinstance(effect.card, Power) and effect.card.school is not School.WONDER:
        card = as_card(effect, Kind(effect.card.school.value))
        return replace(card, facts=(("sort", effect.kind),) * (effect.kind in ("ritual", "communion")) + card.facts)
    carried = effect.kind == "artefact" or any(word in effect.group for word in ("artefact", "object"))
    facts = (("sort", "experience"),) * ("experience" in effect.group)
    return replace(as_card(effect, Kind.ARTEFACT if carried else Kind.CAPACITY), facts=facts)
