"""Where each member stands in a Unit's ranks (1.3.2)."""

from functools import lru_cache
from typing import NamedTuple

from aarklash.cards.profiles import BASE_SIZE, Base
from aarklash.editions.ragnarok.activation.altitudes import bound_for
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.state import Shape
from aarklash.geometry.shapes import HEADINGS, Box, Point, Pose, pose

# Between the bases of a scattered Unit. In close formation they touch.
SPACING = 3.0


class Ranks(NamedTuple):
    """Members in the order of their places, each ahead of the Unit's centre and beside it."""

    members: tuple[int, ...]
    offsets: tuple[Point, ...]
    width: float
    depth: float

    def at(self, centre: Pose) -> dict[int, Pose]:
        ux, uy = HEADINGS[centre.facing]
        return {
            member: pose(centre.x + ux * ahead - uy * beside, centre.y + uy * ahead + ux * beside, centre.facing)
            for member, (ahead, beside) in zip(self.members, self.offsets, strict=True)
        }

    def footprint(self, centre: Pose, margin: float = 0.0) -> Box:
        return Box(centre, self.width + 2 * margin, self.depth + 2 * margin)


def ranks_of(field: Field, unit: int, shape: Shape | None = None) -> Ranks:
    """As they will be when its move ends. In the air all stand on one counter, as large as their largest base."""
    if not bound_for(field, unit):
        return in_formation(field, unit, shape)
    members = field.unit(unit).members
    widths, depths = zip(*[BASE_SIZE[field[one].profile.base] for one in members], strict=True)
    return Ranks(members, ((0.0, 0.0),) * len(members), max(widths), max(depths))


def in_formation(field: Field, unit: int, shape: Shape | None = None) -> Ranks:
    """Independents take the middle of the first rank, and musicians and standard-bearers that of the second."""
    me = field.unit(unit)
    shape = shape or me.shape
    front = max(min(shape.front, len(me.members)), 1)
    troops = [one for one in me.members if not field[one].independent]
    others = me.members[len(troops) :]
    aides = [one for one in others if field[one].profile.role]
    foremost = [one for one in others if one not in aides]
    if shape.sheltered:
        order = troops + aides + foremost
    else:
        beside = max(front - len(foremost), 0)
        order = foremost + troops[:beside] + aides + troops[beside:]
    offsets, width, depth = _laid_out(tuple([field[one].profile.base for one in order]), front, shape.scattered)
    return Ranks(tuple(order), offsets, width, depth)


@lru_cache(maxsize=2048)
def _laid_out(bases: tuple[Base, ...], front: int, scattered: bool) -> tuple[tuple[Point, ...], float, float]:
    space, places, back, width = SPACING * scattered, [], 0.0, 0.0
    for first in range(0, len(bases), front):
        sizes = [BASE_SIZE[base] for base in bases[first : first + front]]
        # From the middle outwards, to the left and the right in turn.
        left = right = 0.0
        across = []
        for number, (wide, _) in enumerate(sizes):
            if number % 2:
                across.append(left - space - wide / 2)
                left -= space + wide
            else:
                across.append(right + space * bool(number) + wide / 2)
                right += space * bool(number) + wide
        places += [(back + deep / 2, at - (left + right) / 2) for at, (_, deep) in zip(across, sizes, strict=True)]
        back, width = back + max(deep for _, deep in sizes) + space, max(width, right - left)
    depth = back - space
    return tuple((depth / 2 - behind, beside) for behind, beside in places), width, depth


def usual_front(count: int, *, marksmen: bool = False) -> int:
    """Marksmen stand in two ranks, so that all fire, and others about twice as wide as deep."""
    if count <= 4:
        return count
    return min(-(-count // 2), 12) if marksmen else min(round((2 * count) ** 0.5), count)
