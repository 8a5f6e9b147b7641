"""The four deployments: their zones, and the edges by which reserves enter (2.1, 2.F to 2.I)."""

from typing import NamedTuple

from aarklash.editions.common.define import effect
from aarklash.editions.ragnarok.state import Rect, Setup
from aarklash.kernel.messages import N_

BATTLE, INTERCEPTION, AMBUSH, ENTRENCHMENT = "battle", "interception", "ambush", "entrenchment"
_NO_MANS_LAND, _MIDDLE = 45, 50

EFFECTS = (
    effect("battlefield", "", N_("Battle"), N_("The armies deploy along opposite edges, with 45 cm between them.")),
    effect("battlefield", "", N_("Interception"), N_("The armies deploy in two diagonally opposite quarters.")),
    effect(
        "battlefield",
        "",
        N_("Ambush"),
        N_("One army deploys in a strip 50 cm wide. The other takes both sides of it, with at least 30% in each."),
    ),
    effect(
        "battlefield",
        "",
        N_("Entrenchment"),
        N_("One army deploys in a square of 50 cm in the middle, and the other anywhere outside it."),
    ),
)


class Zone(NamedTuple):
    area: Rect
    # Towards the enemy.
    facing: int


class Edge(NamedTuple):
    """A stretch of the table's edge, as a rectangle with no depth, and the facing of those who enter by it."""

    span: Rect
    facing: int


def is_first(setup: Setup, seat: int) -> bool:
    return seat == setup.scenario.first


def zones(setup: Setup, seat: int) -> tuple[Zone, ...]:
    """The first seat has the bottom of the table, or its middle."""
    x, y, first = setup.battlefield.length, setup.battlefield.width, is_first(setup, seat)
    kind = setup.scenario.deployment
    if kind == INTERCEPTION:
        return (Zone((0, y / 2, x / 2, y), 270) if first else Zone((x / 2, 0, x, y / 2), 90),)
    top, bottom = (y - _MIDDLE) / 2, (y + _MIDDLE) / 2
    if kind == AMBUSH:
        return (Zone((0, top, x, bottom), 270),) if first else (Zone((0, 0, x, top), 90), Zone((0, bottom, x, y), 270))
    if kind == ENTRENCHMENT:
        left, right = (x - _MIDDLE) / 2, (x + _MIDDLE) / 2
        around = ((0, 0, x, top), 90), ((0, bottom, x, y), 270), ((0, 0, left, y), 0), ((right, 0, x, y), 180)
        return (Zone((left, top, right, bottom), 270),) if first else tuple(Zone(*one) for one in around)
    depth = (y - _NO_MANS_LAND) / 2
    return (Zone((0, y - depth, x, y), 270) if first else Zone((0, 0, x, depth), 90),)


def entries(setup: Setup, seat: int, round_number: int) -> tuple[Edge, ...]:
    """The diagrams are lost but for their rounds, so the edges are reconstructed."""
    x, y, first = setup.battlefield.length, setup.battlefield.width, is_first(setup, seat)
    kind, band = setup.scenario.deployment, min((round_number - 1) // 2, 2)

    def back(start: float = 0, end: float = 1, *, far: bool = False) -> Edge:
        """Fractions are counted from the seat's own corner."""
        a, b = sorted(x * (part if first else 1 - part) for part in (start, end))
        return Edge((a, y, b, y), 270) if first != far else Edge((a, 0, b, 0), 90)

    def side(start: float = 0, end: float = 1, *, far: bool = False) -> Edge:
        a, b = sorted(y * (1 - part if first else part) for part in (start, end))
        return Edge((0, a, 0, b), 0) if first != far else Edge((x, a, x, b), 180)

    everywhere, outer = (back(), back(far=True), side(), side(far=True)), (1 - _MIDDLE / y) / 2
    if kind == BATTLE:
        return (back(), *(side(0, band / 2, far=far) for far in (False, True) if band))
    if kind == INTERCEPTION:
        own = (back(0, 0.5 + band / 4), side(0, 0.5 + band / 4))
        return own + (back(0, 0.5, far=True), side(0, 0.5, far=True)) * (band == 2)
    if band == 2 or (kind == ENTRENCHMENT and not first):
        return everywhere
    if kind == ENTRENCHMENT:
        return everywhere[: max(round_number - 2, 0)]
    if first:
        return tuple(side(outer, 1 - outer, far=far) for far in (False, True))
    flanks = [side(start, start + outer, far=far) for start in (0, 1 - outer) for far in (False, True)]
    return everywhere[:2] + tuple(flanks) * band
