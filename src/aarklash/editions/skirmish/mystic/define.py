"""Shorthand for defining spells, miracles and wonders, and what makes a magician or a faithful."""

from collections.abc import Sequence
from typing import Any, ClassVar

from aarklash.cards.profiles import slug
from aarklash.editions.common.define import effect
from aarklash.editions.common.mystic.powers import Amount, Power, School
from aarklash.editions.common.mystic.reserves import FAITH
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.believers import begin_with_faith, renew_faith
from aarklash.editions.skirmish.mystic.incantation import begin_with_gems, recover_mana
from aarklash.editions.skirmish.mystic.invoking import Invokes
from aarklash.editions.skirmish.pieces import Script
from aarklash.kernel.effects import Effect, Piece
from aarklash.kernel.messages import N_


def spell(book: str, name: str, summary: str, *pieces: Piece, cost: int, **card: Any) -> Effect:
    """`pieces` and `grants` are those of whoever is under it. Keywords go to its `Power`, or else to its `Effect`."""
    return _power("spell", School.SPELL, book, name, summary, pieces, {"chapter": 9, "cost": cost, **card})


def miracle(litany: str, name: str, summary: str, *pieces: Piece, cost: int, fervour: Amount, **card: Any) -> Effect:
    card = {"chapter": 10, "cost": cost, "price": {FAITH: fervour}, "paths": (slug(litany),), **card}
    return _power("miracle", School.MIRACLE, litany, name, summary, pieces, card)


def wonder(name: str, summary: str, *pieces: Piece, fervour: int, **card: Any) -> Effect:
    """Its relic offers it with `Invokes`."""
    return _power("mark", School.WONDER, "", name, summary, pieces, {"chapter": 10, "price": {FAITH: fervour}, **card})


def _power(
    kind: str, school: School, group: str, name: str, summary: str, pieces: Sequence[Piece], more: dict[str, Any]
) -> Effect:
    power = Power(school=school, **{key: more.pop(key) for key in Power.__struct_fields__ if key in more})
    return effect(kind, group, name, summary, *pieces, **{"card": power, "ready": (Invokes(),), **more})


class Fills(Script, frozen=True):
    """After any effect that changes POW or the Aspects."""

    order: ClassVar[int] = 1


MYSTICS = (
    effect(
        "rule",
        "mystics",
        N_("Magician"),
        N_("Has POW. Starts with that many gems, holds twice as many, and rolls to recover some in each mystic phase."),
        Fills(Hook.MUSTERED, begin_with_gems),
        Script(Hook.MANA, recover_mana),
        chapter=9,
    ),
    effect(
        "rule",
        "mystics",
        N_("Faithful"),
        N_("Has Aspects. Starts with their sum in T.F., which his rank and his believers renew in each mystic phase."),
        Fills(Hook.MUSTERED, begin_with_faith),
        Script(Hook.FAITH, renew_faith),
        chapter=10,
    ),
)
