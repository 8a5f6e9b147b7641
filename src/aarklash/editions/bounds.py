"""What the fields of a position may hold, beyond their types: ids that exist, seats, and counts."""

from collections.abc import Callable, Container, Iterator, Mapping
from typing import Any

from msgspec import Struct

Bound = Callable[[Any], bool]
# By the type of a record, then by its fields' names, with spaces between those that share a bound.
Bounds = Mapping[type, Mapping[str, Bound]]


def among(*allowed: Container[Any]) -> Bound:
    """For a number, or for each in a tuple of any depth. None and texts pass."""

    def holds(value: Any) -> bool:
        if isinstance(value, tuple):
            return all(map(holds, value))
        return value is None or isinstance(value, str) or any(value in some for some in allowed)

    return holds


def sized(*lengths: int) -> Bound:
    return lambda value: len(value) in lengths


def numbered_from(first: int) -> Bound:
    return lambda records: all(one.id == number for number, one in enumerate(records, first))


def distinct(bound: Bound) -> Bound:
    return lambda values: len(set(values)) == len(values) and bound(values)


SEAT, COUNT = among((0, 1)), among(range(1000))


def breaches(value: Any, bounds: Bounds, place: str) -> Iterator[str]:
    """The places of the fields that are out of bounds."""
    if isinstance(value, tuple):
        for number, one in enumerate(value):
            if isinstance(one, tuple | Struct):
                yield from breaches(one, bounds, f"{place}[{number}]")
    elif type(value) in bounds:
        for names, bound in bounds[type(value)].items():
            yield from (f"{place}.{name}" for name in names.split() if not bound(getattr(value, name)))
        for name in value.__struct_fields__:
            yield from breaches(getattr(value, name), bounds, f"{place}.{name}")
