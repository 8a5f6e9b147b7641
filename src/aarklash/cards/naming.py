"""Finding a name that is typed in any language, with or without its accents."""

from collections.abc import Iterable
from functools import cache

from aarklash.cards.profiles import slug
from aarklash.kernel.language import LANGUAGES
from aarklash.kernel.naming import named, names


def _plain(name: str) -> str:
    return slug(name).replace("œ", "oe").replace("æ", "ae")


@cache
def _originals() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for code in LANGUAGES:
        for english, text in names(code).items():
            found.setdefault(_plain(text), []).append(english)
    return found


def in_english(name: str) -> list[str]:
    """The English names that this one translates. It reads the catalogues, so try the name as it stands first."""
    head, slash, figure = name.partition("/")
    return _originals().get(_plain(name)) or [one + slash + figure for one in _originals().get(_plain(head), ())]


def mentions(english: Iterable[str], search: str) -> bool:
    """Whether a search is part of one of these names."""
    wanted = _plain(search)
    return not wanted or any(wanted in _plain(named(one, code)) for one in english for code in LANGUAGES)
