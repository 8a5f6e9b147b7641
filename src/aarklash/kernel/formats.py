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
        raise BadInput(
            tr(
                "{path}: a newer Aarklash wrote it (format {version}; this one reads {ours})",
                path=path,
                version=stamp.version,
                ours=version,
            )
        )
    return stamp.format == format
