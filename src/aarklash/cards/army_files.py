"""Reading the army file and its `[fighters.*]` tables."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct

from aarklash.cards.armies import MOST_FIGHTERS, Army, Card, Count, Points
from aarklash.cards.documents import Document, Place, did_you_mean
from aarklash.cards.profiles import Base, Name, Names, Profile, Size, slug

_SMALL_PEOPLES = ("no-dan-kar", "tir-na-bor", "mid-nor")


class _CardEntry(Struct, forbid_unknown_fields=True):
    fighter: Name
    count: Count = 1
    staff: Annotated[tuple[Name, ...], Meta(max_length=10)] = ()
    spells: Names = ()
    miracles: Names = ()
    virtues: Names = ()
    artefacts: Names = ()
    capacities: Names = ()
    crew: Annotated[tuple[Name, ...], Meta(max_length=10)] = ()


class _ArmyFile(Struct, kw_only=True, forbid_unknown_fields=True):
    name: Name | None = None
    edition: Name = "c3"
    people: Name | None = None
    points: Points | None = None
    cards: Annotated[list[_CardEntry], Meta(min_length=1, max_length=MOST_FIGHTERS)]
    fighters: dict[str, Any] = {}


def read_army(path: Path, library: Mapping[str, Profile], data: bytes | None = None) -> Army:
    """The army in a file. Its own `[fighters.*]` come before those of the library."""
    document = Document(path, data)
    file = document.convert(document.data, _ArmyFile)
    known = {**library, **read_fighters(document, file.people)}

    def find(fighter: str, place: Place) -> Profile:
        if fighter not in known:
            document.fail(place, f'no fighter has the id "{fighter}"{did_you_mean(fighter, known)}')
        return known[fighter]

    cards = tuple(
        Card(
            find(entry.fighter, ("cards", number, "fighter")),
            entry.count,
            tuple(find(member, ("cards", number, "staff")) for member in entry.staff),
            entry.spells,
            entry.miracles,
            entry.virtues,
            entry.artefacts,
            entry.capacities,
            tuple(find(member, ("cards", number, "crew")) for member in entry.crew),
        )
        for number, entry in enumerate(file.cards)
    )
    people = slug(file.people or "") or cards[0].fighter.people
    try:
        return Army(
            name=file.name or path.stem, edition=file.edition.lower(), people=people, points=file.points, cards=cards
        )
    except ValueError as error:
        document.fail(("cards",), str(error))


def read_fighters(document: Document, people: str | None) -> dict[str, Profile]:
    profiles = {}
    for key, table in document.data.get("fighters", {}).items():
        place = ("fighters", key)
        fields = {"name": key, **({"people": people} if people else {}), **document.convert(table, dict, place)}
        for word in ("people", "rank", "role", "size", "base"):
            if isinstance(fields.get(word), str):
                fields[word] = slug(fields[word])
        written = document.convert(fields, Profile, place)
        profiles[key] = document.convert({**_stature(written, fields), **fields}, Profile, place)
    return profiles


def _stature(profile: Profile, written: Mapping[str, Any]) -> dict[str, str]:
    """The size and base that a card has when it does not say (chapter 2)."""
    size, base = profile.size, profile.base
    if "size" not in written:
        if profile.prints("enormous", "colossal", "gigantic"):
            size = Size.VERY_LARGE
        elif base is not Base.INFANTRY or (profile.people == "wolfen" and "base" not in written):
            size = Size.LARGE
        elif profile.people in _SMALL_PEOPLES:
            size = Size.SMALL
    if "base" not in written:
        base = {Size.LARGE: Base.CREATURE, Size.VERY_LARGE: Base.LARGE_CREATURE}.get(size, base)
    return {"size": size.value, "base": base.value}
