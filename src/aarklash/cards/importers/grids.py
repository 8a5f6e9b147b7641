"""The rows of a CSV file or of a workbook's sheets, as text, below the row that heads them."""

import csv
import re
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import islice, zip_longest
from typing import Any, NamedTuple

from aarklash.cards import cells as cell
from aarklash.cards.importers.bundles import File
from aarklash.cards.importers.workbooks import MOST_BYTES, Cells, Workbook, workbook_in
from aarklash.kernel.causes import cause_of
from aarklash.kernel.errors import BadInput
from aarklash.kernel.files import decode_export
from aarklash.kernel.language import tr

MOST_ROWS = 20_000
MOST_COLUMNS = 500
# The header is among the first rows that hold anything.
MOST_TITLES = 30
# Those of a spreadsheet, to which a CSV file may be padded.
_LAST_ROW, _LAST_COLUMN = 2**20, 2**14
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


def _too_wide(place: str, number: int) -> BadInput:
    return BadInput(
        tr(
            "{place}, row {number}: more columns than the limit of {limit}",
            place=place,
            number=number,
            limit=MOST_COLUMNS,
        )
    )


def _row(place: str, number: int, texts: list[str]) -> Row:
    while texts and not texts[-1].strip():
        texts.pop()
    if len(texts) > MOST_COLUMNS:
        raise _too_wide(place, number)
    # A line break parts the entries of a list.
    return number, ["\n".join(filter(None, map(cell.tidy, text.split("\n")))) for text in texts]


def _separated(file: File) -> Grid:
    text = re.sub(r'(?i)\A"?sep=.?"?.*', "", decode_export(file.data, file.place, MOST_BYTES))
    # Cells copied from a forum may keep their code fence.
    text = re.sub(r"\A```\w*(\n.*\n)```\s*\Z", r"\1", text, flags=re.DOTALL)

    def lines(separator: str) -> Iterator[str]:
        for number, line in enumerate(StringIO(text), 1):
            if line.count(separator) > _LAST_COLUMN:
                raise _too_wide(file.place, number)
            yield line
        # A row of its own, unless a quote is still open.
        yield "\0"

    def rows(separator: str) -> Iterator[Row]:
        number = 1
        try:
            for texts in csv.reader(lines(separator), delimiter=separator, skipinitialspace=True):
                if texts == ["\0"]:
                    return
                if texts and texts[-1].endswith("\0"):
                    raise csv.Error(tr("a quote is never closed"))
                if any(texts):
                    yield _row(file.place, number, [re.sub(r"^'(?=[=+@'-])", "", one) if one else one for one in texts])
                number += 1
        except csv.Error as error:
            raise BadInput(
                tr("{place}, row {number}: {error}", place=file.place, number=number, error=cause_of(error))
            ) from None

    if text.count("\n") > _LAST_ROW:
        raise BadInput(tr("{place}: more rows than the limit of {limit}", place=file.place, limit=MOST_ROWS))
    first = [line[:10_000] for line in islice(filter(str.strip, StringIO(text)), MOST_TITLES * 10)]
    fits = {one: max((_score(line.split(one)) for line in first), default=0) for one in ",;\t|"}
    separator = max(fits, key=fits.__getitem__)
    return _grid(file.place, rows(separator), []) if fits[separator] else Grid(file.place, [], [], [])


def _text(value: Any) -> str:
    if isinstance(value, float):
        return repr(round(value, 9)).removesuffix(".0")
    return "" if value is None else str(value)


def _workbook(file: File) -> list[Grid]:
    def rows(book: Workbook, at: int, place: str) -> Iterator[Row]:
        results: Iterator[Cells] | None = None
        shown: Cells = (0, ())
        for number, values in book.rows(book.formulas[at]):
            texts = list(map(_text, values))
            if any(text.startswith("=") for text in texts):
                results = results or book.rows(book.results[at])
                while shown[0] < number:
                    shown = next(results, (number, ()))
                stored = map(_text, shown[1] if shown[0] == number else ())
                # A formula with no stored result stays as its text, and so is reported.
                texts = [
                    result or ("" if book.worked_out else text)
                    for text, result in zip_longest(texts, stored, fillvalue="")
                ]
            yield _row(place, number, texts)

    with workbook_in(file) as book:
        titles = [sheet.title[:200] for sheet in book.formulas]
        places = [tr('{place}, sheet "{title}"', place=file.place, title=title) for title in titles]
        return [_grid(place, rows(book, at, place), [titles[at]]) for at, place in enumerate(places)]
