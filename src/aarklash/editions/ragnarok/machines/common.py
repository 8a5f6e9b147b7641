"""What the rules of machines share: pieces that keep their turn, and who stands in an area."""

from collections.abc import Callable, Iterable
from typing import Any, ClassVar

from aarklash.cards.profiles import Machine
from aarklash.editions.common.conditions import Condition
from aarklash.editions.common.define import effect
from aarklash.editions.common.hooks import About
from aarklash.editions.ragnarok.field import Field, bounds_of
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.pieces import Changes, Script, When
from aarklash.editions.ragnarok.state import Phase
from aarklash.editions.ragnarok.units.measures import able
from aarklash.geometry.shapes import TOLERANCE, Box, Pose, overlap, within_reach
from aarklash.kernel.effects import Borne, Effect, Piece
from aarklash.kernel.requests import Rule

# A Unit keeps clear of others as it moves, so this near a machine is in contact with it.
BESIDE = 2.5
_NO_MACHINE = Machine()


class ChangesFirst(Changes, frozen=True):
    order: ClassVar[int] = -2


class ChangesLast(Changes, frozen=True):
    order: ClassVar[int] = 2


class ScriptFirst(Script, frozen=True):
    order: ClassVar[int] = -2


class ScriptLast(Script, frozen=True):
    order: ClassVar[int] = 2


def bars(hook: str, *barred: str, when: Condition | None = None) -> Changes:
    """Takes these out of a hook's list."""
    return ChangesLast(
        hook, lambda field, bearer, borne, usual: tuple(one for one in usual if one not in barred), when=when
    )


def in_phase(phase: Phase, rule: Callable[[Field, int, Borne, About], Rule[Any]]) -> Script:
    return Script(Hook.PHASE_BEGINS, rule, when=When(lambda field, bearer, about: field.state.phase is phase))


def machine_ability(name: str, summary: str, *pieces: Piece, **more: Any) -> Effect:
    return effect("machine-ability", "", name, summary, *pieces, **more)


def machine_of(field: Field, fighter: int) -> Machine:
    return field[fighter].profile.machine or _NO_MACHINE


def _nearby(field: Field, area: Box, reach: float, level: int) -> Iterable[int]:
    units = [unit for unit in field.around(bounds_of([area]), reach + TOLERANCE) if unit.level == level]
    return (one for unit in units for one in unit.members if able(field, one))


def near_box(field: Field, area: Box, reach: float, level: int = 0) -> list[int]:
    return [one for one in _nearby(field, area, reach, level) if within_reach(area, field.box(one), reach)]


def near_point(field: Field, x: float, y: float, reach: float, level: int = 0) -> list[int]:
    found = _nearby(field, Box(Pose(x, y), 0, 0), reach, level)
    return [one for one in found if field.box(one).distance_to(x, y) <= reach + TOLERANCE]


def under(field: Field, area: Box, level: int = 0) -> list[int]:
    return [one for one in _nearby(field, area, 0, level) if overlap(area, field.box(one))]


def machine_state(name: str, summary: str, *pieces: Piece, **more: Any) -> Effect:
    """What a machine has by right of its card."""
    return effect("state", "war machines", name, summary, *pieces, chapter=9, **more)
