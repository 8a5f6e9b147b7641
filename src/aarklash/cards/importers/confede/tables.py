"""Finding the database's workbooks among other files, and reading their rows."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePosixPath

from aarklash.cards.importers.bundles import ZIP_FAULTS, File, archive_of, unpacked
from aarklash.cards.importers.confede.notes import Notes, Row
from aarklash.cards.importers.workbooks import Cells, workbook_in
from aarklash.cards.profiles import slug
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import N_, tr, translated

Tables = dict[str, list[Row]]
MOST_ROWS, MOST_COLUMNS = 50_000, 100
# The last row on which a header is looked for.
_LAST_HEADER = 20
# Each table that is read: the columns that it is known by, and what is lost without it.
_TABLES = {
    "figurine": ("nom figurine_peuple_index", ""),
    "figurine_peuple": ("index nom", ""),
    "figurine_rang": ("index nom", ""),
    "magie": ("index nom voie effet", N_("no spell is imported")),
    "miracle": ("index nom culte effet", N_("no miracle is imported")),
    "artefact": ("index nom armee effet", N_("no artefact is imported")),
    "figurine_capacite": ("index nom description", N_("no capacity is imported")),
    "figurine_liensort": ("figurine_index magie_index", N_("who may take a spell is guessed")),
    "figurine_lienmiracle": ("figurine_index miracle_index", N_("who may take a miracle is guessed")),
    "figurine_lienartefact": ("figurine_index artefact_index", N_("who may take an artefact is guessed")),
    "figurine_liencapacite": ("figurine_index figurine_capacite_index", N_("a fighter has one capacity at most")),
}
_FIGHTERS_NEED = (
    "index figurine_rang_index figurine_type_index mouvement initiative attaque force defense resistance tir courage "
    "peur discipline points competence"
)


def find_tables(files: Sequence[File], notes: Notes) -> Tables | None:
    """Of several copies of a table, the fullest is read. None if this is not the database."""
    copies: dict[str, dict[bytes, File]] = defaultdict(dict)
    for file in sorted(files, key=lambda file: (len(file.place), file.place)):
        if file.suffix == ".xlsx" and (name := _table_in(file)):
            copies[name].setdefault(file.data, file)
    tables: Tables = {}
    faults: dict[str, BadInput] = {}
    for name, same in copies.items():
        read: dict[str, list[Row]] = {}
        for file in same.values():
            try:
                read[file.place] = _rows(file, name)
            except BadInput as fault:
                faults.setdefault(name, fault)
        best = max(read, key=lambda place: len(read[place]), default="")
        if read.get(best):
            tables[name] = read[best]
            for other in (file.place for file in same.values() if file.place != best):
                notes.warn(tr("{other}: left aside for {best}, which has as many rows or more", other=other, best=best))
    # Anybody may have a workbook called figurine.xlsx.
    if not tables:
        return None
    folder = PurePosixPath(next(iter(copies[next(iter(tables))].values())).place.replace("\\", "/")).parent
    missing = {
        name: tr("is empty or lacks its header") if name in copies else tr("is missing")
        for name in _TABLES
        if name not in tables
    }
    if broken := [faults[name] for name in missing if name in faults]:
        raise broken[0]
    if needed := [
        tr("{name}.xlsx {fault}", name=name, fault=fault) for name, fault in missing.items() if not _TABLES[name][1]
    ]:
        place = "figurine.xlsx" if str(folder) in ("", ".") else folder
        raise BadInput(
            tr(
                "{place}: {names}; import the whole folder of the Confédé database",
                place=place,
                names=tr(", and ").join(needed),
            )
        )
    first = tables["figurine"][0]
    if lacking := [column for column in _FIGHTERS_NEED.split() if column not in first.cells]:
        raise BadInput(
            tr("{share}: the header has no column {names}", share=folder / first.file, names=", ".join(lacking))
        )
    for name, state in missing.items():
        notes.warn(tr("{name}.xlsx {state}, so {tables}", name=name, state=state, tables=translated(_TABLES[name][1])))
    return {name: tables.get(name, []) for name in _TABLES}


def _table_in(file: File) -> str | None:
    """By the name of the file or, if it has been renamed, by that of a sheet."""
    if (stem := re.sub(r" ?\(\d+\)$", "", file.stem.lower())) in _TABLES:
        return stem
    try:
        with archive_of(file) as archive:
            contents = unpacked(archive, archive.getinfo("xl/workbook.xml"))
    except (KeyError, *ZIP_FAULTS):
        return None
    sheets = re.findall(rb'sheet [^<>]{0,200}?name="(\w+)"', contents[: 2**16])
    return next((name for name in map(bytes.decode, sheets) if name in _TABLES), None)


def _rows(file: File, table: str) -> list[Row]:
    if file.data:
        with workbook_in(file) as book:
            for sheet in book.results:
                if rows := list(_under_header(file, table, book.rows(sheet))):
                    return rows
    return []


def _under_header(file: File, table: str, lines: Iterable[Cells]) -> Iterator[Row]:
    wanted, name, count = set(_TABLES[table][0].split()), file.name, 0
    header: dict[str, int] = {}
    for line, whole in lines:
        if count >= MOST_ROWS:
            raise BadInput(tr("{place}: past the limit of {limit} rows", place=file.place, limit=MOST_ROWS))
        values = whole[:MOST_COLUMNS]
        if not header:
            columns = {slug(str(value)).replace("-", "_"): at for at, value in enumerate(values) if value is not None}
            if wanted <= columns.keys():
                header = columns
            elif line >= _LAST_HEADER:
                return
            continue
        count += 1
        cells = {column: _text(values[at]) if at < len(values) else "" for column, at in header.items()}
        if any(cells.values()):
            yield Row(name, line, cells)


def _text(value: object) -> str:
    if isinstance(value, int):
        # A tick may be saved as TRUE.
        return str(int(value))
    return "" if value is None else str(value).replace("_x000D_", "").strip()
