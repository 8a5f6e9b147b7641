"""Names as the reader has them. One that no catalogue holds, such as a user's own, stays as it is."""

import re
from functools import cache

from aarklash.kernel.language import ENGLISH, Words, language, translations

# The context of the words that cards hold as ids: ranks, peoples, paths and the like.
TERM = "term"
# The sections of words that give names to armies, Units and scenery.
_NAMING = (TERM, "lesson", "lesson-names", "pack-table", "place", "table")
_NAME = re.compile(r"[A-Z][^{\n]{0,60}(?<![.?])")
# "March bowman 2", "Leadership/10", "COU +1".
_FIGURED = re.compile(r"([^/]+?)(/.*| [-+]?\d+)")
# In "Concentration/1 (STR, AIM)".
_CHARACTERISTIC = re.compile(r"\b[A-Z]{3,4}(?=[,)])")


@cache
def names(code: str) -> dict[str, str]:
    """The translation of each text that is short enough to be a name."""
    found: dict[str, str] = {}
    for key, text in translations(code).items():
        context, _, english = key.rpartition("\x04")
        if _NAME.fullmatch(english) and (
            not context or (context.partition(".")[0] in _NAMING and english not in found)
        ):
            found[english] = text
    return found


def as_term(key: str) -> str:
    return key.replace("-", " ").capitalize()


def term(key: str, english: str, context: str = TERM) -> str:
    """The reader's word for an id such as "living-legend"."""
    if (code := language()) == ENGLISH:
        return english
    return translations(code).get(f"{context}\x04{as_term(key)}", english)


def named(name: str, code: str | None = None, words: Words | None = None) -> str:
    """A fighter, an army, a spell or an ability, with the number or the X that follows it. Packs' are in `words`."""
    if (code := code or language()) == ENGLISH:
        return name
    if words is not None and (own := words.own(bare := name.rstrip("0123456789 "))):
        return own + name[len(bare) :]
    known = names(code)
    if name not in known and (element := name.removeprefix("Spirit of ")) != name and element in known:
        return known.get("Spirit of X", "Spirit of X").replace("X", known[element])
    if name in known or not (parts := _FIGURED.fullmatch(name)):
        return known.get(name, name)
    head, tail = parts.groups()
    if tail[0] == "/":
        # An importer may have written the X as an id, such as "Meanders-Of-Darkness".
        tail = f"/{known.get(tail[1:]) or known.get(as_term(tail[1:]), tail[1:])}"
        tail = _CHARACTERISTIC.sub(lambda found: known.get(found[0], found[0]), tail)
    return known.get(head, head) + tail
