"""Shorthand for the revised objects and capacities."""

from collections.abc import Sequence
from typing import Any

from aarklash.cards.extras import Extra, Kind
from aarklash.cards.profiles import Profile
from aarklash.editions.common.define import effect
from aarklash.editions.common.names import names_him
from aarklash.editions.ragnarok.building.catalogue import PRINTABLE
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.pieces import Changes, When
from aarklash.editions.ragnarok.state import Phase
from aarklash.editions.ragnarok.units.measures import able
from aarklash.kernel.effects import Effect, Piece, Until

NO_DEFENCE = Changes(Hook.PLACINGS, lambda field, bearer, borne, ways: [way for way in ways if not way[1]])


def special_object(
    name: str, summary: str, *pieces: Piece, bearers: tuple[str, ...] = (), peoples: tuple[str, ...] = (), **more: Any
) -> Effect:
    card = Extra(kind=Kind.ARTEFACT, name=name, bearers=bearers, peoples=peoples)
    return effect("card", "object", name, summary, *pieces, card=card, chapter=10, tags=(PRINTABLE,), **more)


def capacity(name: str, summary: str, *pieces: Piece, of: tuple[str, ...], **more: Any) -> Effect:
    """It is reserved to the fighters that it is `of`, who have it by their name."""
    card = Extra(kind=Kind.CAPACITY, name=name, bearers=of)

    def by_right(profile: Profile) -> int | None:
        return 0 if names_him(card, profile) else None

    more |= {"card": card, "chapter": 10, "tags": (PRINTABLE,), "by_right": by_right}
    return effect("card", "capacity", name, summary, *pieces, **more)


def at_start_of(phase: Phase) -> When:
    return When(lambda field, bearer, about: field.state.phase is phase and able(field, bearer))


def bestow(field: Field, fighters: Sequence[int], name: str, until: Until, x: int = 0, by: int | None = None) -> None:
    """Give a mark to some fighters, and say so once for each Unit."""
    for one in fighters:
        field.gain(one, name, until, x, by=by)
    for one in {field[one].unit: one for one in reversed(fighters)}.values():
        field.emit("event.gains", subject=one, name=name)
