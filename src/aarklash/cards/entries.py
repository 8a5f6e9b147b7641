"""The `[[cards]]` and `[[units]]` of an army file, which name their fighters by id."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import StrEnum
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct

from aarklash.cards.armies import MOST_FIGHTERS, MOST_UNITS, Army, Card, Count, Datum, UnitPlan
from aarklash.cards.extras import LISTS, Extra, Kind, copies_named
from aarklash.cards.profiles import Name, Names, Profile, slug
from aarklash.kernel.documents import Place
from aarklash.kernel.language import tr

MOST_COMPANY = 10
Company = Annotated[tuple[Name, ...], Meta(max_length=MOST_COMPANY)]


class Formation(StrEnum):
    CLOSE = "close"
    SCATTERED = "scattered"


class Entry(Struct, forbid_unknown_fields=True):
    fighter: Name
    count: Count = 1
    staff: Company = ()
    crew: Company = ()
    spells: Names = ()
    miracles: Names = ()
    virtues: Names = ()
    artefacts: Names = ()
    capacities: Names = ()
    figures: Annotated[dict[Name, Datum], Meta(max_length=100)] = {}
    summons: Annotated[dict[Name, Name], Meta(max_length=20)] = {}


class Member(Entry):
    """A card in a Unit. `leader` is true for one Leader, or else their number."""

    leader: bool | Annotated[int, Meta(ge=0, le=MOST_FIGHTERS)] = False
    chief: bool = False
    army_standard: bool = False

    def __post_init__(self) -> None:
        if self.leader > self.count:
            raise ValueError(
                tr(
                    "it has {leaders} {leaders:Leader|Leaders}, and a count of only {count}",
                    leaders=self.leader,
                    count=self.count,
                )
            )


class UnitEntry(Member):
    name: Name | None = None
    front: Count | None = None
    formation: Formation = Formation.CLOSE
    independents: Annotated[tuple[Member, ...], Meta(max_length=50)] = ()


Entries = Annotated[tuple[Entry, ...], Meta(max_length=MOST_FIGHTERS)]
Units = Annotated[tuple[UnitEntry, ...], Meta(max_length=MOST_UNITS)]


class Listed(NamedTuple):
    place: Place
    entry: Entry
    unit: int | None = None


def listed(cards: Sequence[Entry], units: Sequence[UnitEntry]) -> list[Listed]:
    """In the order of the army's cards."""
    found = [Listed(("cards", number), entry) for number, entry in enumerate(cards)]
    for number, unit in enumerate(units):
        found.append(Listed(("units", number), unit, number))
        found += [Listed(("units", number, "independents", n), one, number) for n, one in enumerate(unit.independents)]
    return found


def plans(units: Sequence[UnitEntry]) -> tuple[UnitPlan, ...]:
    return tuple(UnitPlan(one.name, one.front, one.formation is Formation.SCATTERED) for one in units)


def card_of(one: Listed, find: Callable[[str, Place], Profile], copies: Mapping[tuple[Kind, str], Extra]) -> Card:
    """`copies` are the spells and the like that the army knows, by their kind and the slug of their name."""
    place, entry, unit = one
    fields = {field: getattr(entry, field) for field in LISTS.values()}
    fighter = find(entry.fighter, (*place, "fighter"))
    for field in ("staff", "crew"):
        fields[field] = tuple(find(key, (*place, field)) for key in getattr(entry, field))
    fields["figures"] = tuple((slug(key) or key, figure) for key, figure in entry.figures.items())
    fields["summons"] = tuple(
        (slug(key) or key, find(one, (*place, "summons", key))) for key, one in entry.summons.items()
    )
    if isinstance(entry, Member):
        fields |= {"leaders": int(entry.leader), "chief": entry.chief, "army_standard": entry.army_standard}
    return Card(fighter, entry.count, copies=copies_named(fields, copies), unit=unit, **fields)


def as_tables(army: Army, id_of: Callable[[Profile], str]) -> dict[str, list[dict[str, Any]]]:
    """An army's `cards`, or else its `units`."""

    def entry(card: Card) -> dict[str, Any]:
        fields: dict[str, Any] = {"fighter": id_of(card.fighter), "count": card.count}
        fields |= {"staff": list(map(id_of, card.staff)), "crew": list(map(id_of, card.crew))}
        fields |= {field: list(getattr(card, field)) for field in LISTS.values()}
        fields["figures"] = {key: int(one) if one == int(one) else one for key, one in card.figures}
        fields["summons"] = {key: id_of(one) for key, one in card.summons}
        if army.units:
            fields |= {"leader": card.leaders == 1 or card.leaders}
            fields |= {"chief": card.chief, "army_standard": card.army_standard}
        return _filled(fields)

    def unit(plan: UnitPlan, cards: Sequence[int]) -> dict[str, Any]:
        first, *others = (entry(army.cards[number]) for number in cards)
        shape = {"front": plan.front, "formation": plan.scattered and Formation.SCATTERED.value}
        return _filled({"name": plan.name, **first, **shape, "independents": others})

    if army.units:
        return {"units": [unit(plan, cards) for plan, cards in army.by_unit()]}
    return {"cards": list(map(entry, army.cards))}


def _filled(fields: dict[str, Any]) -> dict[str, Any]:
    return {field: value for field, value in fields.items() if value}


def tables_in(data: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    """The table of each card in an army file's content."""
    for table in (*data.get("cards", ()), *data.get("units", ())):
        yield table
        yield from table.get("independents", ())
