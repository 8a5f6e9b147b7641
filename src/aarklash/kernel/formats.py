"""Stored JSON, which names its format and its version."""

from typing import TypeVar

import msgspec
from msgspec import Struct

from aarklash.kernel.causes import cause_of
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr

T = TypeVar("T")


class Stamp(Struct):
    """All that every version of a format must keep."""

    format: str = ""
    version: int = 0


class Damaged(BadInput):
    """It is not the JSON that it should be. The text is the cause alone."""


def decoded(text: str | bytes, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Damaged(cause_of(error)) from None


def is_of(text: str | bytes, path: object, format: str, version: int) -> bool:
    """Whether it is of this format. One from a newer release is refused, before its shape is looked at."""
    stamp = decoded(text, Stamp)
    if stamp.format == format and stamp.version > version:
        raise too_new(path, stamp.version, version)
    return stamp.format == format


def refuse_newer(text: str | bytes, path: object, version: int) -> None:
    """For JSON that has a version, and whose place says what it is."""
    if (found := decoded(text, Stamp).version) > version:
        raise too_new(path, found, version)


def too_new(path: object, version: object, ours: int) -> BadInput:
    words = {"path": path, "version": version, "ours": ours}
    return BadInput(tr("{path}: a newer Aarklash wrote it (format {version}; this one reads {ours})", **words))
