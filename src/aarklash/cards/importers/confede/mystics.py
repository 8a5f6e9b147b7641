"""Magic and faith, which the database spells out among a fighter's abilities."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from aarklash.cards.french import cult_named, elements_in, path_named
from aarklash.cards.importers.confede.notes import Notes, Row
from aarklash.cards.profiles import slug
from aarklash.kernel.language import tr

# The ends of the names of the columns for each Element.
ELEMENTS = {
    "lumiere": "light",
    "tenebre": "darkness",
    "air": "air",
    "feu": "fire",
    "terre": "earth",
    "eau": "water",
}
ASPECTS = ("foicreation", "foialteration", "foidestruction")
_MAGIC = re.compile(r"(initie|adepte|maitre|virtus?ose)e?-(de|des|du|d)-|esprit-de-la-magie")
_GOES_ON = re.compile(r"(de|des|du|d)-")
_FAITH = re.compile(r"fid[eè]le(?: (?P<god>d[^/]*))? ?(?:/ ?(?P<aura>\d+(?:[.,]\d+)?)(?: ?cm)?)?", re.IGNORECASE)
_CHOICE = re.compile(r"(un|deux|trois|\d)-elements?-au-choix")


def whole_length(row: Row, column: str, notes: Notes) -> float:
    """Some columns hold whole numbers, and so cut 17.5 down to 17."""
    length = row.length(column)
    if length % 5 != 2:
        return length
    notes.guess(row, tr("{column} had lost its half centimetre, which is put back", column=column))
    return length + 0.5


@lru_cache(maxsize=4096)
def _tells_of_magic(mention: str) -> bool:
    return bool(_MAGIC.match(slug(mention)))


def _ticked(row: Row) -> list[str]:
    return [element for column, element in ELEMENTS.items() if row.key(f"magie{column}") == "1"]


class Mystics:
    """Each method takes its own mentions out of `printed`, and returns fields of a profile."""

    def __init__(self, rows: Sequence[Row], notes: Notes) -> None:
        self._notes = notes
        self._favoured: dict[str, Counter[str]] = defaultdict(Counter)
        self._gods: dict[str, Counter[str]] = defaultdict(Counter)
        for row in rows:
            if row.key("pouvoir") not in ("", "0"):
                self._favoured[row.key("figurine_peuple_index")].update(_ticked(row))
            # The table of gods is not published, but the cards that name theirs stand in for it.
            if row.key("dieu") not in ("", "0") and (faith := _FAITH.search(row.text("competence"))) and faith["aura"]:
                self._gods[row.key("dieu")].update([cult_named(faith["god"])] if faith["god"] else [])

    def magic(self, row: Row, printed: list[str]) -> dict[str, Any]:
        start = next((at for at, one in enumerate(printed) if _tells_of_magic(one)), None)
        power = row.number("pouvoir")
        if start is None and not power:
            return {}
        phrase = "" if start is None else printed.pop(start)
        while start is not None and "/" not in phrase and printed[start:] and _GOES_ON.match(slug(printed[start])):
            phrase += f", {printed.pop(start)}"
        mastery, _, first = phrase.partition("/")
        # Further paths follow as mentions of their own, and sorting has moved some away.
        names = [first] * bool(first.strip()) + [one for one in printed if path_named(one)]
        printed[:] = [one for one in printed if not path_named(one)]
        paths = [path_named(name) or slug(name) for name in names]
        if slug(phrase).startswith("esprit"):
            self._notes.guess(row, tr('"Esprit de la magie instinctive" is read as mastery of Instinctive magic'))
        if "instinctive" in slug(mastery) or row.key("magieinstinctive") == "1":
            elements, paths = ["neutral"], ["instinctive", *paths]
        else:
            elements = self._elements(row, mastery)
        if not phrase:
            self._notes.guess(row, tr("POW without a word of magic: the Elements are the ticked ones, with no path"))
        return {"pow": power, "elements": tuple(elements), "paths": tuple(dict.fromkeys(paths))}

    def _elements(self, row: Row, mastery: str) -> list[str]:
        fixed, _, choices = mastery.partition("(")
        elements, choice = list(elements_in(fixed)), _CHOICE.search(slug(fixed))
        if choice is None:
            return elements or _ticked(row)
        offered = elements_in(choices)
        if not offered or re.match(r"sauf|hors", slug(choices)):
            offered = tuple(one for one in ELEMENTS.values() if one not in offered)
        favoured, ticked = self._favoured[row.key("figurine_peuple_index")], _ticked(row)
        best = sorted(set(offered) - set(elements), key=lambda one: (one not in ticked, -favoured[one], one))
        self._notes.guess(row, tr("an Element of his choice is the ticked one, or else his people's commonest"))
        return elements + best[: {"un": 1, "deux": 2, "trois": 3}.get(choice[1]) or int(choice[1])]

    def faith(self, row: Row, printed: list[str]) -> dict[str, Any]:
        faith = next(filter(None, map(_FAITH.fullmatch, printed)), None)
        aspects = tuple(map(row.number, ASPECTS))
        if faith is None and not any(aspects):
            return {}
        if faith:
            printed.remove(faith[0])
        if faith and faith["god"]:
            cult = cult_named(faith["god"])
        else:
            cult = next((god for god, _ in self._gods[row.key("dieu")].most_common(1)), "")
            self._notes.guess(row, tr("no cult is named, so it is that of the faithful with the same dieu, if any"))
        spelt = float(faith["aura"].replace(",", ".")) if faith and faith["aura"] else 0
        return {"aspects": aspects, "cult": cult or None, "aura": spelt or whole_length(row, "aura", self._notes)}
