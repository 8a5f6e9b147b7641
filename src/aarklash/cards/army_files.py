"""The army file, with its `[fighters.*]` and `[extras.*]` tables."""

import re
from collections import ChainMap
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any, cast

from msgspec import Struct, json
from msgspec.structs import replace

from aarklash.cards import DEFAULT_EDITION, french
from aarklash.cards.affiliations import Affiliation, affiliation_named
from aarklash.cards.armies import Army, Card, Points
from aarklash.cards.entries import Entries, Listed, Units, as_tables, card_of, listed, plans
from aarklash.cards.extras import LISTS, Copies, Extra, Kind, by_name
from aarklash.cards.naming import in_english
from aarklash.cards.numbering import Numbering
from aarklash.cards.profiles import SMALL_PEOPLES, Base, Name, Names, Profile, Size, slug
from aarklash.kernel.causes import cause_of
from aarklash.kernel.documents import VERSION, Document, Place
from aarklash.kernel.errors import BadInput
from aarklash.kernel.files import as_typed
from aarklash.kernel.hints import did_you_mean
from aarklash.kernel.language import tr


class _ArmyFile(Struct, kw_only=True, forbid_unknown_fields=True):
    name: Name | None = None
    edition: Name | None = None
    people: Name | None = None
    points: Points | None = None
    cards: Entries = ()
    units: Units = ()
    format: Name | None = None
    waived: Names = ()
    affiliation: Name | Affiliation | None = None
    fighters: dict[str, Any] = {}
    extras: dict[str, Any] = {}


def read_army(
    path: Path, library: Mapping[str, Profile], data: bytes | None = None, extras: Iterable[Extra] | Copies = ()
) -> Army:
    """The army in a file. Its own `[fighters.*]` and `[extras.*]` come before those of the library."""
    document = Document(path, data)
    file = document.convert(document.data, _ArmyFile)
    entries = _entries(document, file)
    known = ChainMap(own_fighters := read_fighters(document, file.people), cast(dict[str, Profile], library))
    own = read_extras(document)
    named = any(getattr(one.entry, field) for one in entries for field in LISTS.values())
    copies = ChainMap(by_name(own.values()), extras if isinstance(extras, dict) else by_name(extras if named else ()))

    def find(fighter: str, place: Place) -> Profile:
        if fighter not in known and (meant := namesakes(fighter, known, (file.edition or DEFAULT_EDITION).lower())):
            return meant[0]
        if fighter not in known:
            document.fail(
                place, tr('no fighter has the id "{fighter}"{hint}', fighter=fighter, hint=did_you_mean(fighter, known))
            )
        return known[fighter]

    cards = tuple(card_of(one, find, copies) for one in entries)
    try:
        affiliation = affiliation_named(file.affiliation) if isinstance(file.affiliation, str) else file.affiliation
    except BadInput as error:
        document.fail(("affiliation",), str(error))
    try:
        army = Army(
            name=file.name or as_typed(path.stem)[:200] or "Army",
            edition=(file.edition or DEFAULT_EDITION).lower(),
            people=slug(file.people or "") or cards[0].fighter.people,
            points=file.points,
            format=file.format,
            waived=file.waived,
            cards=cards,
            affiliation=affiliation,
            units=plans(file.units),
        )
    except ValueError as error:
        document.fail(entries[0].place[:1], str(error))
    if Path(__file__).with_name("starter") in document.path.parents:
        return army
    ids = {card: key for key, card in (*own_fighters.items(), *own.items())}
    english = tuple(_from_french(card, ids) for card in cards)
    # A file that is just as Aarklash wrote it reads back exactly.
    if english == cards or army_as_data(army, ids) == {"version": VERSION, **document.data}:
        return army
    return replace(army, cards=english)


def _entries(document: Document, file: _ArmyFile) -> list[Listed]:
    if file.cards and file.units:
        document.fail(("cards",), tr("an army lists [[cards]] or [[units]], never both; make each card a Unit"))
    if file.units and file.edition is None:
        document.fail(("units",), tr('an army of Units must name its edition, as in edition = "ragnarok"'))
    if not file.cards and not file.units:
        document.fail((), tr('the key "cards" is missing or empty: an army lists its [[cards]], or else its [[units]]'))
    return listed(file.cards, file.units)


def army_as_data(army: Army, ids: Mapping[Any, str] | None = None) -> dict[str, Any]:
    """An army file's content, with its own copy of every card. `ids` are the library's, which the copies then keep."""
    keys: dict[Profile, str] = {}
    extras: dict[Extra, str] = {}

    numberings: dict[type, Numbering] = {Profile: Numbering(), Extra: Numbering()}

    def key_of(card: Any, taken: dict[Any, str], otherwise: str) -> str:
        if card not in taken:
            taken[card] = numberings[type(card)].free((ids or {}).get(card) or slug(card.name)[:150] or otherwise)
        return taken[card]

    def fighter(profile: Profile) -> str:
        return key_of(profile, keys, "fighter")

    for one in (one for card in army.cards for one in card.copies):
        key_of(one, extras, one.kind.value)
    head = {field: getattr(army, field) for field in ("name", "edition", "people", "points", "format")}
    data = {"version": VERSION, **head, "waived": list(army.waived), **as_tables(army, fighter)}
    data["affiliation"] = as_table(army.affiliation)
    data["fighters"] = {key: profile_as_data(profile) for profile, key in keys.items()}
    data["extras"] = {key: as_table(one) for one, key in extras.items()}
    return {key: value for key, value in data.items() if value not in (None, [], {})}


