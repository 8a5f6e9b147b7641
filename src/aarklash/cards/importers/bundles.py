"""A file, a folder or a zip as one set of files in memory, within limits. Nothing is ever unpacked to disk."""

import os
import struct
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from aarklash.kernel.causes import cause_of
from aarklash.kernel.errors import BadInput
from aarklash.kernel.files import as_typed, read_bytes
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
ZIP_FAULTS = (BadZipFile, zlib.error, struct.error, RuntimeError, EOFError, ValueError, OSError, OverflowError)
_UTF8 = 0x800
# Every place in a message begins with it.
_LONGEST_NAME = 300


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
    # A pipe or a device would never end.
    if os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113 - these never raise
        raise BadInput(tr("{path}: not a file or a folder", path=path))
    return read_bytes(path, MOST_FILE_BYTES)


def files_at(path: Path) -> list[File]:
    """A file, or those of a folder that may hold cards, with every zip opened."""
    if not os.path.isdir(path):  # noqa: PTH112 - this one never raises
        return opened([File(str(path), _read(path))])
    return files_among(_within(path))


def _within(path: Path) -> Iterator[Path]:
    for folder, inner, names in os.walk(path):
        inner[:] = sorted(name for name in inner if not name.startswith(".") and name not in UNWANTED)
        yield from (Path(folder, name) for name in sorted(names))


def files_among(paths: Iterable[Path]) -> list[File]:
    """Those that may hold cards, with every zip opened."""
    found, budget = [], _Budget()
    for path in paths:
        wanted = _wanted([path.name]) and os.path.isfile(path)  # noqa: PTH113
        found += [File(str(path), _read(path))] if wanted else []
        budget.spend(str(path), len(found[-1].data) if wanted else 0)
    return opened(found)


def opened(files: Iterable[File]) -> list[File]:
    budget = _Budget()
    return [inner for file in files for inner in _opened(File(as_typed(file.place), file.data), budget, 0)]


def archive_of(file: File) -> ZipFile:
    # Listing a million entries would take longer than refusing them. A zip that is stored in another counts with it.
    if file.data.count(b"PK\x01\x02") > MOST_ENTRIES:
        raise BadInput(tr("{place}: past the limit of {limit} files", place=file.place, limit=MOST_ENTRIES))
    return ZipFile(BytesIO(file.data))


def unpacked(archive: ZipFile, entry: ZipInfo) -> bytes:
    """No more than the size that it declares. `ZipFile.read` unpacks all that is there, and only then cuts it short."""
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise BadZipFile(tr("it is packed by an unusual method; unpack it, or zip it again with the usual one"))
    with archive.open(entry) as inner:
        return inner.read(entry.file_size)


def _name_of(entry: ZipInfo) -> str:
    name = entry.filename
    # macOS writes UTF-8 without saying so, and some Windows programs write backslashes.
    if not entry.flag_bits & _UTF8:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return as_typed(name.replace("\\", "/"))[-_LONGEST_NAME:]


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
        archive = archive_of(file)
        entries = archive.infolist()
        if "[Content_Types].xml" in archive.namelist():
            # A workbook, which its reader unpacks.
            budget.spend(file.place, sum(entry.file_size for entry in entries))
            yield file
            return
        for name, entry in sorted(((_name_of(entry), entry) for entry in entries), key=lambda pair: pair[0]):
            place, wanted = f"{file.place}/{name}", _wanted(PurePosixPath(name).parts)
            # BattleScribe names the file in its zip after the list, with any ending or none.
            wanted |= file.suffix in _ZIPS[1:] and len(entries) == 1
            budget.spend(place, entry.file_size * wanted)
            if wanted and not name.endswith("/"):
                yield from _opened(File(place, unpacked(archive, entry)), budget, depth + 1)
    except ZIP_FAULTS as error:
        if isinstance(error, BadInput):
            raise
        if depth or file.suffix in (*_ZIPS, ".xlsx"):
            raise BadInput(
                tr("{place}: not a zip that can be read ({error})", place=file.place, error=cause_of(error))
            ) from None
        yield file
