"""Reading the abilities whose X is words, as a figure and a label."""

import re
from collections.abc import Callable, Iterable

from aarklash.cards.profiles import slug
from aarklash.editions.common.arena import Arena
from aarklash.editions.common.building.alliances import PATH_OF, people_or_path
from aarklash.editions.common.building.army_hooks import Limit
from aarklash.editions.common.define import passive
from aarklash.editions.common.hooks import Stat
from aarklash.editions.common.mystic.reserves import ELEMENTS, NEUTRAL
from aarklash.editions.common.pieces import OnHook
from aarklash.kernel.effects import Borne, Effect, Piece
from aarklash.kernel.messages import N_

_CONCENTRATED = tuple(stat for stat in Stat if stat is not Stat.FAITH)
_WORDS = re.compile(r"(?:(?P<gear>.*)/)?\s*(?P<what>mov|ini|att|str|def|aim|fear|shot)(?:[\s/(]+(?P<dice>[1-4])d6)?")
_GUNS = re.compile(r"cannon|gun|pistol|rifle|blunderbuss|crossbow")


def read_boiler(words: str) -> tuple[int, str] | None:
    """The dice, and what they raise, of "axe/STR" or "cannon/shot 2d6"."""
    found = _WORDS.fullmatch(words.lower())
    if found is None:
        return None
    ranged = found["what"] == Stat.STR and _GUNS.search(found["gear"] or "")
    return int(found["dice"] or 1), "shot" if ranged else found["what"]


ANY_GROUND = "encumbered-or-impassable-ground"
_LABELS = (
    *ELEMENTS[:NEUTRAL],
    *("fear", "toxic", "exceptional-wounds", "master-strike", "assassin"),
    *("encumbered-ground", "impassable-ground", ANY_GROUND),
)
_SYNONYMS = {"uncrossable": "impassable", "terrain": "ground", "abdomen": "belly", "thorax": "chest", "and": "or"}


def _key(words: str) -> str:
    plain = [_SYNONYMS.get(word, word) for word in slug(words).split("-")]
    return "".join(word.removesuffix("s") for word in plain if word not in ("the", "ground"))


def immunity_reader(more: Iterable[str]) -> Callable[[str], tuple[int, str] | None]:
    """Reads the words of a card as one of the labels that all editions have, or one of these."""
    labels = {_key(label): label for label in (*more, *_LABELS)}
    return lambda words: (0, labels[_key(words)]) if _key(words) in labels else None


def read_points(barred: tuple[Stat, ...], words: str) -> tuple[int, str] | None:
    """The points and the characteristics of "2 (INI, STR)"."""
    points, *stats = re.findall(r"[^\s,/()]+", words.lower()) or [""]
    if not re.fullmatch(r"[0-9]{1,2}", points) or not all(
        stat in _CONCENTRATED and stat not in barred for stat in stats
    ):
        return None
    return int(points), " ".join(dict.fromkeys(stats or [one for one in _CONCENTRATED if barred and one not in barred]))


def blood_brother(summary: str, *pieces: Piece) -> Effect:
    return passive(
        N_("Blood brother/X"),
        summary,
        *pieces,
        takes_word=True,
        several=True,
        card=lambda words: (0, slug(words)) if slug(words) else None,
    )


class _Joins(OnHook, frozen=True):
    def modify(self, table: Arena, bearer: int, borne: Borne, welcome: bool) -> bool:
        people = table.setup.armies[table[bearer].seat].people
        return welcome or people_or_path(borne.label) in (people, PATH_OF.get(people))


def alliance() -> Effect:
    return passive(
        N_("Alliance/X"),
        N_("May be an Ally in an army of the people, or of the path of Alliance, that X names."),
        _Joins(Limit.WELCOME),
        takes_word=True,
        several=True,
        card=lambda words: (0, people_or_path(words)) if slug(words) else None,
    )
