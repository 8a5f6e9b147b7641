"""Who sees whom."""

from collections.abc import Collection

from aarklash.cards.profiles import STATURE
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import Box, overlap
from aarklash.geometry.sight import Sight, eye, in_front, sight


def line_of_sight(
    table: Table, source: int, target: int, base: Box | None = None, ignoring: Collection[int] = ()
) -> Sight:
    """What a fighter sees of another, from where he stands or from a base that he might move to."""
    if base is None:
        if target in table.foes(source):
            return Sight.CLEAR
        base = table.box(source)
    seen = table.box(target)
    if not in_front(base, seen):
        return Sight.NONE
    fighters = table.state.fighters
    tallest = max(STATURE[fighters[source].profile.size], STATURE[fighters[target].profile.size])
    margin = seen.radius + base.radius + 4
    left, right = min(base.x, seen.x) - margin, max(base.x, seen.x) + margin
    top, bottom = min(base.y, seen.y) - margin, max(base.y, seen.y) + margin
    obstacles = [
        (box, STATURE[fighters[other].profile.size] >= tallest)
        for other, box in enumerate(table.layout.boxes)
        if box is not None
        and left < box.x < right
        and top < box.y < bottom
        and other not in (source, target)
        and other not in ignoring
        and not table.modify(Hook.UNOBTRUSIVE, other, False)
    ]
    x, y = eye(base)
    # Scenery that can be walked into neither blinds a fighter inside it nor hides him.
    obstacles += [
        (box, stature >= tallest and not overlap(box, seen))
        for box, stature in table.terrain.standing
        if box.distance_to(x, y) > 0
    ]
    return sight(base, seen, obstacles)
