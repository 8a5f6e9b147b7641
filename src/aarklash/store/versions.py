"""What a later release has written is refused, since writing it back would drop whatever this one does not know."""

from aarklash.kernel.formats import is_of


def refuse_newer(data: bytes, newest: int, place: object) -> None:
    """For JSON that has a version, and whose place says what it is. Raises `BadInput`, or `Damaged`."""
    is_of(data, place, "", newest)
