"""Spreadsheets of cards or of an army: CSV and XLSX."""

from collections.abc import Mapping

from aarklash.cards import cells as cell
from aarklash.cards import french
from aarklash.cards.cells import STATS, Unreadable
from aarklash.cards.extras import LISTS, Extra, Kind
from aarklash.cards.importers.bundles import File
from aarklash.cards.importers.grids import Grid, grids_in
from aarklash.cards.importers.haul import Haul, Knowledge, Skipped, shelve_new, source_for
from aarklash.cards.importers.musters import (
    GIVEN,
    IN_A_UNIT,
    OF_A_UNIT,
    Entry,
    Muster,
    check_version,
)
from aarklash.cards.profiles import Profile, slug
from aarklash.cards.wording import Wording
from aarklash.kernel.errors import BadInput
from aarklash.kernel.hints import did_you_mean
from aarklash.kernel.language import tr

_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm")
_KINDS = {kind.value: kind for kind in Kind} | {"sort": Kind.SPELL, "sortilege": Kind.SPELL, "vertu": Kind.VIRTUE}
_KINDS |= {"artifact": Kind.ARTEFACT, "capacite": Kind.CAPACITY}
_OF_AN_ARMY = ("staff", "crew", *LISTS.values(), *IN_A_UNIT, GIVEN)
_OF_EXTRAS = ("plays_as", "text", "peoples", "bearers", "intensity")


def read_file(file: File, knowledge: Knowledge, *, alone: bool = True) -> Haul | None:
    """None if it holds no table of cards. A spreadsheet that came `alone` is refused instead, with the cause."""
    if file.suffix in (".xls", ".ods", ".numbers") and alone:
        raise BadInput(tr("{place}: save it as .xlsx or .csv, and import that", place=file.place))
    try:
        grids = grids_in(file) if file.suffix in (*_SUFFIXES, ".txt") or alone else []
    except BadInput:
        if file.suffix in _SUFFIXES and (alone or file.data.strip()):
            raise
        return None
    if not any(grid.headings for grid in grids):
        if alone and file.suffix in _SUFFIXES:
            raise BadInput(
                tr(
                    "{place}: no row of headings, such as Name, Cost, MOV, INI, ATT; "
                    "`aarklash library template FILE` writes one",
                    place=file.place,
                )
            )
        return None
    haul = Haul(source_for(file.stem), file.name)
    # An army's sheet may name the cards of the others.
    for grid in sorted(grids, key=lambda grid: "count" in _fields(grid)):
        if grid.headings:
            known = knowledge.joined(haul.fighters, haul.extras)
            _Sheet(grid, haul, known).read(file.stem if len(grids) == 1 else f"{file.stem} {grid.titles[-1]}")
        elif grid.rows:
            haul.warnings.append(tr("{place}: not read, since it has no row of headings", place=grid.place))
    if alone and not (haul.fighters or haul.extras or haul.armies):
        reasons = tr("; ").join(one.reason for one in haul.skipped[:5])
        raise BadInput(
            tr("no row can be read: {reasons}", reasons=reasons)
            if reasons
            else tr("{place}: no cards below the headings", place=file.place)
        )
    return haul


def _fields(grid: Grid) -> list[str | None]:
    fields = [name[0] if (name := cell.field_named(heading)) else None for heading in grid.headings]
    # A STR that follows the weapon is the weapon's.
    for at in range(len(fields)):
        if fields[at] == "str" and "str" in fields[:at] and "weapon" in fields[:at]:
            fields[at] = "weapon_str"
    return fields


def extra_from(cells: Mapping[str, str], *, exact: bool) -> Extra | None:
    """None if its type is not a spell, a miracle or the like. It raises `Unreadable`."""
    if (kind := _KINDS.get(slug(cells.get("type", "")))) is None:
        return None
    data = cell.values(cells)
    if not exact:
        peoples = [*data.get("peoples", ()), *filter(None, [data.pop("people", None)])]
        data["peoples"] = [french.people_named(one) or slug(one) for one in peoples]
        data.setdefault("plays_as", french.english_extra(data.get("name", ""), kind))
    return cell.checked({"kind": kind, **data}, Extra)


