"""Editions by id. Each is imported when it is first asked for."""

from functools import cache
from pkgutil import resolve_name
from typing import cast

from aarklash.cards import DEFAULT_EDITION
from aarklash.cards.importers.haul import Knowledge
from aarklash.cards.library import extras, fighters
from aarklash.cards.profiles import Profile
from aarklash.editions.base import Playable
from aarklash.editions.building import Builder
from aarklash.editions.outlooks import Outlooks
from aarklash.editions.questions import Questions
from aarklash.kernel.edition import Ruleset
from aarklash.kernel.errors import BadInput

_EDITIONS = {"c3": "Confrontation3", "evo": "ConfrontationEvo", "c2": "Confrontation2", "ragnarok": "Ragnarok"}


def editions() -> dict[str, str]:
    """Their names by id, the default first."""
    return {key: ruleset_for(key).edition.name for key in _EDITIONS}


@cache
def ruleset_for(edition: str) -> Ruleset:
    """The edition as its book has it. Games share it, and so share its caches."""
    if edition not in _EDITIONS:
        raise BadInput(f'the edition "{edition}" cannot be played; this Aarklash plays {", ".join(_EDITIONS)}')
    make = resolve_name(f"aarklash.editions.{edition}.edition:{_EDITIONS[edition]}")
    return Ruleset(make(lent=ruleset_for(make.borrows_from).edition.effects) if make.borrows_from else make())


def edition_of(ruleset: Ruleset) -> Playable:
    return cast(Playable, ruleset.edition)


def fielded(edition: str, profile: Profile) -> Profile:
    """A fighter as this edition plays him, whatever he was written for."""
    return edition_of(ruleset_for(edition)).converter.fighter(profile)


def knowledge_for(edition: str = DEFAULT_EDITION) -> Knowledge:
    """What importers ask of an edition and of the user's library."""
    enforces = edition_of(ruleset_for(edition)).enforces
    of_units = [edition] * builder_for(edition).makes_units
    return Knowledge(enforces, builder_for(edition).book(), fighters(), extras(), tuple(_EDITIONS), edition, of_units)


@cache
def builder_for(edition: str = DEFAULT_EDITION) -> Builder:
    return edition_of(ruleset_for(edition)).builder()


def questions_for(edition: str = DEFAULT_EDITION) -> Questions:
    ruleset = ruleset_for(edition)
    return edition_of(ruleset).questions(ruleset)


@cache
def outlooks_for(edition: str) -> Outlooks:
    ruleset = ruleset_for(edition)
    return edition_of(ruleset).outlooks(ruleset)
