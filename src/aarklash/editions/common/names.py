"""Telling a fighter or a card by its name, which each source and each language spells its own way."""

from functools import lru_cache

from aarklash.cards.extras import Extra
from aarklash.cards.profiles import Profile, slug
from aarklash.editions.common.arena import Arena
from aarklash.editions.common.conditions import Condition
from aarklash.editions.common.hooks import About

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

    def holds(self, table: Arena, bearer: int, about: About) -> bool:
        who = about.other if self.other else bearer
        return who is not None and goes_by(table[who].profile, self.names)


@lru_cache(maxsize=32_768)
def key_of(name: str) -> str:
    """What is left of a name to compare it by."""
    return slug(name).removeprefix("the-").replace("-", "")


@lru_cache(maxsize=8192)
def bare_name(name: str) -> str:
    """A fighter's name without the brackets that tell his versions apart, as in "Kyran (II)"."""
    return key_of(name.partition("(")[0]) or key_of(name) or name


def names_him(extra: Extra, card: Profile) -> bool:
    return not {key_of(card.name), bare_name(card.name)}.isdisjoint(map(key_of, extra.bearers))
