"""The line of abilities, which also spells out magic, faith, size and what a machine is."""

import re
from collections.abc import Callable
from typing import Any

from aarklash.cards import french
from aarklash.cards.importers.battlescribe.words import ABILITIES, ELEMENTS, PATHS, key, nearest
from aarklash.cards.profiles import slug
from aarklash.kernel.language import tr

_MAGICIAN = re.compile(r"(?i)\b(initiate|adept|master|virtuoso)\b")
_FAITHFUL = re.compile(r"(?i)(\w+) (?:of |de |du |d')([^/]+?) ?/ ?(\d+(?:[.,]\d+)?) ?(?:cm)?")
_FAITH = {one: one for one in ("faithful", "devout", "zealot", "dean", "avatar")} | {"fidele": "faithful"}
_SIZE = re.compile(r"(?:size-)?(small|medium|large|very-large)(?:-size)?")
_MACHINE = re.compile(r"(weight|structure)(?:-points)?-(\d+)")


def mentions(line: str) -> list[str]:
    """Commas and semicolons both separate, but not in "12,5" or between brackets."""
    line = re.sub(r"\([^()]{0,100}\)", lambda found: found[0].replace(",", "\0"), line)
    parts = re.split(r"[;\n]|(?<!\d),|,(?!\d)|(?<=[a-z\d]{2})\.\s", line)
    return [text[:200] for part in parts if (text := " ".join(part.replace("\0", ",").split()).strip(" .-?"))]


def english(printed: str, enforces: Callable[[str], bool], guess: Callable[[str], None]) -> str | None:
    """The third edition's ability, where it has this one."""
    name, slash, value = (part.strip() for part in printed.partition("/"))
    if not slash and (spaced := re.fullmatch(r"(.+) ([-+]?\d+(?:[.,]\d+)?)", printed)):
        name, value = spaced.groups()
    if key(name) not in ABILITIES and enforces(printed):
        return printed
    known = nearest(name, ABILITIES)
    if known == "Immunity":
        value = re.sub(r"(?i)\b(terrain|ground)s?$", "ground", value)
    written = f"{known}{' ' if known == 'Spirit of' else '/'}{value}" if value else known
    if known and written and enforces(written):
        if key(name) not in ABILITIES:
            guess(tr('"{printed}" is read as {written}', printed=printed, written=written))
        return written
    return None


def from_french(printed: str, enforces: Callable[[str], bool]) -> tuple[str, ...]:
    found = french.english_abilities(printed)
    return found if all(map(enforces, found)) else ()


def absorb(printed: str, card: dict[str, Any], guess: Callable[[str], None]) -> bool:
    """Put a mention that is not an ability into its own fields of the card. False if it is an ability."""
    plain = slug(printed)
    if size := _SIZE.fullmatch(plain):
        card["size"] = size[1]
    elif figure := _MACHINE.fullmatch(plain):
        card.setdefault("machine", {})[figure[1]] = int(figure[2])
    elif "artillery" in plain and (calibre := re.search("light|heavy", plain)):
        card["artillery"] = {"artillery": calibre[0], "zone": bool(re.search("zone|area", plain))}
    elif (faith := _FAITHFUL.fullmatch(printed)) and (rank := nearest(faith[1], _FAITH, 80)):
        card.update(cult=slug(faith[2]), aura=float(faith[3].replace(",", ".")))
        if rank != "faithful":
            card["rank"] = rank
    elif not _absorb_magic(printed, card, guess):
        # A magician's further paths are separated just as his abilities are.
        if "paths" not in card or key(printed) in ABILITIES or not _known_path(printed):
            return False
        card["paths"].append(_path(printed, guess))
    return True


def _absorb_magic(printed: str, card: dict[str, Any], guess: Callable[[str], None]) -> bool:
    title, _, paths = printed.partition("/")
    rank = _MAGICIAN.search(title)
    elements = {word: one for word in slug(title).split("-") if rank and (one := nearest(word, ELEMENTS, 80))}
    if not rank or not elements:
        return _absorb_french_magic(title, paths, card)
    for word, element in elements.items():
        if word not in ELEMENTS:
            guess(tr('the element "{word}" is read as {element}', word=word, element=element))
    card.update(rank=rank[1].lower(), elements=list(elements.values()))
    card["paths"] = [_path(path, guess) for path in re.split(r"/| and | & ", paths) if slug(path)]
    return True


def _absorb_french_magic(title: str, paths: str, card: dict[str, Any]) -> bool:
    if not re.match(r"(initie|adepte|maitre|virtuose)e?-", slug(title)) or not (elements := french.elements_in(title)):
        return False
    card.update(rank=french.rank_named(title.split()[0]) or "initiate", elements=elements)
    card["paths"] = [french.path_named(path) or slug(path) for path in paths.split(" et ") if slug(path)]
    return True


def _known_path(printed: str) -> str | None:
    return nearest(printed, PATHS) or french.path_named(printed)


def _path(printed: str, guess: Callable[[str], None]) -> str:
    path = _known_path(printed)
    if path and key(printed) not in PATHS:
        guess(tr('the path "{printed}" is read as {path}', printed=printed.strip(), path=path))
    return path or slug(printed)
