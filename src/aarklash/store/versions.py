"""What a later release has written is refused, since writing it back would drop whatever this one does not know."""

import msgspec

from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr


class _Versioned(msgspec.Struct):
    version: int = 1


def refuse_newer(data: bytes | str | msgspec.Raw, newest: int, place: object) -> None:
    """Only the version is read, since nothing else need have kept its shape. Raises `msgspec.DecodeError` too."""
    if (version := msgspec.json.decode(data, type=_Versioned).version) > newest:
        raise too_new(place, version)


def too_new(place: object, version: int | str) -> BadInput:
    return BadInput(
        tr(
            "{place}: a newer Aarklash wrote it (version {version}), and this one cannot read it",
            place=place,
            version=version,
        )
    )
