"""The ways and the lines of sight between the squares of a table, each worked out when it is first wanted."""

from collections.abc import Callable
from math import sqrt
from typing import Final

# The room for a base is known at so many points along a square's side.
_FINE: Final = 5


class Way:
    """What a way costs for each centimetre as the crow flies, and the corners that it turns."""

    def __init__(self, toil: float, corners: list[tuple[float, float]]) -> None:
        self.toil, self.corners = toil, corners


class Land:
    """`find` and `look` take the numbers of two squares. `look` gives how much of one is seen from the other.

    `measure` gives the distance from a point to the nearest scenery.
    """

    def __init__(
        self,
        length: float,
        width: float,
        columns: int,
        rows: int,
        find: Callable[[int, int], Way],
        look: Callable[[int, int], float],
        measure: Callable[[float, float], float],
    ) -> None:
        self.length, self.width = length, width
        self._columns, self._squares = columns, columns * rows
        self._across, self._down = (columns - 0.001) / length, (rows - 0.001) / width
        self._find, self._look, self._measure = find, look, measure
        self._rooms: list[float] = [-1.0] * (self._squares * _FINE * _FINE)
        self._ways: list[Way | None] = [None] * (self._squares * self._squares)
        self._sights: list[float] = [-1.0] * (self._squares * self._squares)

    def square(self, x: float, y: float) -> int:
        return int(clamp(y, 0.0, self.width) * self._down) * self._columns + int(
            clamp(x, 0.0, self.length) * self._across
        )

    def way(self, start: int, goal: int) -> Way:
        way = self._ways[start * self._squares + goal]
        if way is None:
            way = self._ways[start * self._squares + goal] = self._find(start, goal)
        return way

    def sight(self, source: int, target: int) -> float:
        seen = self._sights[source * self._squares + target]
        if seen < 0.0:
            seen = self._sights[source * self._squares + target] = self._look(source, target)
        return seen

    def room(self, x: float, y: float) -> float:
        """The distance to the nearest scenery or edge of the table."""
        edge = min(min(x, self.length - x), min(y, self.width - y))
        if edge <= 0.0:
            return 0.0
        column, row = int(x * self._across * _FINE), int(y * self._down * _FINE)
        room = self._rooms[row * self._columns * _FINE + column]
        if room < 0.0:
            room = self._measure((column + 0.5) / self._across / _FINE, (row + 0.5) / self._down / _FINE)
            self._rooms[row * self._columns * _FINE + column] = room
        return min(room, edge)


def clamp(value: float, least: float, most: float) -> float:
    return least if value < least else most if value > most else value


def span(dx: float, dy: float) -> float:
    return sqrt(dx * dx + dy * dy)


def squash(lead: float) -> float:
    return lead / sqrt(1.0 + lead * lead)