def as_table(record: Struct | None) -> Any:
    """As a file holds it, with lists where it has tuples."""
    return json.decode(json.encode(record))


def profile_as_data(profile: Profile) -> dict[str, Any]:
    """A `[fighters.*]` table. The size and the base are always written, since their defaults depend on the rest."""
    data: dict[str, Any] = as_table(profile)
    return data | {"rank": profile.rank.value, "size": profile.size.value, "base": profile.base.value}


def as_toml(data: Mapping[str, Any]) -> str:
    import tomlkit  # slow to import, and only for writing

    text = tomlkit.dumps(_without_nulls(data))
    # Reading takes a bare no-break space for a space, and knows no \e.
    return re.sub(r"\\.|\xa0", lambda found: {"\xa0": "\\u00a0", "\\e": "\\u001b"}.get(found[0], found[0]), text)


def as_file(data: Mapping[str, Any], path: Path) -> bytes:
    try:
        return as_toml(data).encode()
    except (TypeError, ValueError, RecursionError) as error:
        raise BadInput(tr("{path}: not an army's content: {error}", path=path, error=cause_of(error))) from None


def _without_nulls(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _without_nulls(inner) for key, inner in value.items() if inner is not None}
    return [_without_nulls(inner) for inner in value] if isinstance(value, list | tuple) else value


def read_extras(document: Document) -> dict[str, Extra]:
    tables = document.convert(document.data.get("extras", {}), dict[str, dict[str, Any]], ("extras",))
    return {
        key: document.convert({"name": key, **_as_ids(table, "kind")}, Extra, ("extras", key))
        for key, table in tables.items()
    }


def _as_ids(table: dict[str, Any], *keys: str) -> dict[str, Any]:
    """People write "Very Large" for very-large."""
    return table | {key: slug(table[key]) for key in keys if isinstance(table.get(key), str)}


def namesakes(name: str, known: Mapping[str, Profile], edition: str) -> list[Profile]:
    """The edition's fighters whose name this is in translation."""
    meant = set(in_english(name))
    return [one for one in known.values() if one.name in meant and (one.edition or DEFAULT_EDITION) == edition]


def _from_french(card: Card, written: Collection[object]) -> Card:
    """The book's abilities, spells and the like may be named as on French cards."""
    copied = {slug(one.name) for one in card.copies}

    def extra(name: str, kind: Kind) -> str:
        english = None if slug(name) in copied else french.english_extra(name, kind)
        return english if english and slug(english) != slug(name).removeprefix("the-") else name

    def fighter(one: Profile) -> Profile:
        return replace(one, abilities=tuple(map(french.exactly, one.abilities))) if one in written else one

    lists = {field: tuple(extra(name, kind) for name in getattr(card, field)) for kind, field in LISTS.items()}
    staff, crew = tuple(map(fighter, card.staff)), tuple(map(fighter, card.crew))
    return replace(card, fighter=fighter(card.fighter), staff=staff, crew=crew, **lists)


def read_fighters(document: Document, people: str | None) -> dict[str, Profile]:
    profiles = {}
    for key, table in document.convert(document.data.get("fighters", {}), dict[str, Any], ("fighters",)).items():
        place = ("fighters", key)
        fields = {"name": key, **({"people": people} if people else {}), **document.convert(table, dict, place)}
        profiles[key] = read_fighter(document, place, fields)
    return profiles


def read_fighter(document: Document, place: Place, fields: dict[str, Any]) -> Profile:
    fields = _as_ids(fields, "people", "edition", "rank", "role", "size", "base")
    for inner, word in (("machine", "access"), ("weapon", "artillery")):
        if isinstance(fields.get(inner), dict):
            fields[inner] = _as_ids(fields[inner], word)
    written = document.convert(fields, Profile, place)
    return document.convert({**stature(written, fields), **fields}, Profile, place)


def stature(profile: Profile, written: Mapping[str, Any]) -> dict[str, str]:
    """The size and base that a card has when it does not say (chapter 2)."""
    size, base = profile.size, profile.base
    if "size" not in written:
        if profile.prints("enormous", "colossal", "gigantic"):
            size = Size.VERY_LARGE
        elif base is not Base.INFANTRY or (profile.people == "wolfen" and "base" not in written):
            size = Size.LARGE
        elif profile.people in SMALL_PEOPLES:
            size = Size.SMALL
    if "base" not in written:
        base = {Size.LARGE: Base.CREATURE, Size.VERY_LARGE: Base.LARGE_CREATURE}.get(size, base)
    return {"size": size.value, "base": base.value}
