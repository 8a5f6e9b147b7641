"""Editions by id. Each is imported when it is first asked for."""

from collections.abc import Callable, Sequence
from functools import cache
from pkgutil import resolve_name
from typing import TypeVar, cast

from msgspec.structs import replace

from aarklash.cards import DEFAULT_EDITION
from aarklash.cards.importers.haul import Knowledge
from aarklash.cards.library import extras, fighters
from aarklash.cards.profiles import Profile, slug
from aarklash.editions.base import Playable
from aarklash.editions.building import Builder
from aarklash.editions.house_rules import HouseRules
from aarklash.editions.outlooks import Outlooks
from aarklash.editions.questions import Questions
from aarklash.kernel import plugins
from aarklash.kernel.edition import Ruleset
from aarklash.kernel.effects import Effect
from aarklash.kernel.errors import BadInput
from aarklash.kernel.garbage import uncollected
from aarklash.kernel.language import tr

_EDITIONS = {"c3": "Confrontation3", "evo": "ConfrontationEvo", "c2": "Confrontation2", "ragnarok": "Ragnarok"}
# An edition's id, for its book alone, or a ruleset, which may have packs.
Rules = str | Ruleset
T = TypeVar("T")


def editions() -> dict[str, str]:
    """Their names by id, the default first."""
    return {key: ruleset_for(key).edition.name for key in _EDITIONS}


@cache
def ruleset_for(edition: str) -> Ruleset:
    """The edition as its book has it. Games share it, and so share its caches."""
    return assembled(edition)


@uncollected()
def assembled(edition: str, house: HouseRules | None = None) -> Ruleset:
    """A ruleset of its own, with what packs have changed."""
    if edition not in _EDITIONS:
        raise BadInput(
            tr(
                'the edition "{edition}" cannot be played; this Aarklash plays {names}',
                edition=edition,
                names=", ".join(_EDITIONS),
            )
        )
    make = resolve_name(f"aarklash.editions.{edition}.edition:{_EDITIONS[edition]}")
    lent = {"lent": ruleset_for(make.borrows_from).edition.effects} if make.borrows_from else {}
    more = [one for _, added in plugins.plugged(plugins.EFFECTS, edition) for one in _effects_of(added, edition)]
    try:
        return Ruleset(make(more, house=house, **lent))
    except ValueError as error:
        if not more:
            raise
        raise BadInput(
            tr(
                "a package that adds to {edition} through {EFFECTS} clashes with it: {error}",
                edition=edition,
                EFFECTS=plugins.EFFECTS,
                error=error,
            )
        ) from None


def _effects_of(added: object, edition: str) -> Sequence[Effect]:
    if not isinstance(added, list | tuple) or not all(isinstance(one, Effect) for one in added):
        raise BadInput(
            tr(
                "the entry point {edition} of {EFFECTS} must name a tuple of effects",
                edition=edition,
                EFFECTS=plugins.EFFECTS,
            )
        )
    return added


def edition_ids() -> tuple[str, ...]:
    return tuple(_EDITIONS)


def edition_of(rules: Rules) -> Playable:
    return cast(Playable, _ruleset(rules).edition)


def _ruleset(rules: Rules) -> Ruleset:
    return ruleset_for(rules) if isinstance(rules, str) else rules


def _kept(rules: Rules, name: str, make: Callable[[Ruleset], T]) -> T:
    ruleset = _ruleset(rules)
    if name not in ruleset.made:
        ruleset.made[name] = make(ruleset)
    return cast(T, ruleset.made[name])


def fielded(edition: Rules, profile: Profile) -> Profile:
    """A fighter as this edition plays him, whatever he was written for."""
    return edition_of(edition).converter.fighter(profile)


def fighters_for(edition: Rules, *, own: bool = True) -> dict[str, Profile]:
    """The library's fighters and those of the packs, at the packs' costs."""
    house = edition_of(edition).house
    found = fighters(own=own) | house.fighters
    if not house.costs:
        return found
    return {key: replace(one, cost=house.costs.get(slug(one.name), one.cost)) for key, one in found.items()}


def knowledge_for(edition: Rules = DEFAULT_EDITION) -> Knowledge:
    """What importers ask of an edition and of the user's library."""
    rules, builder = edition_of(edition), builder_for(edition)
    of_units = [rules.id] * builder.makes_units
    return Knowledge(rules.enforces, builder.book(), fighters_for(edition), extras(), edition_ids(), rules.id, of_units)


def builder_for(edition: Rules = DEFAULT_EDITION) -> Builder:
    return _kept(edition, "builder", lambda ruleset: edition_of(ruleset).builder())


def questions_for(edition: Rules = DEFAULT_EDITION) -> Questions:
    return edition_of(edition).questions(_ruleset(edition))


def outlooks_for(edition: Rules) -> Outlooks:
    return _kept(edition, "outlooks", lambda ruleset: edition_of(ruleset).outlooks(ruleset))
