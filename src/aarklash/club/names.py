"""The names that people type for themselves and for their events."""

import unicodedata

from aarklash.rooms.charter import Denied

MOST_LETTERS = 100


def tidy(name: str) -> str:
    letters = (" " if one.isspace() else one for one in unicodedata.normalize("NFC", name))
    name = " ".join("".join(one for one in letters if unicodedata.category(one) not in ("Cc", "Cs")).split())
    if not identity(name) or len(name) > MOST_LETTERS:
        raise Denied("no-name")
    return name


def identity(name: str) -> str:
    """What two spellings of one player's name have in common: neither case, nor accents, nor unseen marks."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    kept = (one for one in letters if not "\u0300" <= one <= "\u036f" and unicodedata.category(one) != "Cf")
    return " ".join("".join(kept).split())
