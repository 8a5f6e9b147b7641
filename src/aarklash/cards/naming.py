"""What cards print, as the reader has it. A name that no catalogue holds, such as a user's own, stays as it is."""

import re

from aarklash.kernel.language import ENGLISH, language, translated, translations

# The context of the words that cards hold as ids: ranks, peoples, paths and the like.
TERM = "term"
# "March bowman 2", "Leadership/10", "COU +1".
_FIGURED = re.compile(r"([^/]+?)(/.*| [-+]?\d+)")


def as_term(key: str) -> str:
    return key.replace("-", " ").capitalize()


def term(key: str, english: str) -> str:
    """The reader's word for an id such as "living-legend"."""
    if (code := language()) == ENGLISH:
        return english
    return translations(code).get(f"{TERM}\x04{as_term(key)}", english)


def named(name: str) -> str:
    """A fighter, an army, a spell or an ability, with the number or the X that follows it."""
    if language() == ENGLISH:
        return name
    if (whole := translated(name)) != name or not (parts := _FIGURED.fullmatch(name)):
        return whole
    head, tail = parts.groups()
    return translated(head) + (f"/{term(tail[1:], translated(tail[1:]))}" if tail[0] == "/" else tail)
