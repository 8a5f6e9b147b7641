"""Finding the database's workbooks among other files, and reading their rows."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from pathlib import PurePosixPath
from typing import Any
from zipfile import ZipFile

from aarklash.cards.importers.bundles import File
from aarklash.cards.importers.confede.notes import Notes, Row
from aarklash.cards.profiles import slug
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import N_, tr, translated

Tables = dict[str, list[Row]]
MOST_ROWS, MOST_COLUMNS = 50_000, 100
# The last row that a spreadsheet can have, and the last on which a header is looked for.
_LAST_ROW, _LAST_HEADER = 2**20, 20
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
        tr("{name}.xlsx {fault}", name=name, fault=fault)
        for name, fault in missing.items()
        if not translated(_TABLES[name][1])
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
        with ZipFile(BytesIO(file.data)) as archive, archive.open("xl/workbook.xml") as contents:
            sheets = re.findall(rb'sheet [^<>]{0,200}?name="(\w+)"', contents.read(2**16))
    except Exception:
        return None
    return next((name for name in map(bytes.decode, sheets) if name in _TABLES), None)


def _rows(file: File, table: str) -> list[Row]:
    from openpyxl import load_workbook  # slow to import

    if not file.data:
        return []
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            book = load_workbook(BytesIO(file.data), read_only=True, data_only=True, keep_links=False)
            for sheet in book.worksheets:
                # The size that a sheet declares may be wrong.
                sheet.reset_dimensions()
                if rows := list(_under_header(file, table, sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True))):
                    return rows
    except BadInput:
        raise
    except Exception as error:
        raise BadInput(
            tr("{place}: not a workbook that can be read ({error})", place=file.place, error=str(error)[:200])
        ) from None
    return []


def _under_header(file: File, table: str, lines: Iterable[Sequence[Any]]) -> Iterator[Row]:
    wanted, name, count = set(_TABLES[table][0].split()), file.name, 0
    header: dict[str, int] = {}
    for line, values in enumerate(lines, 1):
        if line > _LAST_ROW or (count >= MOST_ROWS and any(values)):
            raise BadInput(tr("{place}: past the limit of {limit} rows", place=file.place, limit=MOST_ROWS))
        if values.count(None) == len(values):
            continue
        if not header:
            columns = {slug(str(value)).replace("-", "_"): at for at, value in enumerate(values) if value is not None}
            if wanted <= columns.keys():
                header = columns
            elif line >= _LAST_HEADER:
                return
            continue
        count += 1
        cells = {column: _text(values[at]) for column, at in header.items()}
        if any(cells.values()):
            yield Row(name, line, cells)


def _text(value: object) -> str:
    if isinstance(value, int):
        # A tick may be saved as TRUE.
        return str(int(value))
    return "" if value is None else str(value).replace("_x000D_", "").strip()
