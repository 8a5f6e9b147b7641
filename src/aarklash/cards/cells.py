"""A card as short texts under field names, which is what a spreadsheet's row and a stat line both hold."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

import msgspec

from aarklash.cards.army_files import as_table, profile_as_data, stature
from aarklash.cards.extras import Extra
from aarklash.cards.profiles import Profile, slug
from aarklash.kernel.causes import located
from aarklash.kernel.language import tr

T = TypeVar("T")
# An escaped quote opens nothing, or a search would go over an unclosed text once for each.
QUOTED = r'(?<!\\)"(?:[^"\\]|\\.)*+"'
STATS = ("mov", "ini", "att", "str", "def", "res", "aim", "cou", "fear", "dis", "pow")
# Each field's other English names, then after the bar its French ones.
_NAMES = {
    "name": "fighter, model, miniature, unit, profile, card, fighter name, card name "
    "| nom, combattant, figurine, profil, carte",
    "id": "key |",
    "type": "kind |",
    "count": "qty, quantity, number, models, amount | nombre, nb, quantite, qte, effectif",
    "people": "faction, army, race | peuple, armee",
    "rank": "| rang",
    "character": "is character, champion | personnage, perso",
    "role": "|",
    "cost": "ap, points, pts, value, price, ap cost | cout, pa, valeur, prix, valeur strategique",
    "other_cost": "| autre cout",
    "size": "| taille",
    "base": "| socle",
    "mov": "move, movement, mvt | mou, mouvement",
    "mov_flying": "flying, flight, fly | vol, mou vol",
    "ini": "initiative, init |",
    "att": "attack | attaque",
    "str": "strength | for, force",
    "def": "defence, defense |",
    "res": "resilience | resistance",
    "aim": "| tir",
    "cou": "courage |",
    "fear": "| peur, peu",
    "dis": "discipline |",
    "pow": "power | pou, pouvoir",
    "att/str": "| att for",
    "def/res": "|",
    "cou/fear": "| cou peur, courage peur",
    "aspects": "|",
    "creation": "|",
    "alteration": "|",
    "destruction": "|",
    "cult": "| culte",
    "aura": "aura of faith | aura de foi",
    "elements": "|",
    "paths": "| voies",
    "abilities": "ability, skills, special rules | competences",
    "equipment": "gear | equipement",
    "weapon": "weapon name, range weapon, ranged weapon | arme, arme de tir",
    "weapon_str": "weapon strength | for arme, force arme, for de l arme, force de l arme",
    "ranges": "weapon ranges | portees",
    "artillery": "| artillerie",
    "zone": "|",
    "machine": "|",
    "picture": "|",
    "per_card": "fighters per card |",
    "spells": "| sorts, sortileges",
    "miracles": "|",
    "virtues": "| vertus",
    "artefacts": "artifacts |",
    "capacities": "| capacites",
    "staff": "war staff | etat major",
    "crew": "| servants",
    "leaders": "|",
    "posts": "|",
    "given": "|",
    "front": "|",
    "formation": "|",
    "plays_as": "|",
    "text": "| texte",
    "peoples": "|",
    "bearers": "| porteurs",
    "intensity": "| intensite",
    "edition": "|",
    "limit": "points limit | limite",
    "format": "|",
    "waived": "|",
    "affiliation": "|",
    "total": "total cost | cout total",
    "aarklash": "|",
    "more": "|",
}
FIELDS = tuple(_NAMES)
# What "posts" may list, by the field of a card that each sets.
POSTS = {"chief": "Commander-in-Chief", "army_standard": "Army standard"}
_WORDS = {
    "size": {"petit": "small", "petite": "small", "moyen": "medium", "moyenne": "medium", "normal": "medium"}
    | {"normale": "medium", "grand": "large", "grande": "large", "tres-grand": "very-large"}
    | {"tres-grande": "very-large"},
    "base": {"infanterie": "infantry", "cavalerie": "cavalry", "grande-creature": "large-creature"},
    "role": {"musicien": "musician", "porte-etendard": "standard-bearer", "etendard": "standard-bearer"},
    "artillery": {"legere": "light", "lourde": "heavy"},
}
_YES = ("yes", "y", "true", "1", "x", "oui", "o", "vrai", "character", "personnage")
_NO = ("no", "n", "false", "0", "non", "faux")
_BLANKS = ("", "-", "--", "\u2013", "\u2014", "n/a", "na", "none", "null", "nan", "aucun", "aucune")
_FIGURES = ("cost", "other_cost", "per_card", *STATS[1:], "intensity")
_LISTS = ("elements", "paths", "abilities", "equipment", "peoples", "bearers")
_TEXTS = ("name", "people", "cult", "picture", "plays_as", "text")


class Unreadable(ValueError):
    """The cause alone. Whoever catches it knows the place."""


@cache
def _labels() -> dict[str, tuple[str, bool]]:
    found: dict[str, tuple[str, bool]] = {}
    for field, names in _NAMES.items():
        english, french = names.split("|")
        for is_french, words in ((True, french), (False, f"{english},{field}")):
            found |= {_key(word): (field, is_french) for word in words.split(",") if word.strip()}
    return found | {"peoples": ("peoples", False)}


def _key(label: str) -> str:
    key = slug(label).replace("-", "")
    return key if key in ("res", "dis", "pts", "peoples") else key.removesuffix("s")


def field_named(label: str) -> tuple[str, bool] | None:
    """The field that a heading such as "Coût (PA)" names, and whether it does so in French."""
    return _labels().get(_key(re.sub(r"[(\[\uff08].*", "", label))) if len(label) < 60 else None


def tidy(text: str) -> str:
    """On one line, without the invisible characters that come with copying."""
    return " ".join(unicodedata.normalize("NFC", re.sub("[\u200b\ufeff\xad]", "", text)).split())


def blank(text: str) -> bool:
    return text.casefold() in _BLANKS


def as_json(value: Any) -> str:
    """JSON on one line, in which neither a forum nor a spreadsheet finds anything to act on."""

    def escaped(found: re.Match[str]) -> str:
        text = re.sub(r"[\[<*]|_(?=_)|;(?= *[=+@-])|(?<= ) ", lambda one: f"\\u{ord(one[0]):04x}", found[0])
        stable = tidy(text) == text
        return "".join(
            one if one.isascii() or (stable and one.isprintable()) else json.dumps(one)[1:-1] for one in text
        )

    return re.sub(QUOTED, escaped, json.dumps(value, ensure_ascii=False)).replace("\x7f", "\\u007f")


def quoted(text: str, plain: str = r"[^\W_](?:[^\W_]|[ '\u2019/+-]|\([\w ]*\))*") -> str:
    """As it is, or in quotes if it would not otherwise read back the same."""
    safe = re.fullmatch(plain, text) and text.isprintable() and tidy(text) == text and not blank(text)
    return text if safe else as_json(text)


def unquoted(text: str) -> str:
    try:
        return str(json.loads(text)).encode().decode() if re.fullmatch(QUOTED, text) else text
    except ValueError:
        return text


def masked(text: str, also: str = "") -> str:
    """The same length, with nothing to be found inside quotes, or inside what `also` matches."""
    return re.sub(QUOTED + (also and f"|{also}"), lambda found: "\0" * len(found[0]), text)


def split(text: str, at: str, also: str = "") -> list[str]:
    cuts = [0, *(end for found in re.finditer(at, masked(text, also)) for end in found.span()), len(text)]
    return [part for start, end in zip(cuts[::2], cuts[1::2], strict=True) if (part := text[start:end].strip())]


def items(text: str) -> list[str]:
    """The entries of a list. A comma between digits is a decimal one."""
    parts = split(text, r"[;|\n\u2022]|(?<!\d),|,(?!\d)|(?<!\.)\.++(?: |$)", r"\([^()]*\)")
    return [unquoted(tidy(part)) for part in parts if not blank(part)]


def listed(names: Iterable[str]) -> str:
    return ", ".join(map(quoted, names))


def number(field: str, text: str, *, whole: bool = True) -> Any:
    unit = r"(?:cm|a\.?p\.?|p\.?a\.?|pts?\.?|points?)?"
    figure = r"(?:\d{1,9}(?:[.,]\d+)?|[.,]\d+)(?:e[-+]\d\d?)?"
    found = re.fullmatch(rf"(?i)['+]?({figure}) ?{unit}", unicodedata.normalize("NFKC", text))
    if not found:
        raise Unreadable(
            tr('{field} is "{text}", which is not a number of 0 or more', field=label_of(field), text=text[:60])
        )
    value = float(found[1].replace(",", "."))
    if whole and re.fullmatch(r"[1-9]\d?[.,]\d{3}", found[1]):
        raise Unreadable(
            tr(
                '{field} is "{text}", which could be read two ways; write digits alone',
                field=label_of(field),
                text=text,
            )
        )
    if whole and not value.is_integer():
        raise Unreadable(tr('{field} is "{text}", which is not a whole number', field=label_of(field), text=text[:60]))
    return int(value) if whole else value


def label_of(field: str) -> str:
    return field.upper() if field in STATS else field.replace("_", " ").capitalize().replace(" str", " STR")


def _three(field: str, text: str, *, whole: bool) -> list[Any]:
    for figure in (r"\d+(?:[.,]\d+)?", r"\d+(?:\.\d+)?"):
        if len(found := re.findall(figure, text)) == 3:
            return [number(field, one, whole=whole) for one in found]
    hint = tr("; if the spreadsheet made a date of it, type it with commas") if ":" in text else ""
    raise Unreadable(
        tr('{field} is "{text}", which is not three numbers{hint}', field=label_of(field), text=text[:60], hint=hint)
    )


def _yes(field: str, text: str) -> bool:
    if text.casefold() not in (*_YES, *_NO):
        raise Unreadable(tr('{field} is "{text}", which is neither yes nor no', field=label_of(field), text=text[:60]))
    return text.casefold() in _YES


def _apart(cells: Mapping[str, str]) -> dict[str, str]:
    """With a field each for the figures that cards print together."""
    pairs = {"att": "att/str", "def": "def/res"}
    found = {
        pairs[field] if field in pairs and re.fullmatch(r"\d+ ?[/-] ?\d+", text) else field: text
        for field, text in cells.items()
    }
    if morale := found.pop("cou/fear", "") or found.pop("cou", ""):
        fear = re.fullmatch(r"(?i)(?:-|[fp] ?|fear |peur )(\d+)|(\d+) ?[fp]", morale)
        found |= {"fear": fear[1] or fear[2]} if fear else {"cou": morale.strip("cC ") or morale}
    for both, first, second in (("att/str", "att", "str"), ("def/res", "def", "res"), ("mov", "mov", "mov_flying")):
        if len(parts := re.split(r" ?/ ?|(?<=\d) ?- ?(?=\d)" if "/" in both else " ?/ ?", found.get(both, ""))) == 2:
            del found[both]
            found |= {field: part for field, part in zip((first, second), parts, strict=True) if not blank(part)}
        elif "/" in both and both in found:
            raise Unreadable(
                tr(
                    '{both} is "{found}", which is not two numbers, as in 3/4',
                    both=both.upper(),
                    found=found[both][:60],
                )
            )
    aspects = [found.pop(field, "0") for field in ("creation", "alteration", "destruction")]
    return found | ({"aspects": "/".join(aspects)} if set(aspects) != {"0"} else {})


def values(cells: Mapping[str, str]) -> dict[str, Any]:
    """The keys of a `[fighters.*]` or `[extras.*]` table. Fields that no card has are left to the caller."""
    cells = _apart(cells)
    data: dict[str, Any] = {}
    for field, text in cells.items():
        if field in (*_FIGURES, "mov", "mov_flying", "aura"):
            data[field] = number(field, text, whole=field in _FIGURES)
        elif field in _LISTS:
            data[field] = items(text)
        elif field in _TEXTS:
            data[field] = unquoted(text)
        elif field in ("rank", "role", "size", "base", "edition"):
            data[field] = _WORDS.get(field, {}).get(slug(text), slug(text) or text)
        elif field == "character":
            data[field] = _yes(field, text)
        elif field == "aspects":
            data[field] = _three(field, text, whole=True)
        elif field == "machine":
            parts = [part.partition(" ") for part in items(text) if part != "yes"]
            data[field] = {key: value or True for key, _, value in parts}
    if "ranges" in cells or "weapon_str" in cells:
        data["weapon"] = _weapon(cells)
    elif "weapon" in cells:
        data["equipment"] = [*data.get("equipment", ()), *items(cells["weapon"])]
    with suppress(ValueError, RecursionError):
        more = msgspec.json.decode(cells.get("more", "{}"), type=dict[str, Any])
        if more.keys().isdisjoint(FIELDS):
            return data | more
    raise Unreadable(tr("More is not the JSON that an export writes"))


def _weapon(cells: Mapping[str, str]) -> dict[str, Any]:
    if "ranges" not in cells or "weapon_str" not in cells:
        raise Unreadable(tr("a weapon needs both its STR and its three ranges"))
    calibre = slug(cells.get("artillery", ""))
    return {
        "name": unquoted(cells.get("weapon", "Weapon")),
        "str": number("weapon_str", cells["weapon_str"]),
        "ranges": _three("ranges", cells["ranges"], whole=False),
        "artillery": _WORDS["artillery"].get(calibre, calibre) or None,
        "zone": _yes("zone", cells.get("zone", "no")),
    }


def checked(data: Mapping[str, Any], shape: type[T]) -> T:
    try:
        return msgspec.convert(data, shape, strict=False)
    except msgspec.ValidationError as error:
        key, cause = located(error)
        raise Unreadable(tr("{place}: {cause}", place=label_of(key), cause=cause) if key else cause) from None


def profile_from(data: Mapping[str, Any]) -> Profile:
    return checked({**stature(checked(data, Profile), data), **data}, Profile)


def cells_of(card: Profile | Extra, text: Callable[[str], str] = quoted) -> dict[str, str]:
    """`text` writes a name or a text. What has no field of its own goes under "more"."""
    data = profile_as_data(card) if isinstance(card, Profile) else as_table(card)
    if isinstance(card, Profile):
        data = dict.fromkeys(("mov", "ini", "att", "str", "def", "res", "dis"), 0) | data
    weapon = data.pop("weapon", {})
    data |= {{"name": "weapon", "str": "weapon_str"}.get(key, key): value for key, value in weapon.items()}
    data |= {"type": data.pop("kind")} if "kind" in data else {}

    def written(field: str, value: Any) -> str:
        if isinstance(value, dict):
            return ", ".join(key if one is True else f"{key} {one}" for key, one in value.items()) or "yes"
        if isinstance(value, list):
            return listed(value) if field in _LISTS else ", ".join(written(field, one) for one in value)
        if isinstance(value, str):
            return text(value)
        return "yes" if value is True else repr(value).removesuffix(".0")

    more = {field: value for field, value in data.items() if field not in FIELDS}
    found = {field: written(field, data[field]) for field in FIELDS if field in data}
    return found | ({"more": as_json(more)} if more else {})
