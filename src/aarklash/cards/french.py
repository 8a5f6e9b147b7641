"""From the French of Rackham's cards to the English that the engine reads. The words are in french.toml."""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from aarklash.cards.extras import Kind
from aarklash.cards.profiles import Rank, Role, slug

_ARTICLES = ("l", "le", "la", "les", "the")
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae"})
_PARTS = re.compile(r"(?P<name>[^/:(\d]*?) ?(?:[/:] ?(?P<x>.*)|(?P<bare>[-+]?\d.*|\(.*))?")
_FIGURE = re.compile(r"([-+]?) ?(\d{1,3}(?:[.,]\d{1,2})?) ?(?:cm|\+)?", re.IGNORECASE)
_OF = r"(?:de la |de l'|des |du |de |d')"
_AND = re.compile(r" (?:et|&) |, ?", re.IGNORECASE)
_FOUR_ELEMENTS = ("air", "fire", "earth", "water")
_DASHES = re.compile("[\u2011\u2013\u2212]")
_LONGEST = 200


def tidy(text: str) -> str:
    """On one line, with plain spaces, apostrophes and hyphens."""
    return " ".join((text if text.isascii() else _DASHES.sub("-", text).replace("\u2019", "'")).split())


def _words(name: str) -> list[str]:
    return [word.removesuffix("s") for word in slug(name).translate(_LIGATURES).split("-") if word not in _ARTICLES]


def _key(name: str) -> str:
    return "".join(_words(name))


@cache
def _vocabulary() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("french.toml").read_text("utf-8"))


@cache
def _index(table: str) -> dict[str, str]:
    entries = _vocabulary().get(table, {})
    own = {} if table == "abilities" else {_key(english): english for english in entries}
    return own | {_key(french): english for english, names in entries.items() for french in names}


@lru_cache(maxsize=4096)
def _find(table: str, name: str, *, loosely: bool = True) -> str | None:
    """A name of six letters may have one wrong, and a name of fourteen two, if that leaves no doubt."""
    index, key = _index(table), _key(name[:_LONGEST])
    if key in index or not loosely or len(key) < 6:
        return index.get(key)
    from rapidfuzz.distance import OSA  # slow to import, and needed only after a mistake

    slips = 1 if len(key) < 14 else 2
    close = {english for known, english in index.items() if OSA.distance(key, known, score_cutoff=slips) <= slips}
    return close.pop() if len(close) == 1 else None


def _parts(text: str) -> tuple[str, str]:
    """The name and the X of "Commandement/10"."""
    text = tidy(text).strip(" .")
    found = _PARTS.fullmatch(text) if len(text) <= _LONGEST else None
    return (found["name"], found["x"] or found["bare"] or "") if found else ("", "")


def misspelt(text: str) -> bool:
    """Whether an ability's name is none of the French ones as it stands."""
    return _find("abilities", _parts(text)[0], loosely=False) is None


def exactly(text: str) -> str:
    """An ability in English, if it is rightly spelt French that is no English name. Any other text stays as it is."""
    if misspelt(text) or _key(_parts(text)[0]) in _english_keys():
        return text
    return english_ability(text) or text


@cache
def _english_keys() -> frozenset[str]:
    return frozenset(map(_key, _vocabulary()["abilities"]))


def english_ability(text: str) -> str | None:
    """One French ability in English. None for any other text, and for one that `english_abilities` makes several of.

    The French "Brutal" is Ruthless, so give it no text that is known to be English.
    """
    found = english_abilities(text)
    return found[0] if len(found) == 1 else None


@lru_cache(maxsize=4096)
def english_abilities(text: str) -> tuple[str, ...]:
    """All that one mention stands for: "Alliance/Achéron et Mid-Nor" is two. The engine may yet refuse an X."""
    name, x = _parts(text)
    if spirit := re.fullmatch(rf"esprit (?:{_OF}(.+))?", f"{name} {x}".strip(), re.IGNORECASE):
        return tuple(f"Spirit of {element.title()}" for element in elements_in(spirit[1] or ""))
    english = _find("abilities", name)
    if english is None:
        return ()
    figure = _FIGURE.fullmatch(x)
    if not x or (figure and english in _vocabulary()["figureless"]):
        return (english,)
    if figure:
        return (f"{english}/{figure[1]}{figure[2].replace(',', '.')}",)
    if english == "Concentration":
        x = re.sub(r"[^\W\d]+", lambda word: characteristic_named(word[0]) or word[0], x)
    return tuple(f"{english}/{one}" for one in _objects(english, x))


