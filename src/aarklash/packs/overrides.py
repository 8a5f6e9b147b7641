"""What a pack changes of the book's tables, costs and rulings."""

import re
from typing import ClassVar

from msgspec.structs import replace

from aarklash.cards import library
from aarklash.cards.profiles import Size, slug
from aarklash.editions.common.pieces import Sets
from aarklash.editions.skirmish.mystic.standings import OfSize
from aarklash.editions.skirmish.reconstructions import read_figures
from aarklash.kernel.documents import Place
from aarklash.kernel.effects import Effect
from aarklash.kernel.language import ENGLISH, reading_in, tr
from aarklash.kernel.messages import catalogue
from aarklash.packs import shapes
from aarklash.packs.phrases import nearest, tidy
from aarklash.packs.reading import Reading
from aarklash.packs.slots import pick

_SIZES = {size.value: size for size in Size}


class _Tabled(Sets, frozen=True):
    """A table's figure, before any ability has its say."""

    order: ClassVar[int] = -2


def read_costs(reading: Reading) -> None:
    cards: dict[str, tuple[Place, int]] = {}
    fighters: dict[str, tuple[Place, int]] = {}
    for place, table in reading.overrides("costs"):
        costs = reading.file.convert(table, shapes.Costs, place)
        for name, cost in costs.cards.items():
            with reading.at(at := (*place, "cards", name)):
                effect = reading.names.effect(tidy(name))
            if not (effect.cost or effect.ready or effect.kind == "artefact"):
                reading.fail(
                    at, tr('nobody buys "{name}"; change the cost of the fighters who have it', name=effect.name)
                )
            cards[effect.id] = at, cost
        known = {**library.fighters(), **reading.house.fighters} if costs.fighters else {}
        names = {slug(one.name): one.name for one in known.values()}
        for name, cost in costs.fighters.items():
            key = slug(known[name].name if name in library.starter_fighters() else name)
            fighters[key] = (*place, "fighters", name), cost
            if key not in names:
                hint = nearest(name, names.values()) or tr("; it applies to any who is")
                reading.warn(place, tr('no fighter of this library is called "{name}"{hint}', name=name, hint=hint))
    book = {one.id: one for one in reading.book.effects} | reading.house.effects
    for key, (at, cost) in cards.items():
        reading.claim(at, tr('a cost for "{key}"', key=key))
        asks = tuple(one for one in book[key].asks if not getattr(one, "prices", False))
        reading.house.effects[key] = replace(book[key], cost=cost, asks=asks)
    for key, (at, cost) in fighters.items():
        reading.claim(at, tr('a cost for the fighter "{key}"', key=key))
        reading.house.costs[key] = cost


def read_rulings(reading: Reading) -> None:
    found = {}
    for place, table in reading.overrides("rulings"):
        for name, written in table.items():
            if not reading.book.takes_files:
                reading.fail(
                    (*place, name),
                    tr("{edition} has lost no figure; put it under [rulings.c3]", edition=reading.book.name),
                )
            found[name] = (*place, name), read_figures(reading.file, (*place, name), written)
    for name, (at, figures) in found.items():
        reading.claim(at, tr('the ruling "{name}"', name=name))
        reading.house.figures[name] = figures


def read_tables(reading: Reading) -> None:
    rows: dict[int, tuple[int, ...]] = {}
    by_size: dict[str, dict[Size, int]] = {}
    for place, table in reading.overrides("tables"):
        tables = reading.file.convert(table, shapes.Tables, place)
        rows |= dict(_row(reading, (*place, "wounds", key), key, cells) for key, cells in tables.wounds.items())
        for name in sorted(table.keys() - {"wounds"}):
            if name not in reading.book.size_tables:
                own = ", ".join(("wounds", *reading.book.size_tables))
                remedy = tr(
                    "it has {own}, and another edition's table goes under its id, as in [tables.evo.{name}]",
                    own=own,
                    name=name,
                )
                reading.fail(
                    (*place, name),
                    tr("{edition} has no such table; {remedy}", edition=reading.book.name, remedy=remedy),
                )
            for size, figure in getattr(tables, name.replace("-", "_")).items():
                with reading.at((*place, name, size)):
                    by_size.setdefault(name, {})[pick(_SIZES, slug(size))] = figure
    if rows:
        reading.claim(("tables",), tr("a Wound Table"))
        book = reading.book.wound_table()[1]
        reading.house.wound_table = tuple(rows.get(number, tuple(row)) for number, row in enumerate(book))
    for name, figures in by_size.items():
        reading.claim(("tables",), tr('the table "{name}"', name=name))
        reading.house.effects[f"table.{name}"] = _size_table(reading, name, figures)


def _size_table(reading: Reading, name: str, figures: dict[Size, int]) -> Effect:
    hook = reading.book.size_tables[name]
    return Effect(
        id=f"table.{name}",
        kind="rule",
        name=catalogue("aarklash.packs")[f"pack-table.{name}"],
        summary=", ".join(f"{size.replace('-', ' ').title()} {figure}" for size, figure in figures.items()) + ".",
        chapter=0,
        group=reading.file.pack.name,
        pieces=tuple(_Tabled(hook, figure, when=OfSize(size)) for size, figure in figures.items()),
        by_right=lambda card: 0 if card.size in figures else None,
    )


def row_name(label: str) -> str:
    """A row's heading, as a keyboard has it."""
    return re.sub(r" ?/ ?", "/", tidy(label))


def _row(reading: Reading, place: Place, label: str, written: list[str | int]) -> tuple[int, tuple[int, ...]]:
    with reading_in(ENGLISH):
        (headings, *chart), cells = reading.book.wound_table()
    words = {
        word: cell for shown, row in zip(chart, cells, strict=True) for word, cell in zip(shown[1:], row, strict=True)
    }
    labels = [row_name(one[0]) for one in chart]
    if row_name(label) not in labels:
        reading.fail(
            place,
            tr("{edition} has no such row; there are {names}", edition=reading.book.name, names=", ".join(labels)),
        )
    if len(written) != len(headings) - 1:
        reading.fail(
            place,
            tr(
                "a row has {count} {count:result|results}; they are for {names}",
                count=len(headings) - 1,
                names=", ".join(headings[1:]),
            ),
        )
    with reading.at(place):
        return labels.index(row_name(label)), tuple(pick(words, tidy(str(one))) for one in written)
