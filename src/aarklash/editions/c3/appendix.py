"""Shorthand for defining the cards that the appendices revise, and the army themes."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from aarklash.cards.profiles import Profile
from aarklash.editions.c3.belongings.limits import AS_AN_ARTEFACT, COUNTS, ONE_COPY
from aarklash.editions.common.asks import Ask
from aarklash.editions.common.building.army_hooks import Requires
from aarklash.editions.common.define import effect
from aarklash.editions.common.names import Called, goes_by
from aarklash.editions.skirmish.mystic import define
from aarklash.kernel.effects import Effect, Piece

APPENDICES = 13


def _belongs(names: tuple[str, ...], people: str, card: Profile) -> int | None:
    return 0 if people in ("", card.people) and goes_by(card, names) else None


def _priced(more: dict[str, Any]) -> dict[str, Any]:
    cost = more.get("cost")
    if not isinstance(cost, Ask):
        return more
    return more | {"cost": int(cost.default), "asks": (*more.get("asks", ()), replace(cost, prices=True, most=999))}


class Section:
    """The cards under one heading of the appendices.

    `bearers` are the names, English and French, of those whom a card is reserved for, as `goes_by` reads them.
    A `cost` that the book lacks is an `Ask`. Other keywords go to the `Effect`, or to a spell's or a miracle's `Power`.
    """

    def __init__(self, heading: str, people: str = "", listed_as: str = "revision") -> None:
        self.heading, self.people, self.listed_as = heading, people, listed_as

    def card(self, kind: str, name: str, summary: str, *pieces: Piece, **more: Any) -> Effect:
        """Something that an army buys: an "artefact", a "capacity" or a "treatment". A "rule" is not bought."""
        return self._filed(effect(kind, self.heading, name, summary, *pieces, **_priced(more)))

    def innate(self, name: str, summary: str, *pieces: Piece, bearers: tuple[str, ...], **more: Any) -> Effect:
        """A capacity that this people's fighters of these names have by right. Any other card may print it."""
        by_right = partial(_belongs, bearers, self.people)
        made = effect("innate", self.heading, name, summary, *pieces, **{"by_right": by_right, **more})
        return replace(self._filed(made), bearers=bearers)

    def capacity(self, name: str, summary: str, *pieces: Piece, **more: Any) -> Effect:
        return self.card("capacity", name, summary, *pieces, ONE_COPY, **more)

    def artefact(self, name: str, summary: str, *pieces: Piece, **more: Any) -> Effect:
        """Those whom it names may carry it, Characters or not."""
        limits = (COUNTS,) if more.get("bearers") else AS_AN_ARTEFACT
        return self.card("artefact", name, summary, *pieces, *limits, ONE_COPY, **more)

    def spell(self, name: str, summary: str, *pieces: Piece, **card: Any) -> Effect:
        return self._filed(define.spell(self.heading, name, summary, *pieces, **_priced(card)))

    def miracle(self, name: str, summary: str, *pieces: Piece, **card: Any) -> Effect:
        """Its cults are its `paths`."""
        return self._filed(define.miracle(self.heading, name, summary, *pieces, **{"paths": (), **_priced(card)}))

    def untold(self, name: str, summary: str, lacks: str) -> Effect:
        """A card whose text the book does not give. The reference says so, and it is neither listed nor offered."""
        return self._filed(effect("untold", self.heading, name, summary, lacks=lacks))

    def _filed(self, made: Effect) -> Effect:
        made = replace(made, chapter=APPENDICES, listed_as=self.listed_as)
        if not made.bearers:
            return made
        reserved = Requires(Called(made.bearers), "army.bearer")
        if made.ready:
            return replace(made, ready=(*made.ready, reserved))
        return replace(made, pieces=(*made.pieces, reserved))
