"""A file, a folder or a zip as one set of files in memory, within limits. Nothing is ever unpacked to disk."""

import os
import zlib
from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr

MOST_FILE_BYTES = 200 * 2**20
MOST_UNPACKED_BYTES = 200 * 2**20
MOST_ENTRIES = 50_000
# A zip of a repository may hold a zipped catalogue.
MOST_NESTING = 3
_ZIPS = (".zip", ".catz", ".gstz", ".rosz")
# The last two are not read, but the report must name them.
_SHEETS = (".xlsx", ".xlsm", ".csv", ".tsv", ".xls", ".ods")
READABLE = (*_ZIPS, *_SHEETS, ".cat", ".gst", ".ros", ".xml", ".json", ".txt", ".toml")
UNWANTED = ("__MACOSX", "node_modules")


class File(NamedTuple):
    """`place` is what a message calls it."""

    place: str
    data: bytes

    @property
    def name(self) -> str:
        return PurePosixPath(self.place.replace("\\", "/")).name

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()


class _Budget:
    def __init__(self) -> None:
        self.bytes, self.entries = MOST_UNPACKED_BYTES, MOST_ENTRIES

    def spend(self, place: str, size: int = 0) -> None:
        self.bytes, self.entries = self.bytes - size, self.entries - 1
        if self.bytes < 0:
            raise BadInput(
                tr("{place}: past the limit of {limit} MB, unpacked", place=place, limit=MOST_UNPACKED_BYTES // 2**20)
            )
        if self.entries < 0:
            raise BadInput(tr("{place}: past the limit of {limit} files", place=place, limit=MOST_ENTRIES))


def _wanted(parts: Sequence[str]) -> bool:
    hidden = any(part in UNWANTED or (part.startswith((".", "~$")) and part != "..") for part in parts)
    return bool(parts) and not hidden and parts[-1].lower().endswith(READABLE)


def _read(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise BadInput(f"{path}: {'not a file' if path.exists() else 'no such file or folder'}")
        with path.open("rb") as file:
            data = file.read(MOST_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise BadInput(
            tr("{path}: cannot be read: {cause}", path=path, cause=getattr(error, "strerror", None) or error)
        ) from None
    if len(data) > MOST_FILE_BYTES:
        raise BadInput(tr("{path}: larger than the limit of {limit} MB", path=path, limit=MOST_FILE_BYTES // 2**20))
    return data


def files_at(path: Path) -> list[File]:
    """A file, or those of a folder that may hold cards, with every zip opened."""
    if not os.path.isdir(path):  # noqa: PTH112 - this one never raises
        return opened([File(str(path), _read(path))])
    found, budget = [], _Budget()
    for folder, inner, names in os.walk(path):
        inner[:] = sorted(name for name in inner if not name.startswith(".") and name not in UNWANTED)
        for name in sorted(names):
            budget.spend(str(path))
            if _wanted([name]) and (file := Path(folder, name)).is_file():
                budget.spend(str(file), file.stat().st_size)
                found.append(File(str(file), _read(file)))
    return opened(found)


def opened(files: Iterable[File]) -> list[File]:
    budget = _Budget()
    return [inner for file in files for inner in _opened(file, budget, 0)]


def _opened(file: File, budget: _Budget, depth: int) -> Iterator[File]:
    loose = not file.data.startswith(b"PK") and (depth or file.suffix not in _ZIPS or b"<" in file.data[:8])
    if loose or file.suffix == ".ods":
        yield file
        return
    if depth >= MOST_NESTING:
        raise BadInput(
            tr("{place}: zips are nested deeper than the limit of {limit}", place=file.place, limit=MOST_NESTING)
        )
    try:
        archive = ZipFile(BytesIO(file.data))
        entries = archive.infolist()
        if "[Content_Types].xml" in archive.namelist():
            # A workbook, which its reader unpacks.
            budget.spend(file.place, sum(entry.file_size for entry in entries))
            yield file
            return
        for entry in sorted(entries, key=lambda entry: entry.filename):
            place, wanted = f"{file.place}/{entry.filename}", _wanted(PurePosixPath(entry.filename).parts)
            # BattleScribe names the file in its zip after the list, with any ending or none.
            wanted |= file.suffix in _ZIPS[1:] and len(entries) == 1
            # zipfile reads no more than the size that is declared.
            budget.spend(place, entry.file_size * wanted)
            if wanted and not entry.is_dir():
                yield from _opened(File(place, archive.read(entry)), budget, depth + 1)
    except (BadZipFile, zlib.error, NotImplementedError, RuntimeError, EOFError, ValueError, OSError) as error:
        if isinstance(error, BadInput):
            raise
        if depth or file.suffix in (*_ZIPS, ".xlsx"):
            raise BadInput(tr("{place}: not a zip that can be read ({error})", place=file.place, error=error)) from None
        yield file
