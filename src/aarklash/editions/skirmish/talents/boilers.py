"""How a card prints steam and naphtha equipment."""

import re

from aarklash.editions.skirmish.hooks import Stat
from aarklash.editions.skirmish.rules.firing import SHOT

_WORDS = re.compile(r"(?:(?P<gear>.*)/)?\s*(?P<what>mov|ini|att|str|def|aim|fear|shot)(?:[\s/(]+(?P<dice>[1-4])d6)?")
_GUNS = re.compile(r"cannon|gun|pistol|rifle|blunderbuss|crossbow")


def read_boiler(words: str) -> tuple[int, str] | None:
    """The dice, and what they raise, of "axe/STR" or "cannon/shot 2d6"."""
    found = _WORDS.fullmatch(words.lower())
    if found is None:
        return None
    ranged = found["what"] == Stat.STR and _GUNS.search(found["gear"] or "")
    return int(found["dice"] or 1), SHOT if ranged else found["what"]
