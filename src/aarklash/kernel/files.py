"""Reading and writing users' files, whatever their editor did to them."""

import codecs
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_text(path: Path, most_bytes: int) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except (OSError, ValueError) as error:
        raise BadInput(
            tr("{path}: cannot be read: {cause}", path=path, cause=getattr(error, "strerror", None) or error)
        ) from None
    return decode_text(data, str(path), most_bytes)


def decode_text(data: bytes, path: str, most_bytes: int) -> str:
    if len(data) > most_bytes:
        raise BadInput(
            tr("{path}: larger than the limit of {most_bytes} MB", path=path, most_bytes=most_bytes // 2**20)
        )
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


def write_whole(path: Path, data: bytes) -> None:
    with drafting(path) as draft:
        draft.write_bytes(data)


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """A file to write, which then replaces `path` in one move, so that a failure leaves the old one."""
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".aarklash-") as folder:
            yield (draft := Path(folder, "draft"))
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise BadInput(tr("{path}: cannot be written: {cause}", path=path, cause=error.strerror)) from None
