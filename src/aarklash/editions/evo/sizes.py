"""Heights, Force and line of sight ("Fighters Profiles"; "Line of Sight")."""

from collections.abc import Collection

from aarklash.cards.profiles import Base, Size
from aarklash.editions.skirmish.ground import gaits, vision
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.passengers import has_a_mount
from aarklash.editions.skirmish.rules import characteristics
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import TOLERANCE, Box, Pose, overlap
from aarklash.kernel.readings import Readings

readings = Readings()
# A figure: his height in cm.
HEIGHT = "height"
_HEIGHTS = {Size.SMALL: 2, Size.MEDIUM: 3, Size.LARGE: 5, Size.VERY_LARGE: 6}
_FORCE = {Size.SMALL: 1, Size.MEDIUM: 1, Size.LARGE: 2, Size.VERY_LARGE: 2}
_ANIMAL = 3


@readings(characteristics.force)
def force(table: Table, fighter: int) -> int:
    return max(table.modify(Hook.FORCE, fighter, _FORCE[table[fighter].profile.size]), 0)


@readings(gaits.height_of)
def height_of(table: Table, fighter: int) -> float:
    """The base tells the kinds of Large fighter apart."""
    card = table[fighter].profile
    height = _HEIGHTS[card.size]
    if card.size is Size.LARGE and card.base is Base.LARGE_CREATURE:
        height = _HEIGHTS[Size.VERY_LARGE]
    elif card.size is Size.LARGE and card.base is Base.CAVALRY and not has_a_mount(card):
        height = _ANIMAL
    return table.modify(HEIGHT, fighter, height)


@readings(vision.viewpoint)
def viewpoint(table: Table, base: Box) -> Box:
    """He looks from the centre of his base."""
    return Box(Pose(base.x, base.y, base.facing), 2 * base.half_width, 6 * TOLERANCE)


@readings(vision.screens)
def screens(
    table: Table, source: int, target: int, base: Box, ignoring: Collection[int] = (), purpose: str = ""
) -> list[tuple[Box, bool]]:
    """Whatever is higher than either of them hides, and anything else is ignored."""
    lower, seen = min(height_of(table, source), height_of(table, target)), table.box(target)
    others = vision.bystanders(table, source, target, base, ignoring)
    return [(box, True) for other, box in others if height_of(table, other) > lower] + [
        (box, not overlap(box, seen))
        for box, height in table.terrain.heights.items()
        if height > lower and box.distance_to(base.x, base.y) > 0
    ]
