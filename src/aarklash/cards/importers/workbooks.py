"""The rows of a workbook's sheets, within limits."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from aarklash.cards.importers.bundles import File, archive_of, unpacked
from aarklash.kernel.causes import cause_of
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr

MOST_BYTES = 50 * 2**20
# A few bytes can stand for a million empty rows, for a row as wide as a sheet, or for a long text that cells share.
MOST_CELLS = 50_000_000
_CELLS_FOR_A_ROW = 10
# openpyxl goes over a sheet twice at most, unless several sheets are made of one part.
_READINGS = 3
Cells = tuple[int, Sequence[Any]]


class _Metered(BytesIO):
    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        self._left = _READINGS * len(data) + 2**20

    def read(self, size: int | None = -1, /) -> bytes:
        self._left -= len(data := super().read(size))
        if self._left < 0:
            raise ValueError(tr("its sheets repeat each other"))
        return data


class Workbook:
    def __init__(self, file: File) -> None:
        self._place, self._left, archive = file.place, MOST_CELLS, archive_of(file)
        if sum(entry.file_size for entry in archive.infolist()) > MOST_BYTES:
            limit = MOST_BYTES // 2**20
            raise BadInput(
                tr("{place}: past the limit of {limit} MB for a workbook, unpacked", place=file.place, limit=limit)
            )
        # Only a spreadsheet program works formulas out, and then an empty result is truly empty.
        self.worked_out = "xl/calcChain.xml" in archive.namelist()
        # openpyxl would trust the sizes that the zip declares, so it gets one with nothing left to unpack.
        with ZipFile(stored := BytesIO(), "w") as plain:
            for entry in archive.infolist():
                plain.writestr(entry.filename, unpacked(archive, entry))
        self._data = stored.getvalue()

    @cached_property
    def formulas(self) -> list[Any]:
        """The sheets, with each formula as its text."""
        return self._sheets(data_only=False)

    @cached_property
    def results(self) -> list[Any]:
        """The sheets, with each formula as its stored result."""
        return self._sheets(data_only=True)

    def _sheets(self, *, data_only: bool) -> list[Any]:
        from openpyxl import load_workbook  # slow to import

        return load_workbook(_Metered(self._data), read_only=True, data_only=data_only, keep_links=False).worksheets

    def rows(self, sheet: Any) -> Iterator[Cells]:
        """Those that hold anything, with their numbers."""
        # A sheet may be wrong about its own size.
        sheet.reset_dimensions()
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            filled = values.count(None) < len(values)
            letters = sum(len(one) for one in values if isinstance(one, str)) if filled else 0
            self._left -= _CELLS_FOR_A_ROW + len(values) + letters
            if self._left < 0:
                raise BadInput(
                    tr("{place}: past the limit of {limit:,} cells and characters", place=self._place, limit=MOST_CELLS)
                )
            if filled:
                yield number, values


@contextmanager
def workbook_in(file: File) -> Iterator[Workbook]:
    """Sheets are parsed as they are read, so all the reading belongs in this block."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield Workbook(file)
    except BadInput:
        raise
    except Exception as error:  # openpyxl raises whatever its parsers do
        cause = cause_of(error.__cause__ or error)[:200]
        raise BadInput(
            tr("{place}: not a workbook that can be read ({cause})", place=file.place, cause=cause)
        ) from None