def _objects(ability: str, words: str) -> list[str]:
    if ability == "Alliance":
        return [(_find("alliances", one) or people_named(one) or one).title() for one in _AND.split(words)]
    if ability not in ("Bane", "Immunity"):
        return [words]
    if "taille" in _words(words):
        # The engine would take a Size for a name, and so never apply it.
        return []
    if _words(words)[:1] == ["elementaire"] and (elements := elements_in(words)):
        # They are told apart by the names on their cards.
        names = (_vocabulary()["elements"][element][0] for element in elements)
        return [f"Élémentaire d'{name}" if name[0] in "AE" else f"Élémentaire de {name}" for name in names]
    if _words(words)[-1:] == ["elementaire"]:
        return ["Elementals"]
    tables = ("words", "abilities", "elements", "ranks", "alliances", "peoples")
    known = next(filter(None, (_find(table, words, loosely=False) for table in tables)), None)
    return [known[0].upper() + known[1:] if known else words]


def elements_in(text: str) -> tuple[str, ...]:
    """The Elements that a phrase such as "de l'Eau et des Ténèbres" or "des 4 Éléments" names."""
    four = _FOUR_ELEMENTS if re.search(r"(4|quatre)-element", slug(text)) else ()
    named = filter(None, (_index("elements").get(word) for word in _words(text)))
    return tuple(dict.fromkeys((*four, *named)))


@lru_cache(maxsize=4096)
def role_named(text: str) -> Role | None:
    """The role of "Musicien/10" or "Étendard/10", whose figure is that of a Leadership."""
    found = _find("roles", _parts(text)[0])
    return Role(found) if found else None


def characteristic_named(name: str) -> str | None:
    """The English abbreviation of a characteristic: STR for FOR."""
    return _find("characteristics", name)


@lru_cache(maxsize=256)
def people_named(name: str) -> str | None:
    """The id of the people that a French or English name, such as "Lions d'Alahan", stands for."""
    words = f"-{'-'.join(_words(name))}-"
    return next((people for other, people in _peoples() if other in words), None) or _find("peoples", name)


@cache
def _peoples() -> list[tuple[str, str]]:
    peoples = _vocabulary()["peoples"]
    # A people's own name counts before a totem or a race: the dwarves of Mid-Nor are not those of Tir-Nâ-Bor.
    names = [(one, one) for one in peoples if one != "wolfen"]
    names += [(other, one) for one, others in peoples.items() for other in (one, *others)]
    return [(f"-{'-'.join(_words(other))}-", people) for other, people in names]


@lru_cache(maxsize=256)
def rank_named(name: str) -> Rank | None:
    """The rank in "Légende vivante", "Veteran" or "Champion Élite d'Alahan"."""
    words = slug(name[:_LONGEST]).split("-")
    runs = (" ".join(words[at : at + length]) for length in (2, 1) for at in range(len(words)))
    found = _find("ranks", name) or next(filter(None, (_find("ranks", run, loosely=False) for run in runs)), None)
    return Rank(found) if found else None


def path_named(name: str) -> str | None:
    """The id of a path of magic."""
    return _find("paths", name)


def cult_named(name: str) -> str:
    """The id of a cult or of a path of Alliance. A god's name is mostly the same in both languages."""
    bare = re.sub(f"^{_OF}", "", tidy(name), flags=re.IGNORECASE)
    return _find("alliances", bare) or _find("cults", bare) or slug(bare)


def english_extra(name: str, kind: Kind) -> str | None:
    """The book's name for one of its spells, miracles, virtues or artefacts. Names are too alike to forgive a slip."""
    return _find(kind.value, name, loosely=False)
