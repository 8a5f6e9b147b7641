"""The rows of a CSV file or of a workbook's sheets, as text, below the row that heads them."""

import csv
import re
import warnings
from collections.abc import Iterable, Iterator
from io import BytesIO, StringIO
from itertools import islice
from typing import Any, NamedTuple
from zipfile import ZipFile

from aarklash.cards import cells as cell
from aarklash.cards.importers.bundles import File
from aarklash.kernel.errors import BadInput
from aarklash.kernel.files import decode_text
from aarklash.kernel.language import tr

MOST_BYTES = 50 * 2**20
MOST_ROWS = 20_000
MOST_COLUMNS = 500
# The header is among the first rows that hold anything.
MOST_TITLES = 30
_LAST_ROW = 2**20
Row = tuple[int, list[str]]


class Grid(NamedTuple):
    """With no header, `headings` is empty."""

    place: str
    titles: list[str]
    headings: list[str]
    rows: list[Row]


def grids_in(file: File) -> list[Grid]:
    return _workbook(file) if file.data.startswith(b"PK\x03\x04") else [_separated(file)]


def _score(texts: list[str]) -> int:
    """How many fields a row names, if they are enough for a table of cards or for an army."""
    fields = {name[0] for text in texts[:MOST_COLUMNS] if (name := cell.field_named(text))}
    figures = sum(1 + ("/" in field) for field in fields if field.partition("/")[0] in cell.STATS)
    named = bool(fields & {"name", "id"})
    enough = figures >= 3 or (named and "count" in fields) or {"name", "cost"} <= fields
    return len(fields) if enough else 0


def _grid(place: str, rows: Iterable[Row], titles: list[str]) -> Grid:
    filled = ((number, texts) for number, texts in rows if any(texts))
    first = list(islice(filled, MOST_TITLES))
    scores = [_score(texts) for _, texts in first]
    if not any(scores):
        return Grid(place, titles, [], first)
    at = scores.index(max(scores))
    below = first[at + 1 :] + list(islice(filled, MOST_ROWS + 1))
    if len(below) > MOST_ROWS:
        raise BadInput(tr("{place}: more rows than the limit of {limit}", place=place, limit=MOST_ROWS))
    above = [" ".join(filter(None, texts)) for _, texts in first[:at]]
    return Grid(place, above + titles, first[at][1], below)


def _row(place: str, number: int, texts: list[str]) -> Row:
    while texts and not texts[-1].strip():
        texts.pop()
    if len(texts) > MOST_COLUMNS:
        raise BadInput(
            tr(
                "{place}, row {number}: more columns than the limit of {limit}",
                place=place,
                number=number,
                limit=MOST_COLUMNS,
            )
        )
    # A line break parts the entries of a list.
    return number, ["\n".join(filter(None, map(cell.tidy, text.split("\n")))) for text in texts]


def text_of(file: File, most_bytes: int) -> str:
    """As `decode_text`, and also UTF-16 with no mark, and the old encodings of the Mac and of MS-DOS."""
    data, start = file.data, file.data[:200]
    if start.count(0) * 3 > len(start) and not start.startswith((b"\xff\xfe", b"\xfe\xff", b"\0\0")):
        data = (b"\xff\xfe" if start[0] else b"\xfe\xff") + data
    elif len(data) <= most_bytes and 0 not in data:
        try:
            data.decode()
        except UnicodeDecodeError:
            readings = [data.decode(encoding, "replace") for encoding in ("cp1252", "mac-roman", "cp850")]
            data = max(readings, key=lambda text: sum(map(text.count, "éèêàâîïôûùçäöü"))).encode()
    return decode_text(data, file.place, most_bytes)


def _separated(file: File) -> Grid:
    text = re.sub(r'(?i)\A"?sep=.?"?.*', "", text_of(file, MOST_BYTES))
    # Cells copied from a forum may keep their code fence.
    text = re.sub(r"\A```\w*(\n.*\n)```\s*\Z", r"\1", text, flags=re.DOTALL)

    def rows(separator: str) -> Iterator[Row]:
        reader = csv.reader(StringIO(text + "\n\0"), delimiter=separator, skipinitialspace=True)
        number = 1
        try:
            for texts in reader:
                if texts == ["\0"]:
                    return
                if texts and texts[-1].endswith("\0"):
                    raise csv.Error(tr("a quote is never closed"))
                yield _row(file.place, number, [re.sub(r"^'(?=[=+@'-])", "", one) for one in texts])
                number += 1
        except csv.Error as error:
            raise BadInput(tr("{place}, row {number}: {error}", place=file.place, number=number, error=error)) from None

    def fit(separator: str) -> int:
        lines = islice(filter(str.strip, StringIO(text)), MOST_TITLES * 10)
        return max((_score(line[:10_000].split(separator)) for line in lines), default=0)

    separator = max(",;\t|", key=fit)
    return _grid(file.place, rows(separator), []) if fit(separator) else Grid(file.place, [], [], [])


def _text(value: Any) -> str:
    if isinstance(value, float):
        return repr(round(value, 9)).removesuffix(".0")
    return "" if value is None else str(value)


def _workbook(file: File) -> list[Grid]:
    from openpyxl import load_workbook  # slow to import

    def rows(place: str, sheet: Any) -> Iterator[Row]:
        # A sheet may be wrong about its own size.
        sheet.reset_dimensions()
        results: Iterator[Row] | None = None
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            if number > _LAST_ROW:
                raise BadInput(tr("{place}: more rows than the limit of {limit}", place=place, limit=MOST_ROWS))
            texts = list(map(_text, values))
            if any(text.startswith("=") for text in texts):
                results = results or worked_out(sheet.title)
                # A formula with no stored result stays as its text, and so is reported.
                shown = next(row for at, row in results if at == number)
                texts = [result or ("" if saved_by_hand else text) for text, result in zip(texts, shown, strict=True)]
            yield _row(place, number, texts)

    def worked_out(title: str) -> Iterator[Row]:
        sheet: Any = load_workbook(BytesIO(file.data), read_only=True, data_only=True, keep_links=False)[title]
        sheet.reset_dimensions()
        return ((at, list(map(_text, values))) for at, values in enumerate(sheet.iter_rows(values_only=True), 1))

    try:
        archive = ZipFile(BytesIO(file.data))
        if sum(entry.file_size for entry in archive.infolist()) > MOST_BYTES:
            raise BadInput(
                tr(
                    "{place}: past the limit of {limit} MB for a workbook, unpacked",
                    place=file.place,
                    limit=MOST_BYTES // 2**20,
                )
            )
        # Only a spreadsheet program works formulas out, and then an empty result is truly empty.
        saved_by_hand = "xl/calcChain.xml" in archive.namelist()
        with warnings.catch_warnings(action="ignore"):
            sheets = load_workbook(BytesIO(file.data), read_only=True, keep_links=False).worksheets
            places = [tr('{place}, sheet "{title}"', place=file.place, title=sheet.title) for sheet in sheets]
            return [
                _grid(place, rows(place, sheet), [sheet.title]) for place, sheet in zip(places, sheets, strict=True)
            ]
    except BadInput:
        raise
    except Exception as error:  # openpyxl raises whatever its parsers do
        cause = str(error.__cause__ or error)[:200]
        raise BadInput(
            tr("{place}: not a workbook that can be read ({cause})", place=file.place, cause=cause)
        ) from None
