"""Telling namesakes apart."""

from collections.abc import Container, Iterable, Iterator
from itertools import chain, count

from aarklash.kernel.files import is_device


class Numbering:
    """Gives "guard", then "guard-2". It goes on from its last number, so that many namesakes cost no more each."""

    def __init__(self, joint: str = "-") -> None:
        self._joint = joint
        self._numbers: dict[str, Iterator[int]] = {}
        self._given: set[str] = set()

    def free(self, wanted: str, taken: Container[str] = ()) -> str:
        """A name that is not `taken`, and has not been given before."""
        numbered = (f"{wanted}{self._joint}{number}" for number in self._numbers.setdefault(wanted, count(2)))
        name = next(one for one in chain([wanted], numbered) if one not in taken and one not in self._given)
        self._given.add(name)
        return name


def free_stem(wanted: str, taken: Iterable[str]) -> str:
    """For a new file, on any system: some ignore case, and Windows keeps names such as "con"."""
    return Numbering().free(wanted, {*map(str.casefold, taken), *filter(is_device, [wanted])})
