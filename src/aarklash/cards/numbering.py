"""Telling namesakes apart."""

from collections.abc import Container, Iterator
from itertools import chain, count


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
