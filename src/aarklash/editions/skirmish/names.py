"""Telling a fighter by the name on his card, which each source and each language spells its own way."""

from functools import lru_cache

from aarklash.cards.profiles import Profile, slug
from aarklash.editions.skirmish.conditions import Condition
from aarklash.editions.skirmish.hooks import About
from aarklash.editions.skirmish.table import Table

_SMALL_WORDS = frozenset(("the", "of", "a", "le", "la", "les", "l", "de", "du", "des", "d"))


@lru_cache(maxsize=16_384)
def _words(name: str) -> frozenset[str]:
    return frozenset(word.removesuffix("s") for word in slug(name).split("-") if word not in _SMALL_WORDS)


def goes_by(card: Profile, names: tuple[str, ...]) -> bool:
    """Whether his name holds every word of one of these, and every word of none that begins with "not "."""
    own = _words(card.name)
    met = [name for name in names if _words(name.removeprefix("not ")) <= own]
    return bool(met) and not any(name.startswith("not ") for name in met)


class Called(Condition, frozen=True):
    """The bearer, or else the other, goes by one of these names."""

    names: tuple[str, ...]
    other: bool = False

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        who = about.other if self.other else bearer
        return who is not None and goes_by(table[who].profile, self.names)
