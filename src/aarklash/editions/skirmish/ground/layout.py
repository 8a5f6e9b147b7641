"""Where the bases stand, and which are in contact."""

from collections.abc import Mapping, Sequence
from itertools import starmap
from typing import TYPE_CHECKING

from msgspec import Struct

from aarklash.geometry.compiled import rects
from aarklash.geometry.shapes import TOLERANCE, Box

if TYPE_CHECKING:
    from aarklash.geometry.loops.rects import Rect


class Touch(Struct, frozen=True, gc=False):
    """Another base flat against an edge. It is in contact if they share enough of the shorter edge: about half."""

    other: int
    edge: int
    other_edge: int
    contact: bool


class Layout:
    """The bases by fighter, with None for one who is off the table, and their altitudes. A layout never changes."""

    __slots__ = ("_rects", "_touches", "airborne", "boxes", "half_will_do")

    def __init__(self, boxes: list[Box | None], airborne: Mapping[int, int], half_will_do: bool = False) -> None:
        self.boxes, self.airborne, self.half_will_do = boxes, airborne, half_will_do
        self._touches: dict[int, list[Touch]] = {}
        self._rects: list[Rect | None] | None = None

    def rects(self) -> "list[Rect | None]":
        """The bases as the compiled loops read them."""
        if self._rects is None:
            self._rects = [None if box is None else box.rect for box in self.boxes]
        return self._rects

    def moved(self, fighter: int, box: Box | None) -> "Layout":
        layout = Layout(self.boxes.copy(), self.airborne, self.half_will_do)
        layout.boxes[fighter] = box
        if self._rects:
            layout._rects = self._rects.copy()
            layout._rects[fighter] = None if box is None else box.rect
            # Only the neighbours of the place that he leaves, and of the one that he takes, have other contacts.
            layout._touches = self._touches.copy()
            layout._touches.pop(fighter, None)
            for place in (self.boxes[fighter], box):
                if place is not None:
                    rects.forget_around(layout._touches, self._rects, place.rect, 2 * TOLERANCE)
        return layout

    def box(self, fighter: int) -> Box:
        box = self.boxes[fighter]
        if box is None:
            raise LookupError(f"fighter {fighter} is not on the table")
        return box

    def around(self, box: Box, margin: float, fighter: int, level: int | None = None) -> list[tuple[int, Box]]:
        """The other bases at this fighter's altitude, or at `level`, that may be within `margin` of a shape."""
        near = rects.around(self.boxes, self._rects or self.rects(), box.rect, margin, fighter)
        if not self.airborne and not level:
            return near
        return self._at_level(near, self.airborne.get(fighter, 0) if level is None else level)

    def _at_level(self, near: list[tuple[int, Box]], level: int) -> list[tuple[int, Box]]:
        return [one for one in near if self.airborne.get(one[0], 0) == level]

    def in_the_way(self, fighter: int, reach: float, but: tuple[int, ...]) -> list[Box]:
        """The bases at a fighter's altitude that may be within reach of his, `but` for these."""
        box = self.box(fighter)
        if self.airborne or type(box) is not Box:
            return [base for other, base in self.around(box, reach, fighter) if other not in but]
        return rects.boxes_around(self.boxes, self.rects(), box.rect, reach, {fighter, *but})

    def touches(self, fighter: int) -> list[Touch]:
        found = self._touches.get(fighter)
        if found is None:
            box = self.boxes[fighter]
            found = [] if box is None else touching(box, self.around(box, TOLERANCE, fighter), self.half_will_do)
            self._touches[fighter] = found
        return found


def touching(box: Box, others: Sequence[tuple[int, Box]], half_will_do: bool = False) -> list[Touch]:
    return [*starmap(Touch, rects.touching(box.rect, others, half_will_do))] if others else []