class _Sheet:
    def __init__(self, grid: Grid, haul: Haul, knowledge: Knowledge) -> None:
        self.grid, self.haul, self.knowledge, self.fields = grid, haul, knowledge, _fields(grid)
        in_french = sum(name[1] for heading in grid.headings if (name := cell.field_named(heading))) > 1
        people = next(filter(None, map(french.people_named, (one[:200] for one in (*grid.titles, haul.title)))), None)
        exact = "aarklash" in self.fields
        self.wording, self.muster = (
            Wording(knowledge.enforces, in_french, exact, people),
            Muster(knowledge, haul, exact),
        )
        self.cards: list[tuple[str, Profile | Extra]] = []
        # The card that a row of staff or crew joins.
        self.last: Entry | None = None

    def read(self, name: str) -> None:
        grid, haul = self.grid, self.haul
        self._check_headings()
        rows = [
            (tr("{place}, row {number}", place=grid.place, number=number), texts)
            for number, texts in grid.rows
            if texts != grid.headings
        ]
        # Spells come first, since any fighter may name one.
        for place, texts in sorted(rows, key=lambda row: slug(self._cells(row[1]).get("type", "")) not in _KINDS):
            cells = self._cells(texts)
            try:
                if len(texts) > len(grid.headings):
                    raise Unreadable(tr("more cells than headings; put quotes round a value that holds the separator"))
                self._row(cells, place)
            except Unreadable as error:
                self.last = self.last if cells.get("type") in ("staff", "crew") else None
                haul.skipped.append(Skipped((cells.get("name") or max(texts, key=len))[:200], f"{place}: {error}"))
        haul.warnings += self.wording.warnings()
        if self.muster.entries:
            try:
                haul.armies.append(self.muster.army(grid.titles[0] if self._titled() else name))
            except Unreadable as error:
                if not self.cards or self.muster.exact:
                    raise BadInput(f"{grid.place}: {error}") from None
                haul.warnings.append(
                    tr("{place}: no army is made of its counts: {error}", place=grid.place, error=error)
                )
        if self.muster.exact:
            shelve_new(haul, self.cards, self.knowledge)
            return
        for key, card in self.cards:
            haul.add(card, key)

    def _titled(self) -> bool:
        return len(self.grid.titles) > self.grid.place.endswith('"')

    def _check_headings(self) -> None:
        place, fields = self.grid.place, self.fields
        if "name" not in fields and "id" not in fields:
            raise BadInput(tr("{place}: no column is headed Name or Nom", place=place))
        for at, (heading, field) in enumerate(zip(self.grid.headings, fields, strict=True)):
            if not any(texts[at : at + 1] not in ([], [""]) for _, texts in self.grid.rows):
                fields[at] = None
            elif field and field in fields[:at]:
                first, fields[at] = self.grid.headings[fields.index(field)], None
                self.haul.warnings.append(
                    tr(
                        '{place}: column {at}, "{heading}", is not read, since "{first}" is',
                        place=place,
                        at=at + 1,
                        heading=heading,
                        first=first,
                    )
                )
            elif not field:
                hint = did_you_mean(heading, cell.FIELDS)
                self.haul.warnings.append(
                    tr(
                        '{place}: column {at}, "{heading}", is not read{hint}',
                        place=place,
                        at=at + 1,
                        heading=heading,
                        hint=hint,
                    )
                )

    def _cells(self, texts: list[str]) -> dict[str, str]:
        lists = ("abilities", "equipment", "elements", "paths", "text", *_OF_AN_ARMY)
        return {
            field: text if field in lists else cell.tidy(text)
            for field, text in zip(self.fields, texts, strict=False)
            if field and text and (not cell.blank(text) or (field == "name" and slug(text)))
        }

    def _row(self, cells: dict[str, str], place: str) -> None:
        kind, key = slug(cells.get("type", "")), cells.get("id", "").rpartition("/")[2]
        if kind == "army":
            check_version(cells.get("aarklash", "1"), place)
            self.muster.head = cells
            return
        if kind == "unit" and self.muster.exact:
            self.muster.begin_unit(cells.get("name", ""))
            for field in (field for field in OF_A_UNIT if field in cells):
                self.muster.shape(field, cells[field])
            return
        if not (name := cells.get("name") or cells.get("id")):
            raise Unreadable(tr("it has no name"))
        if slug(name) in ("total", "totals", "totaux") and not self.muster.exact:
            raise Unreadable(tr("it is a total, and no card"))
        if extra := extra_from({"name": name} | cells, exact=self.muster.exact):
            self.muster.extras.append(extra)
            self.cards.append((key, extra))
            return
        count = cell.number("count", cells["count"].strip("xX\xd7 ") or "x") if "count" in cells else None
        if any(field.partition("/")[0] in STATS for field in cells):
            choices = {name: self._fighter({"name": name} | cells, place)}
            self.cards.append((key, choices[name]))
        elif "count" not in self.fields:
            raise Unreadable(tr("it has no characteristics"))
        else:
            count = 1 if count is None else count
            known = self.muster.fighters_named(cells.get("id", name))
            choices = known or self.muster.fighters_like(cell.unquoted(name), place)
        if kind in ("staff", "crew"):
            if self.last is None:
                raise Unreadable(tr("no card above it to be the {kind} of", kind=kind))
            self.last.lists.setdefault(kind, []).extend([next(iter(choices.values()))] * min(count or 1, 100))
        elif count:
            self.last = entry = Entry(
                place, choices, count, cell.number("cost", cells["cost"]) if "cost" in cells else None
            )
            for field in (field for field in _OF_AN_ARMY if field in cells):
                self.muster.give(entry, field, cells[field], place)
            self.muster.enlist(entry)
        elif "count" in self.fields and count is None:
            self.wording.note(place, tr("no count is given, so the card is not in the army"))

    def _fighter(self, cells: dict[str, str], place: str) -> Profile:
        idle = (*_OF_EXTRAS, *OF_A_UNIT, *(() if "count" in cells else _OF_AN_ARMY))
        if slug(cells.get("type", "fighter")) in ("character", "personnage", "champion"):
            cells.setdefault("character", "yes")
        elif slug(cells.get("type", "fighter")) not in ("fighter", "staff", "crew", "troop", "troupe", "combattant"):
            idle += ("type",)
        for field in (field for field in idle if field in cells):
            self.wording.note(
                place, tr("a fighter's card has no place for {field}, so it is not read", field=cell.label_of(field))
            )
        for field in ("mov", "ini", "att", "str", "def", "res", "dis"):
            if field not in cells and not any(field in pair.split("/") for pair in cells):
                self.wording.note(place, tr("no {field} is given, so it is 0", field=field.upper()))
        return self.wording.profile({field: text for field, text in cells.items() if field not in idle}, place)
