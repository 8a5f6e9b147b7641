"""Weapons, machines and special equipment, which the database has as free text."""

import re
from typing import Any

from aarklash.cards.french import characteristic_named, english_ability
from aarklash.cards.importers.confede.mentions import mentions
from aarklash.cards.importers.confede.notes import Notes, Row
from aarklash.cards.importers.haul import Knowledge
from aarklash.cards.profiles import Access, Calibre, Machine, Weapon, slug
from aarklash.kernel.language import tr

_ARTILLERY = r"artillerie (?P<calibre>l[ée]g[èe]re|lourde)(?: perforante| (?P<zone>[àa] effet de zone))?"
_WEAPON = re.compile(
    r"(?P<name>[^,.;:•]{1,80}): ?FOR ?=?(?P<str>\d+) ?,? ?(?P<ranges>\d+(?: ?[/-] ?(?:\d+|aucune)){2})"
    rf"(?: ?[,.;]? ?{_ARTILLERY})?",
    re.IGNORECASE,
)
_STRUCTURE = re.compile(r"\b(\d+) ?PS\b")
_WEIGHT = re.compile(r"poids ?[=:/]? ?(\d+)", re.IGNORECASE)
_ENGINES = {"chaudiere": "Boiler", "carburateur": "Carburettor", "carbrateur": "Carburettor"}
# Every immobile machine whose capacity gives a crew needs two, and fires at -1 with one.
_CREW, _UNDERMANNED = 2, 1


def read_equipment(row: Row, capacity: str, knowledge: Knowledge, notes: Notes) -> dict[str, Any]:
    """Fields of a profile. `capacity` is the text of his special capacity, where some machines have their weapon."""
    text = row.text("equipement")
    machine, printed = _machine(row, text, capacity, notes), list(_WEAPON.finditer(text))
    weapon = _printed_weapon(printed[0]) if printed else _guessed_weapon(row, capacity if machine else None, notes)
    items = mentions(_WEIGHT.sub("", _STRUCTURE.sub("", _WEAPON.sub("", text))))
    engine = next((_ENGINES[slug(item)] for item in items if slug(item) in _ENGINES), None)
    equipment = _in_english(items, engine or "Boiler", knowledge)
    doubled = re.search(r"jet de pression[^.]{0,120}2d6|2d6[^.]{0,120}jets? de pression", capacity, re.IGNORECASE)
    # The book gives Lor-Arkhon a second die, which his card does not.
    dice = " 2d6" if doubled or slug(row.name).startswith("lor-arkhon") else ""
    if weapon and ((engine and re.search("vapeur|naphte", weapon.name, re.IGNORECASE)) or (machine and doubled)):
        equipment.append(f"{engine or 'Boiler'} ({weapon.name}/shot{dice})")
    if printed[1:]:
        equipment += [other[0].strip() for other in printed[1:]]
        notes.guess(row, tr("only the first range weapon fires, and the others stay as text"))
    return {"weapon": weapon, "machine": machine, "equipment": tuple(equipment)}


def _in_english(items: list[str], engine: str, knowledge: Knowledge) -> list[str]:
    found, gear = [], ""
    for item in items:
        # In "Armure/INI, FOR", both belong to the armour.
        name, _, last = item.rpartition("/")
        raised = characteristic_named(last)
        gear = (name.strip() or gear) if raised else ""
        english = f"{engine} ({gear}/{raised})" if gear else english_ability(item)
        found.append(english if english and knowledge.enforces(english) else item)
    return found


def _machine(row: Row, text: str, capacity: str, notes: Notes) -> Machine | None:
    structure, weight = _STRUCTURE.search(text), _WEIGHT.search(text)
    if structure is None:
        return None
    # The book gives this one's crew, which its card does not.
    if slug(row.name) == "l-argument":
        return Machine(structure=int(structure[1]), weight=3, crew=1, substitute_aim=2, substitute_dis=2)
    immobile = not row.length("mouvement")
    if immobile:
        notes.guess(
            row,
            tr("an immobile machine needs a crew of {crew}, fires at -1 with one, and takes no substitute", crew=_CREW),
        )
    if weight is None:
        notes.guess(row, tr("a machine with no weight is given its structure points as one"))
    return Machine(
        structure=int(structure[1]),
        weight=int((weight or structure)[1]),
        crew=_CREW * immobile,
        undermanned=_UNDERMANNED if immobile else None,
        turret="n-importe-quelle-direction" in slug(capacity),
        access=Access.REAR if "acces-arriere" in slug(row.text("competence")) else Access.SIDES,
    )


def _calibre(artillery: re.Match[str] | None) -> Calibre | None:
    if artillery is None or not artillery["calibre"]:
        return None
    return Calibre.HEAVY if artillery["calibre"].lower() == "lourde" else Calibre.LIGHT


def _printed_weapon(found: re.Match[str]) -> Weapon:
    # A weapon with no long range reaches no further than its medium one.
    bands = [float(band) for band in re.findall(r"\d+", found["ranges"])]
    short, medium, long = (*bands, bands[-1], bands[-1])[:3]
    name = found["name"].strip() or "Arme de tir"
    return Weapon(name, int(found["str"]), (short, medium, long), _calibre(found), bool(found["zone"]))


def _guessed_weapon(row: Row, capacity: str | None, notes: Notes) -> Weapon | None:
    """From a machine's capacity, or from the columns that hold only the STR and the short range."""
    strength, short = row.number("tirforce"), row.length("tirportee")
    if capacity and (found := _WEAPON.search(capacity)):
        notes.guess(row, tr("a machine's weapon is the first that its capacity describes"))
        return _printed_weapon(found)
    if not strength and capacity and (spelt := re.search(r"FOR ?= ?(\d+)", capacity)):
        strength = int(spelt[1])
    if not (strength and short):
        if strength or short or (capacity is not None and not row.length("mouvement")):
            notes.guess(row, tr("the database gives no whole range weapon, so there is none until you edit the card"))
        return None
    notes.guess(row, tr("only a weapon's short range is given, so the others are twice and three times that"))
    calibre = None
    if capacity is not None:
        calibre = _calibre(re.search(_ARTILLERY, capacity, re.IGNORECASE))
        if calibre is None:
            notes.guess(row, tr("artillery of no given class perforates, and is heavy if its STR is over 10"))
            calibre = Calibre.HEAVY if strength > 10 else Calibre.LIGHT
    return Weapon("Arme de tir", strength, (short, 2 * short, 3 * short), calibre)
