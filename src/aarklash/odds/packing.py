"""A position as one integer, and stand-ins for it that note which of its fields a rule reads.

A field has bits only once it has held two values. Until then a stand-in holds its value, and reading it costs nothing.
After that the stand-in holds the `Field` itself, and a property looks the value up. Copying a record copies
the `Field`, so whatever else is found in its place afterwards has been written.
"""

from collections.abc import Callable, Hashable, Mapping
from copy import copy
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import astuple

from aarklash.odds.subrules import TooLarge

_MOST_BITS, _MORE_BITS = 600, 5
EVERYTHING = (1 << _MOST_BITS) - 1


class _Shape(NamedTuple):
    """What a field holds when its value is split into further fields: a record of this kind, or a tuple of so many."""

    kind: Any
    length: int


class Field:
    __slots__ = (
        "below",
        "bits",
        "codes",
        "made",
        "owner",
        "packing",
        "parts",
        "shown",
        "slot",
        "spots",
        "stale",
        "values",
    )

    def __init__(self, packing: "Packing", first: Any, owner: "Field | None" = None) -> None:
        self.packing, self.owner, self.bits, self.below, self.stale = packing, owner, 0, 0, True
        self.spots: list[int] = []
        self.parts: dict[_Shape, list[Field]] = {}
        if (shape := packing.shape_of(first)) is not None:
            self.split(shape, first)
        self.values = {0: shape or first}
        self.codes = {shape or first: 0}
        # By code, what a rule is shown; and what a stand-in holds in this field's place.
        self.shown: dict[int, Any] = {}
        self.slot: Any = None
        # The real records that it has been unpacked to, by their bits.
        self.made: dict[int, Any] = {}

    def _outdate(self) -> None:
        self.packing.changed = self.stale = True
        if self.owner is not None and not self.owner.stale:
            self.owner._outdate()

    def split(self, shape: _Shape, value: Any) -> None:
        parts = value if shape.kind is tuple else [getattr(value, name) for name in shape.kind.__struct_fields__]
        self.parts[shape] = [Field(self.packing, part, self) for part in parts]
        self._outdate()

    def code(self, value: Any) -> int:
        if (code := self.codes.get(value)) is None:
            number = len(self.codes)
            if number >> len(self.spots):
                self.spots += self.packing.more_bits(1 if isinstance(value, bool) else _MORE_BITS)
                self.bits = sum(self.spots)
                self._outdate()
            code = sum([spot for place, spot in enumerate(self.spots) if number >> place & 1])
            self.codes[value], self.values[code], self.shown[code] = code, value, value
        return code

    def refresh(self) -> int:
        """Make the stand-ins anew, and give the bits of this field and all within it."""
        if not self.stale:
            return self.bits | self.below
        self.stale = False
        self.below = sum([part.refresh() for parts in self.parts.values() for part in parts])
        self.shown = dict(self.values)
        for shape, parts in self.parts.items():
            slots = [part.slot for part in parts]
            varying = tuple(index for index, part in enumerate(parts) if part.bits)
            made = tuple(slots) if shape.kind is tuple else _made(_stand_in(shape.kind, varying), slots)
            self.shown[self.codes[shape]] = made
        self.slot = self if self.bits else self.shown[0]
        return self.bits | self.below

    def value_at(self, at: int) -> Any:
        value = self.values[at & self.bits]
        if type(value) is not _Shape:
            return value
        if (made := self.made.get(key := at & (self.bits | self.below))) is None:
            parts = [part.value_at(at) for part in self.parts[value]]
            made = self.made[key] = tuple(parts) if value.kind is tuple else _made(value.kind, parts)
        return made


def _made(kind: type[Any], parts: list[Any]) -> Any:
    return kind(**dict(zip(kind.__struct_fields__, parts, strict=True)))


@lru_cache(maxsize=1024)
def _stand_in(kind: Any, varying: tuple[int, ...]) -> Any:
    def watched(slot: Any) -> property:
        held = slot.__get__

        def read(record: Any) -> Any:
            field = held(record)
            if type(field) is not Field:
                return field
            field.packing.seen |= field.bits
            return field.shown[field.packing.at & field.bits]

        return property(read, slot.__set__)

    def equals(record: Any, other: Any) -> bool:
        return isinstance(other, kind) and all(getattr(record, name) == getattr(other, name) for name in names)

    def keep(record: Any) -> int:
        # A record that is kept inside another value would be read later, at another position.
        raise TooLarge

    names = kind.__struct_fields__
    metaclass: Any = type(Struct)
    # Unlike its record, it is part of a cycle, which only the garbage collector frees.
    made = metaclass(kind.__name__, (kind,), {"stands_for": kind}, gc=True)
    for index in varying:
        setattr(made, names[index], watched(getattr(kind, names[index])))
    made.__eq__, made.__ne__, made.__hash__ = equals, lambda record, other: not equals(record, other), keep
    return made


