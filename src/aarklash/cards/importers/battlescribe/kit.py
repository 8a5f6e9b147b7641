"""Options whose names say what they do: "Bow: STR 3, 20/40/60", "Sword: +1 INI", 'Get "Feint"'."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from aarklash.cards.importers.battlescribe.abilities import english
from aarklash.cards.importers.battlescribe.words import FIELDS, key

_LENGTH = r"(\d+(?:[.,]5\b)?)"
_RANGES = r" ?[/-] ?".join([_LENGTH] * 3)
_WEAPON = re.compile(rf"(?i)(.*?)[\s:,(/]*\b(?:STR|FOR)[ :.]*(\d+)(?: ?\+ ?(\d?)d6)?\D+{_RANGES}(.*)")
_CHARGE = re.compile(r"(?i)(.*?)[\s:,(]*(?:charging STR[ /]*(\d+)|STR (\d+) (?:in|when|on) charg\w+)\)?")
_STEAM = re.compile(r"(?i)steam ?\((.*)\)")
_BONUS = re.compile(r"(?i)([-+]) ?(\d+(?:[.,]\d)?) ?(MOV|INI|ATT|ATK|STR|FOR|DEF|RES|AIM|COU|FEAR?|DIS|POW)\b")
_GAIN = re.compile(r"(?i)(?:get|gain)s? [\"“”' ]*(.*?)[\"“”' ]*")


class Kit(NamedTuple):
    # What tells this variant of a fighter from the others. Empty if it is not a choice.
    label: str = ""
    equipment: tuple[str, ...] = ()
    abilities: tuple[str, ...] = ()
    bonuses: tuple[tuple[str, float], ...] = ()
    weapon: dict[str, Any] | None = None


def kit_named(name: str, enforces: Callable[[str], bool]) -> Kit | None:
    if found := _WEAPON.fullmatch(name):
        title, ranges = found[1] or "Ranged weapon", [float(one.replace(",", ".")) for one in found.group(4, 5, 6)]
        weapon = {"name": title, "str": int(found[2]), "ranges": ranges}
        steam = () if found[3] is None else (f"{title}/shot {found[3] or 1}d6",)
        # Whatever follows the ranges stays on the card.
        return Kit(equipment=steam + (name,) * bool(key(found[7]).removeprefix("cm")), weapon=weapon)
    if found := _CHARGE.fullmatch(name):
        return Kit(equipment=(found[1],) * bool(found[1]), abilities=(f"Charging strength/{found[2] or found[3]}",))
    if found := _STEAM.fullmatch(name):
        return Kit(equipment=tuple(f"Steam/{one.upper()}" for one in re.findall(r"\w+", found[1])))
    if (first := _BONUS.search(name)) and not key(_BONUS.sub("", name[first.start() :]).replace("and", "")):
        title = name[: first.start()].strip(" :(")
        bonuses = [(FIELDS[key(one)], float(sign + x.replace(",", "."))) for sign, x, one in _BONUS.findall(name)]
        return Kit(title or name, (title,) * bool(title), bonuses=tuple(bonuses))
    if (found := _GAIN.fullmatch(name)) and (ability := english(found[1], enforces, lambda _: None)):
        return Kit(ability, abilities=(ability,))
    if re.match(r"(?i)sacred |sword.?axe", name) and enforces(name):
        return Kit(equipment=(name,))
    return None
