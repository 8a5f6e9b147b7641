"""What the conditions, repeats and constraints of a catalogue come to, for one fighter by himself."""

import math
import operator
import re
from collections.abc import Mapping
from typing import NamedTuple

from aarklash.cards.importers.battlescribe.trees import Node

MOST_REPEATS = 1000
# What a condition may name in place of an id, and the scopes that reach beyond one fighter.
_OF_A_KIND, WIDE = ("any", "model", "unit", "upgrade"), ("force", "roster", "primary-catalogue")
_KINSHIP = ("instanceOf", "notInstanceOf")
_COMPARISONS = {
    "atLeast": operator.ge,
    "atMost": operator.le,
    "greaterThan": operator.gt,
    "lessThan": operator.lt,
    "equalTo": operator.eq,
    "notEqualTo": operator.ne,
}


def number(text: str) -> float | None:
    found = re.fullmatch(r"[-+]?(?:\d{1,9}(?:[.,]\d{0,30})?|[.,]\d{1,30})", text.strip())
    return float(found[0].replace(",", ".")) if found else None


class Setting(NamedTuple):
    """What a condition can be told: the ids of the fighter and his categories, and how many he has taken of each id."""

    fighter: frozenset[str] = frozenset()
    # None while the rest of the list is open.
    taken: Mapping[str, int] | None = {}


def counts(query: Node) -> bool:
    """Whether it asks for a number of selections, and not for points or for a share."""
    return query["field"] in ("selections", "") and not query.says("percentValue")


def is_own(query: Node) -> bool:
    """Whether a fighter's own options can answer it."""
    return counts(query) and query["childId"] not in _OF_A_KIND and query["type"] not in _KINSHIP


def _taken(query: Node, setting: Setting) -> int | None:
    """How many the fighter has of what a condition or a repeat names. None if he alone cannot tell."""
    if setting.taken is None or not is_own(query):
        return None
    return setting.taken.get(query["childId"], 0)


def met(condition: Node, setting: Setting) -> bool | None:
    kind, child = condition["type"], condition["childId"]
    if kind in _KINSHIP:
        if not setting.fighter or condition["scope"] in WIDE or child in _OF_A_KIND:
            return None
        return (child in setting.fighter) == (kind == "instanceOf")
    if kind not in _COMPARISONS or (taken := _taken(condition, setting)) is None:
        return None
    return bool(_COMPARISONS[kind](taken, number(condition["value"]) or 0))


def repeats(repeat: Node, setting: Setting) -> int | None:
    taken, every = _taken(repeat, setting), number(repeat["value"]) or 0
    if taken is None or every <= 0 or repeat["scope"] in WIDE:
        return None
    rounds = math.ceil(taken / every) if repeat.says("roundUp") else math.floor(taken / every)
    return max(0, min(rounds * int(number(repeat["repeats"]) or 1), MOST_REPEATS))
