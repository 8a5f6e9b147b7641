"""Reading and writing users' files, whatever their editor did to them, and on any system."""

import codecs
import os
import re
import secrets
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar
from unicodedata import normalize

from aarklash.kernel.causes import cause_of
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import N_, tr

T = TypeVar("T")
FilePath = str | os.PathLike[str]
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
UNREAD, UNWRITTEN = N_("{path}: cannot be read: {cause}"), N_("{path}: cannot be written: {cause}")
# Windows will not replace or delete a file that another program has open, nor open one that is being replaced.
_WAITS = (0.01, 0.05, 0.1, 0.3, 0.5, 1.0) if sys.platform == "win32" else ()


@contextmanager
def failing(template: str, path: object) -> Iterator[None]:
    """What the system refuses becomes `BadInput`, with the `path` and the `cause` of a template."""
    try:
        yield
    except OSError as error:
        raise BadInput(tr(template, path=path, cause=cause_of(error))) from None


def is_device(stem: str) -> bool:
    """Whether Windows takes a file of this name, with any ending, for a device."""
    return re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)[\d¹²³]", stem.partition(".")[0].rstrip()) is not None


def as_typed(name: str) -> str:
    """A file's name as a keyboard gives it. macOS may store accents apart, and Linux bytes that are no text."""
    return normalize("NFC", name.encode(errors="replace").decode())


def toml_files(folder: Path) -> dict[str, Path]:
    """A folder's TOML files by id, which is the file's name. Hidden ones are the system's or an editor's."""
    return {as_typed(path.stem): path for path in sorted(folder.glob("[!.]*.[tT][oO][mM][lL]"), key=str)}


def read_bytes(path: Path, most_bytes: int) -> bytes:
    if "\0" in str(path):
        raise BadInput(tr(UNREAD, path=repr(str(path)), cause=tr("no such file or folder")))
    with failing(UNREAD, path), patiently(lambda: path.open("rb")) as file:
        # Asking for the limit would set that much memory aside, however small the file.
        data = file.read(min(size := os.fstat(file.fileno()).st_size, most_bytes) + 1)
        data += file.read(most_bytes + 1 - len(data)) if len(data) > size else b""
    return _within(data, path, most_bytes)


def _within(data: bytes, path: object, most_bytes: int) -> bytes:
    if len(data) > most_bytes:
        raise BadInput(tr("{path}: larger than the limit of {limit} MB", path=path, limit=most_bytes // 2**20))
    return data


def read_text(path: Path, most_bytes: int) -> str:
    return decode_text(read_bytes(path, most_bytes), str(path), most_bytes)


def decode_text(data: bytes, path: str, most_bytes: int) -> str:
    _within(data, path, most_bytes)
    # Without a mark, what is not UTF-8 comes from an older Windows editor.
    for encoding in [name for mark, name in _MARKS if data.startswith(mark)][:1] or ["utf-8-sig", "cp1252"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if not text.strip():
            raise BadInput(tr("{path}: the file is empty", path=path))
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
    raise BadInput(tr("{path}: not a text file; save it as UTF-8", path=path))


def decode_export(data: bytes, path: str, most_bytes: int) -> str:
    """As `decode_text`, and what spreadsheets also write: UTF-16 with no mark, and the Mac's and MS-DOS's text."""
    start = data[:200]
    if start.count(0) * 3 > len(start) and not start.startswith((b"\xff\xfe", b"\xfe\xff", b"\0\0")):
        data = (b"\xff\xfe" if start[0] else b"\xfe\xff") + data
    elif len(data) <= most_bytes and 0 not in data:
        try:
            data.decode()
        except UnicodeDecodeError:
            readings = [data.decode(encoding, "replace") for encoding in ("cp1252", "mac-roman", "cp850")]
            data = max(readings, key=lambda text: sum(map(text.count, "éèêàâîïôûùçäöü"))).encode()
    return decode_text(data, path, most_bytes)


def make_folder(path: Path) -> None:
    with failing(N_("{path}: cannot be made: {cause}"), path):
        path.mkdir(parents=True, exist_ok=True)


def delete_file(path: Path) -> bool:
    """Whether it was there."""
    with failing(N_("{path}: cannot be deleted: {cause}"), path), suppress(FileNotFoundError):
        patiently(path.unlink)
        return True
    return False


def write_whole(path: Path, data: bytes) -> None:
    with drafting(path) as draft:
        draft.write_bytes(data)


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """A file to write, which then replaces `path` in one move, so that a failure leaves the old one."""
    # A link stays one, and the file that it leads to is written.
    target = Path(os.path.realpath(path)) if os.path.islink(path) else path  # noqa: PTH114 - this one never raises
    # Not `tempfile`'s folder: on Windows, a file made there would stay closed to the folder's other users.
    folder = target.parent / f".aarklash-{secrets.token_hex(6)}"
    with failing(UNWRITTEN, path):
        if path.exists() and not path.is_file():
            raise BadInput(
                tr(UNWRITTEN, path=path, cause=tr("it is a folder") if path.is_dir() else tr("it is no plain file"))
            )
        folder.mkdir()
        try:
            yield (draft := folder / "draft")
            with draft.open("r+b") as file:
                _flush(file.fileno())
            with suppress(OSError):
                shutil.copymode(target, draft)
            patiently(lambda: draft.replace(target))
        finally:
            shutil.rmtree(folder, ignore_errors=True)
    # The move itself is the folder's to keep. Windows cannot open one, and has no need to.
    with suppress(OSError):
        handle = os.open(target.parent, os.O_RDONLY)
        try:
            _flush(handle)
        finally:
            os.close(handle)


def _flush(handle: int) -> None:
    os.fsync(handle)
    if sys.platform == "darwin":  # whose fsync stops at the drive's cache
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)


def patiently(act: Callable[[], T]) -> T:
    for wait in _WAITS:
        with suppress(PermissionError):
            return act()
        time.sleep(wait)
    return act()
