"""The whole data folder as one zip file. Both directions are safe while a server uses the folder."""

import filecmp
import os
import re
import shutil
import sqlite3
import struct
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import msgspec

from aarklash.kernel.causes import cause_of
from aarklash.kernel.errors import BadInput
from aarklash.kernel.files import UNWRITTEN, drafting, failing, is_device, patiently
from aarklash.kernel.formats import Damaged, refuse_newer
from aarklash.kernel.language import N_, tr
from aarklash.store.connections import StoreFailed, failing_clearly, looking_at
from aarklash.store.database import DATABASE, Store
from aarklash.store.folder import scratch_in

VERSION = 1
MOST_FILES = 100_000
MOST_BYTES = 16 * 2**30
_LABEL = "aarklash-backup.json"
# SQLite reads only where it can make an index beside the file, which a full or a read-only disk refuses.
_NO_INDEX = ("SQLITE_IOERR_SHMSIZE", "SQLITE_CANTOPEN", "SQLITE_READONLY")
_DAMAGE = (BadZipFile, Damaged, EOFError, RuntimeError, UnicodeError, OverflowError, struct.error, zlib.error)


class Restored(NamedTuple):
    games: int
    events: int
    files: list[str]
    # Files, games and events that the folder already has in another state.
    kept: list[str]


