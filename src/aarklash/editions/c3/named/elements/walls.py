"""The walls of fire and of earth."""

from collections.abc import Iterator

from msgspec.structs import replace

from aarklash.editions.c3.named.elements.cards import ELEMENTALS
from aarklash.editions.common.battlefield import Footing
from aarklash.editions.common.hooks import About
from aarklash.editions.common.mystic.powers import Cast, Outcome
from aarklash.editions.skirmish.ground.spots import choose_spot, keep_clear, merit, origin_of, sees_spot, spots_for
from aarklash.editions.skirmish.ground.zones import ENTERED, Zone, lay, zone
from aarklash.editions.skirmish.pieces import Script
from aarklash.editions.skirmish.rules.damage import Harm
from aarklash.editions.skirmish.rules.wounds import wound_directly
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import HEADINGS, TOLERANCE, Pose, bearing, distance, pose
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.errors import Refused
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_RANGE = _LONGEST = 10
_THICKNESS = 1


def _beside(at: Pose, turn: int, far: float) -> Pose:
    ux, uy = HEADINGS[(at.facing + turn) % 360]
    return pose(at.x + ux * far, at.y + uy * far, at.facing)


class _Raises(Outcome, frozen=True):
    """A wall between two points."""

    zone: str

    def _between(self, owner: int, start: Pose, end: Pose) -> Zone:
        facing, length = bearing(start.x, start.y, end.x, end.y) + 90, distance(start.x, start.y, end.x, end.y)
        middle = pose((start.x + end.x) / 2, (start.y + end.y) / 2, facing)
        return Zone(self.zone, owner, middle, size=(round(length, 3), _THICKNESS), until=Until.GAME)

    def _check(self, table: Table, owner: int, start: Pose, end: Pose) -> None:
        if not _THICKNESS <= distance(start.x, start.y, end.x, end.y) <= _LONGEST + TOLERANCE:
            raise Refused("refusal.wall-length", least=_THICKNESS, reach=_LONGEST)
        keep_clear(table, self._between(owner, start, end))

    def _sound(self, table: Table, owner: int) -> Iterator[tuple[Pose, Pose]]:
        """The ends of walls that he can raise across the ways that lead from him."""
        base = origin_of(table, owner)
        for middle in dict.fromkeys(spots_for(table, owner, base, _RANGE - 2)):
            ends = (_beside(middle, -90, _LONGEST / 2), _beside(middle, 90, _LONGEST / 2))
            if all(base.distance_to(at.x, at.y) <= _RANGE and sees_spot(table, owner, at.x, at.y) for at in ends):
                try:
                    self._check(table, owner, *ends)
                except Refused:
                    continue
                yield ends

    def apply(self, table: Table, cast: Cast, fighter: int) -> Rule[object]:
        owner, counter = cast.caster, Zone(self.zone, cast.caster, radius=_THICKNESS / 2)
        if table[owner].pose is None:
            return None
        walls = dict(sorted(self._sound(table, owner), key=lambda ends: -merit(table, self._between(owner, *ends))))
        starts = [*walls, *spots_for(table, owner, origin_of(table, owner), _RANGE)]
        start = yield from choose_spot(table, counter, _RANGE, clear=0, kind="wall-start", spots=starts)
        if start is None:
            return None
        ends = [_beside(start, turn, far) for far in (_LONGEST, 5, 1.5) for turn in range(90, 450, 45)]
        end = yield from choose_spot(
            table,
            replace(counter, at=start),
            _RANGE,
            also=lambda at: self._check(table, owner, start, at),
            kind="wall-end",
            spots=[walls[start], *ends] if start in walls else ends,
            ring=(start, _LONGEST),
        )
        return None if end is None else lay(table, self._between(owner, start, end))


def _burn(table: Table, fighter: int, borne: Borne, about: About) -> Rule[None]:
    return wound_directly(table, borne.effect, fighter, Harm.LIGHT)


_FLAMES = zone(
    N_("Wall of fire"),
    N_("Blocks lines of sight on the ground. Whoever crosses it suffers a Light Wound."),
    Script(ENTERED, _burn),
    look="fire",
    hides=0,
    upkeep={"fire": 1},
    upkeep_in_sight=True,
)
_EARTHWORK = zone(
    N_("Wall of Earth"),
    N_("Blocks lines of sight on the ground, and cannot be crossed. RES 8, 5 S.P."),
    look="earth",
    hides=0,
    ground=Footing.UNCROSSABLE,
    res=8,
    structure=5,
    upkeep={"earth": 1},
    upkeep_in_sight=True,
)
_WALL = {"difficulty": 10, "reach": _RANGE, "frequency": None, "intensity": 3, "cost": 10}

EFFECTS = (
    ELEMENTALS.spell(
        N_("Wall of fire"),
        N_(
            "Raises a wall up to 10 cm long between two points in sight. It blocks sight on the ground, and whoever "
            "crosses it suffers a Light Wound. Each round that he sees it, he may keep it for 1 gem of Fire."
        ),
        price={"fire": 3},
        outcomes=(_Raises(_FLAMES.id),),
        aliases=("Mur de Feu",),
        **_WALL,
    ),
    ELEMENTALS.spell(
        N_("Wall of Earth"),
        N_(
            "Raises a wall up to 10 cm long between two points in sight: RES 8, 5 S.P. It blocks sight and movement "
            "on the ground. Each round that he sees it, he may keep it for 1 gem of Earth."
        ),
        price={"earth": 3},
        outcomes=(_Raises(_EARTHWORK.id),),
        aliases=("Mur de Terre",),
        **_WALL,
    ),
    _FLAMES,
    _EARTHWORK,
)
