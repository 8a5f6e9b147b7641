"""The ways and the lines of sight between the squares of a table, each worked out when it is first wanted."""

from collections.abc import Callable
from math import sqrt


class Way:
    """What a way costs for each centimetre as the crow flies, and the corners that it turns."""

    def __init__(self, toil: float, corners: list[tuple[float, float]]) -> None:
        self.toil, self.corners = toil, corners


class Land:
    """`find` and `look` take the numbers of two squares. `look` gives how much of one is seen from the other."""

    def __init__(
        self,
        length: float,
        width: float,
        columns: int,
        rows: int,
        find: Callable[[int, int], Way],
        look: Callable[[int, int], float],
    ) -> None:
        self.length, self.width = length, width
        self._columns, self._squares = columns, columns * rows
        self._across, self._down = (columns - 0.001) / length, (rows - 0.001) / width
        self._find, self._look = find, look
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


def clamp(value: float, least: float, most: float) -> float:
    return least if value < least else most if value > most else value


def span(dx: float, dy: float) -> float:
    return sqrt(dx * dx + dy * dy)


def squash(lead: float) -> float:
    return lead / sqrt(1.0 + lead * lead)