def back_up(home: Path, path: Path) -> list[str]:
    """Returns the names of the files that it holds."""
    if not os.path.isdir(home):  # noqa: PTH112
        raise BadInput(tr("{home}: there is no data folder yet, so nothing to back up", home=home))
    if _real(path).is_relative_to(_real(home)):
        raise BadInput(tr("{path}: keep a backup outside the data folder", path=path))
    if os.path.lexists(path):
        raise BadInput(tr("{path}: it already exists; choose another name", path=path))
    with failing(UNWRITTEN, path), scratch_in(path.parent) as scratch:
        (packed := scratch / "backup.zip").touch(mode=0o600)  # it holds the seeds and the tokens
        with ZipFile(packed, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
            names = _pack(home, archive, scratch, path)
        _move(packed, path)
    return names


def _real(path: Path) -> Path:
    """`Path.resolve` raises at a link that leads to itself."""
    return Path(os.path.realpath(path))


def _pack(home: Path, archive: ZipFile, scratch: Path, path: Path) -> list[str]:
    files = dict(sorted(_files(home)))
    if (home / DATABASE).exists():
        files = {DATABASE: _snapshot(home / DATABASE, scratch / DATABASE)} | files
    sizes = {}
    for name, file in files.items():
        with suppress(FileNotFoundError):  # its owner has just deleted it
            sizes[name] = file.stat().st_size
    # What could not be restored is no backup.
    _check_size(list(sizes.values()), path)
    for name in sizes:
        _check_name(name, path)
        try:
            patiently(partial(archive.write, files[name], name))
        except FileNotFoundError:
            continue
        except (PermissionError, UnicodeError) as error:
            raise _unsaved(files[name], error) from None
    names = archive.namelist()
    archive.writestr(_LABEL, msgspec.json.encode({"version": VERSION}))
    return names


def _unsaved(path: object, error: Exception) -> BadInput:
    return BadInput(tr("{path}: cannot be backed up: {cause}", path=path, cause=cause_of(error)))


def _files(home: Path) -> Iterator[tuple[str, Path]]:
    """All but the database and what is hidden. A linked folder is followed, unless it leads back up."""

    def fail(error: OSError) -> None:
        if not isinstance(error, FileNotFoundError):
            raise _unsaved(error.filename, error)

    for top, folders, files in os.walk(home, onerror=fail, followlinks=True):
        here = Path(top)
        above = {_real(one) for one in (here, *here.parents)}
        folders[:] = [one for one in folders if not one.startswith(".") and _real(here / one) not in above]
        for file in (here / one for one in files if not one.startswith(".")):
            name = file.relative_to(home).as_posix()
            if not name.lower().startswith(DATABASE) and name != _LABEL and file.is_file():
                yield name, file


def _snapshot(database: Path, copy: Path) -> Path:
    """One read transaction, so the copy is whole and the server's writes go on."""

    def copy_from(source: Path) -> None:
        with closing(looking_at(source)) as connection:
            connection.execute("PRAGMA schema_version")  # VACUUM would not tell why it cannot read
            connection.execute("VACUUM INTO CAST(? AS TEXT)", (os.fsencode(copy.absolute()),))

    try:
        with failing_clearly():
            try:
                copy_from(database)
            except sqlite3.OperationalError as error:
                if not error.sqlite_errorname.startswith(_NO_INDEX):
                    raise
                # Any server would have made the index, so nobody is writing.
                source = Path(shutil.copyfile(database, copy.with_name("source")))
                with suppress(FileNotFoundError):
                    shutil.copyfile(f"{database}-wal", f"{source}-wal")
                copy_from(source)
    except (StoreFailed, PermissionError) as error:
        raise _unsaved(database, error) from None
    return copy


def _move(file: Path, path: Path) -> None:
    with drafting(path) as draft:
        shutil.move(file, draft)


def restore(home: Path, path: Path) -> Restored:
    """Brings back whatever the folder lacks. Nothing that it has is changed, so it can be run again after a failure."""
    with failing(N_("{path}: cannot be restored: {cause}"), path):
        home.mkdir(parents=True, exist_ok=True)
        with scratch_in(home) as scratch:
            return _merge(home, _unpack(path, scratch), path)


def _unpack(path: Path, folder: Path) -> dict[str, Path]:
    """Under numbers, since the disk may not tell two names apart."""
    try:
        with _opened(path) as archive:
            members = _members(archive)
            with archive.open(_plain(members.pop(_LABEL))) as label:
                refuse_newer(label.read(2**16), path, VERSION)
            _check_size([one.file_size for one in members.values()], path)
            for name in members:
                _check_name(name, path)
            # An archiver's own files, such as a Mac adds.
            members = {name: one for name, one in members.items() if "/." not in f"/{name}"}
            # Filling the disk, even for a moment, would stop the games under way.
            if sum(one.file_size for one in members.values()) > shutil.disk_usage(folder).free:
                raise OSError(tr("the disk is too full to unpack it"))
            files = {name: folder / str(number) for number, name in enumerate(members)}
            for name, one in members.items():
                with archive.open(_plain(one)) as source, files[name].open("wb") as copy:
                    shutil.copyfileobj(source, copy)
    except _DAMAGE as error:
        cause = cause_of(error)
        raise BadInput(tr("{path}: not a backup, or a damaged one: {cause}", path=path, cause=cause)) from None
    return files


def _opened(path: Path) -> ZipFile:
    """A Mac writes names in UTF-8 without saying so."""
    try:
        return ZipFile(path, metadata_encoding="utf-8")
    except UnicodeDecodeError:
        return ZipFile(path)


def _members(archive: ZipFile) -> dict[str, ZipInfo]:
    """A backup that was unpacked and packed again lies in a folder of its own."""
    files = {one.filename: one for one in archive.infolist() if not one.filename.endswith("/")}
    if not (labels := [name for name in files if name.rpartition("/")[2] == _LABEL]):
        raise BadZipFile(tr("{name} is missing", name=_LABEL))
    top = min(labels, key=len).removesuffix(_LABEL)
    return {name.removeprefix(top): one for name, one in files.items() if name.startswith(top)}


def _plain(member: ZipInfo) -> ZipInfo:
    """With the other methods, `zipfile` puts no bound on what one read unpacks."""
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise BadZipFile(tr("{name} is not compressed with Deflate", name=member.filename))
    return member


def _check_size(sizes: Sequence[int], path: Path) -> None:
    if len(sizes) > MOST_FILES or sum(sizes) > MOST_BYTES:
        words = {"files": MOST_FILES, "size": MOST_BYTES // 2**30}
        raise BadInput(tr("{path}: over the limit of {files} files or {size} GB", path=path, **words))


def _check_name(name: str, path: Path) -> None:
    # Windows reads the most into a name: drives, both slashes, and dots or spaces that it drops.
    parts = re.split(r"[/\\]", name)
    astray = PureWindowsPath(name).anchor or not all(one.strip(". ") for one in parts)
    if os.name == "nt":
        astray = astray or any(re.search(r'[:*?"<>|]|[. ]$', one) or is_device(one) for one in parts)
    if astray or (name != DATABASE and name.lower().startswith(DATABASE)):
        raise BadInput(tr("{path}: {name} has no place in the data folder", path=path, name=name))


def _merge(home: Path, unpacked: dict[str, Path], path: Path) -> Restored:
    games, events, kept, files = 0, 0, list[str](), []
    if database := unpacked.pop(DATABASE, None):
        # Opening the copy brings it up to today's tables, or refuses it before anything is changed.
        with closing(Store(database, name=path)) as old:
            old.check()
            with closing(Store(home / DATABASE)) as store:
                games, events, kept = store.take_missing(old)
    for name, file in sorted(unpacked.items()):
        if not (home / name).exists():
            (home / name).parent.mkdir(parents=True, exist_ok=True)
            _move(file, home / name)
            files.append(name)
        elif not filecmp.cmp(home / name, file, shallow=False):
            kept.append(name)
    return Restored(games, events, files, kept)