class Packing:
    """`at` is the position that the stand-ins show, and `seen` gathers the bits that are read of it."""

    def __init__(self, state: Any, records: tuple[type[Any], ...]) -> None:
        self._records = (type(state), *records)
        self.at = self.seen = self._bits = self._wrote = self._put = 0
        # Whether fields or bits have been added. What was learnt before then did not note them.
        self.changed = False
        self._root = Field(self, state)
        (self._fields,) = self._root.parts.values()
        self._facts: dict[Hashable, dict[Hashable, Field]] = {}
        self.refresh()

    def refresh(self) -> None:
        self._root.refresh()
        self.changed, self.state = False, self._root.slot
        # For each mapping of facts that has been written, by its id: itself, the bits of its group, and their values.
        self._written: dict[int, tuple[Any, int, int]] = {}

    def reset(self, state: Any) -> None:
        """Undo what has been written to a copy of `state`."""
        for name, held, slot in zip(state.__struct_fields__, astuple(state), astuple(self.state), strict=True):
            if held is not slot:
                setattr(state, name, slot)

    def more_bits(self, count: int) -> list[int]:
        self._bits += count
        if self._bits > _MOST_BITS:
            raise TooLarge
        return [1 << place for place in range(self._bits - count, self._bits)]

    def shape_of(self, value: Any) -> _Shape | None:
        if isinstance(value, self._records):
            return _Shape(getattr(value, "stands_for", type(value)), 0)
        if type(value) is tuple and value and isinstance(value[0], self._records):
            return _Shape(tuple, len(value))
        return None

    def state_at(self, at: int) -> Any:
        return copy(self._root.value_at(at))

    def know(self, group: Hashable, facts: Mapping[Hashable, Hashable]) -> None:
        """The facts of the first position. Any other is None there."""
        self._facts.setdefault(group, {}).update({key: Field(self, value) for key, value in facts.items()})

    def reader(self, group: Hashable) -> Callable[[Hashable], Any]:
        fields = self._facts.setdefault(group, {})

        def read(key: Hashable) -> Any:
            field = fields.get(key)
            if field is None:
                return None
            self.seen |= field.bits
            return field.values[self.at & field.bits]

        return read

    def written(self, state: Any, facts: Mapping[Hashable, Mapping[Hashable, Hashable]]) -> tuple[int, int]:
        """The bits that a rule has left alone, and what it has put in the others."""
        self._wrote = self._put = 0
        for part, new in zip(self._fields, astuple(state), strict=True):
            if new is not part.slot:
                self._write(part, new)
        for group, values in facts.items():
            _, wrote, put = self._written.get(id(values)) or self._write_facts(group, values)
            self._wrote |= wrote
            self._put |= put
        return EVERYTHING ^ self._wrote, self._put

    def _write_facts(self, group: Hashable, values: Mapping[Hashable, Hashable]) -> tuple[Any, int, int]:
        fields = self._facts.setdefault(group, {})
        fields.update({key: Field(self, None) for key in values if key not in fields})
        put = sum([field.code(values.get(key)) for key, field in fields.items()])
        return self._written.setdefault(id(values), (values, sum([field.bits for field in fields.values()]), put))

    def _write(self, field: Field, value: Any) -> None:
        if type(value) is Field:
            self.seen |= value.bits
            value = value.shown[self.at & value.bits]
        shape = self.shape_of(value)
        self._put |= field.code(shape or value)
        self._wrote |= field.bits
        if shape is None:
            self._wrote |= field.below
            return
        if shape not in field.parts:
            field.split(shape, value)
        if len(field.parts) > 1:
            others = [part for other, parts in field.parts.items() if other != shape for part in parts]
            self._wrote |= sum([part.bits | part.below for part in others])
        if value is not field.shown.get(self.at & field.bits):
            held = value if shape.kind is tuple else astuple(value)
            for part, new in zip(field.parts[shape], held, strict=True):
                if new is not part.slot:
                    self._write(part, new)
