"""Editions by id."""

from functools import cache
from typing import cast

from aarklash.cards.armies import Army
from aarklash.cards.importers.haul import Knowledge
from aarklash.cards.library import extras, fighters
from aarklash.editions.base import Playable
from aarklash.editions.building import Builder
from aarklash.editions.c3.building.builder import Builder3
from aarklash.editions.c3.building.catalogue import book
from aarklash.editions.c3.edition import Confrontation3
from aarklash.editions.c3.questions import Confrontation3Questions
from aarklash.editions.c3.rolls import roll
from aarklash.editions.questions import Questions
from aarklash.editions.rolls import Roll
from aarklash.kernel.edition import Ruleset
from aarklash.kernel.errors import BadInput

_EDITIONS = {edition.id: edition for edition in (Confrontation3,)}


@cache
def ruleset_for(edition: str) -> Ruleset:
    """The edition as its book has it. Games share it, and so share its caches."""
    if edition not in _EDITIONS:
        raise BadInput(f'the edition "{edition}" cannot be played; this Aarklash plays {", ".join(_EDITIONS)}')
    return Ruleset(_EDITIONS[edition]())


def edition_of(ruleset: Ruleset) -> Playable:
    return cast(Playable, ruleset.edition)


def knowledge_for(edition: str = "c3") -> Knowledge:
    """What importers ask of an edition and of the user's library."""
    rules = cast(Confrontation3, ruleset_for(edition).edition)
    return Knowledge(
        lambda printed: rules.cards.parse(printed) is not None,
        book(rules.effects),
        fighters(),
        extras(),
        tuple(_EDITIONS),
    )


def roll_of(edition: Playable, army: Army) -> Roll:
    """What printing asks of an edition."""
    return roll(cast(Confrontation3, edition), army)


@cache
def builder_for(edition: str = "c3") -> Builder:
    return Builder3(cast(Confrontation3, ruleset_for(edition).edition))


def questions_for(edition: str = "c3") -> Questions:
    ruleset = ruleset_for(edition)
    reader = cast(Confrontation3, ruleset.edition).cards
    return Confrontation3Questions(ruleset, lambda printed: reader.parse(printed) is not None)
