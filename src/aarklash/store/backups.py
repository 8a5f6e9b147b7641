"""The whole data folder as one zip file. Both directions are safe while a server uses the folder."""

import filecmp
import shutil
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec

from aarklash.kernel.errors import BadInput
from aarklash.kernel.files import drafting
from aarklash.kernel.language import tr
from aarklash.store.database import DATABASE, Store

VERSION = 1
MOST_FILES = 100_000
MOST_BYTES = 16 * 2**30
_LABEL = "aarklash-backup.json"


class _Label(msgspec.Struct):
    version: int


class Restored(NamedTuple):
    games: int
    events: int
    files: list[str]
    # Files, games and events that the folder already has in another state.
    kept: list[str]


def back_up(home: Path, path: Path) -> list[str]:
    """Returns the names of the files that it holds."""
    if not home.is_dir():
        raise BadInput(tr("{home}: there is no data folder yet, so nothing to back up", home=home))
    if path.resolve().is_relative_to(home.resolve()):
        raise BadInput(tr("{path}: keep a backup outside the data folder", path=path))
    if path.exists():
        raise BadInput(tr("{path}: it already exists; choose another name", path=path))
    with drafting(path) as draft:
        draft.touch(mode=0o600)  # it holds the seeds and the tokens
        with ZipFile(draft, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
            if (home / DATABASE).exists():
                archive.write(_snapshot(home / DATABASE, draft.with_name(DATABASE)), DATABASE)
            for file in sorted(home.rglob("*")):
                _add(archive, file, file.relative_to(home).as_posix())
            names = archive.namelist()
            archive.writestr(_LABEL, msgspec.json.encode(_Label(VERSION)))
    return names


def _snapshot(database: Path, copy: Path) -> Path:
    try:
        with closing(sqlite3.connect(database)) as connection:
            # One read transaction, so the copy is whole and the server's writes go on.
            connection.execute("VACUUM INTO ?", (str(copy),))
    except sqlite3.Error as error:
        raise BadInput(tr("{path}: cannot be backed up: {cause}", path=database, cause=error)) from None
    return copy


def _add(archive: ZipFile, file: Path, name: str) -> None:
    if name.startswith(DATABASE) or name == _LABEL or "/." in f"/{name}" or not file.is_file():
        return
    try:
        archive.write(file, name)
    except FileNotFoundError:
        return  # its owner has just deleted it


def restore(home: Path, path: Path) -> Restored:
    """Brings back whatever the folder lacks. Nothing that it has is changed."""
    try:
        home.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=home, prefix=".aarklash-") as scratch:
            names = _unpack(path, Path(scratch))
            return _merge(home, Path(scratch), names, path)
    except OSError as error:
        raise BadInput(tr("{path}: cannot be restored: {cause}", path=path, cause=error.strerror or error)) from None


def _unpack(path: Path, folder: Path) -> list[str]:
    try:
        with ZipFile(path) as archive:
            members = [one for one in archive.infolist() if not one.is_dir()]
            if len(members) > MOST_FILES or sum(one.file_size for one in members) > MOST_BYTES:
                words = {"files": MOST_FILES, "size": MOST_BYTES // 2**30}
                raise BadInput(tr("{path}: over the limit of {files} files or {size} GB", path=path, **words))
            with archive.open(_LABEL) as label:
                if msgspec.json.decode(label.read(2**16), type=_Label).version > VERSION:
                    raise BadInput(tr("{path}: a newer Aarklash wrote it, and this one cannot read it", path=path))
            names = [one.filename for one in members if one.filename != _LABEL]
            for name in names:
                _check_name(name, path)
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                with archive.open(name) as source, (folder / name).open("wb") as copy:
                    shutil.copyfileobj(source, copy)
    except (BadZipFile, KeyError, EOFError, RuntimeError, zlib.error, msgspec.DecodeError) as error:
        raise BadInput(tr("{path}: not a backup, or a damaged one: {cause}", path=path, cause=error)) from None
    return names


def _check_name(name: str, path: Path) -> None:
    # Windows reads the most into a name: drives, and both slashes.
    place = PureWindowsPath(name)
    if place.anchor or ".." in place.parts or name.lower().startswith(f"{DATABASE}-"):
        raise BadInput(tr("{path}: {name} has no place in the data folder", path=path, name=name))


def _merge(home: Path, scratch: Path, names: list[str], path: Path) -> Restored:
    games, events, kept, files = 0, 0, list[str](), []
    if DATABASE in names:
        # Opening the copy brings it up to today's tables, or refuses it before anything is changed.
        with closing(Store(scratch / DATABASE, name=path)) as old, closing(Store(home / DATABASE)) as store:
            games, events, kept = store.take_missing(old)
    for name in sorted(set(names) - {DATABASE}):
        if not (home / name).exists():
            (home / name).parent.mkdir(parents=True, exist_ok=True)
            with drafting(home / name) as draft:
                (scratch / name).replace(draft)
            files.append(name)
        elif not filecmp.cmp(home / name, scratch / name, shallow=False):
            kept.append(name)
    return Restored(games, events, files, kept)
