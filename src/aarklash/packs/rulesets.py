"""An edition with packs."""

import os
from collections.abc import Sequence
from functools import lru_cache

from aarklash.cards.armies import Army
from aarklash.cards.library import load_army
from aarklash.cards.profiles import Profile
from aarklash.editions.lookup import assembled, ruleset_for
from aarklash.kernel.edition import Ruleset
from aarklash.kernel.packs import Pack


def ruleset_with(edition: str, packs: Sequence[Pack] = ()) -> Ruleset:
    """With no packs, the book's own. Raises `BadInput` for a pack that cannot be played in this edition."""
    return _assembled(edition, tuple(packs)) if packs else ruleset_for(edition)


@lru_cache(maxsize=16)
def _assembled(edition: str, packs: tuple[Pack, ...]) -> Ruleset:
    """Games with the same packs share one, and so share its caches."""
    from aarklash.packs.sections import house_rules  # only a game with packs pays for the reader

    return assembled(edition, house_rules(edition, packs))


def army_with(source: str | os.PathLike[str], packs: Sequence[Pack] = ()) -> Army:
    """The army with this id or in this file, which may name the packs' fighters, as in "mists-of-the-fen/fen-witch"."""
    return load_army(source, {key: one for pack in packs for key, one in _fighters(pack).items()})


@lru_cache(maxsize=16)
def _fighters(pack: Pack) -> dict[str, Profile]:
    from aarklash.packs.files import PackFile
    from aarklash.packs.sections import house_rules

    editions = PackFile.of(pack).editions
    return {key: one for edition in editions for key, one in house_rules(edition, (pack,)).fighters.items()}
