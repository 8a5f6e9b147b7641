"""The scenario file: deployment zones, objectives, duration and victory points."""

from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Self

from msgspec import Meta, Struct

from aarklash.cards.profiles import Figure, Name, slug
from aarklash.editions.common.battlefield import Battlefield, Coordinate, Extent
from aarklash.editions.skirmish.state import Bounds, Objective, Scenario
from aarklash.geometry.shapes import TOLERANCE
from aarklash.kernel.documents import Document, Place
from aarklash.kernel.errors import BadInput
from aarklash.kernel.files import toml_files
from aarklash.kernel.folders import home
from aarklash.kernel.language import N_, tr, translated

# A deployment zone takes the largest base either way round, and a small army. The book's least is 10 x 20 cm.
LEAST_SIDE, LEAST_AREA = 5, 200
_LARGEST_TABLE = (500.0, 500.0)


class Victory(StrEnum):
    CONTROL = "control"
    EXECUTION = "execution"


class Zone(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A rectangle about (x, y), as scenery is. `length` runs from west to east."""

    x: Coordinate
    y: Coordinate
    length: Extent
    width: Extent

    @property
    def bounds(self) -> Bounds:
        along, across = self.length / 2, self.width / 2
        left, top, right, bottom = self.x - along, self.y - across, self.x + along, self.y + across
        return round(left, 3), round(top, 3), round(right, 3), round(bottom, 3)


class Prize(Zone, frozen=True, kw_only=True):
    name: Name
    points: tuple[Figure, Figure] = (1, 1)


class ScenarioFile(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: Name
    summary: Annotated[str, Meta(max_length=2000)] = ""
    rounds: Annotated[int, Meta(ge=1, le=100)] = 6
    victory: Victory = Victory.CONTROL
    deployment: tuple[Zone, ...] = ()
    objectives: Annotated[tuple[Prize, ...], Meta(max_length=20)] = ()

    @classmethod
    def of(cls, scenario: Scenario) -> Self:
        """A scenario as a file would hold it. Its names are still empty if it comes from the book."""
        return cls(
            name=scenario.name,
            summary=scenario.summary,
            rounds=scenario.rounds,
            victory=Victory(scenario.victory),
            deployment=tuple(Zone(**_rectangle(bounds)) for bounds in scenario.deployment),
            objectives=tuple(
                Prize(name=one.name, points=one.points, **_rectangle(one.bounds)) for one in scenario.objectives
            ),
        )


def _rectangle(bounds: Bounds) -> dict[str, float]:
    left, top, right, bottom = bounds
    return {"x": (left + right) / 2, "y": (top + bottom) / 2, "length": right - left, "width": bottom - top}


def problems(file: ScenarioFile, size: tuple[float, float] | None = None) -> Iterator[tuple[Place, str]]:
    """Why a scenario cannot be played on a table of this size, or with no size on any table."""
    if len(file.deployment) != 2:
        yield (
            ("deployment",),
            tr("there must be two [[deployment]] zones, one for each seat, not {count}", count=len(file.deployment)),
        )
        return
    for seat, zone in enumerate(file.deployment):
        what = tr("the second deployment zone") if seat else tr("the first deployment zone")
        if stray := _off_the_table(zone, size):
            yield ("deployment", seat), f"{what} {stray}"
        if min(zone.length, zone.width) < LEAST_SIDE or zone.length * zone.width < LEAST_AREA:
            least = tr(
                "{least_side} cm each way and {least_area} square cm", least_side=LEAST_SIDE, least_area=LEAST_AREA
            )
            yield (
                ("deployment", seat),
                tr(
                    "{what} is too small, at {length:g} x {width:g} cm; it needs {least}",
                    what=what,
                    length=zone.length,
                    width=zone.width,
                    least=least,
                ),
            )
    a, b = (zone.bounds for zone in file.deployment)
    if all(min(a[axis + 2], b[axis + 2]) - max(a[axis], b[axis]) > TOLERANCE for axis in (0, 1)):
        yield ("deployment", 1), tr("the deployment zones overlap")
    for number, prize in enumerate(file.objectives):
        if stray := _off_the_table(prize, size):
            yield ("objectives", number), tr('the objective "{name}" {stray}', name=prize.name, stray=stray)
        if min(prize.length, prize.width) < 1:
            yield (
                ("objectives", number),
                tr('the objective "{name}" is too small; it needs 1 cm each way', name=prize.name),
            )
    if file.victory is Victory.CONTROL and not any(any(prize.points) for prize in file.objectives):
        yield ("victory",), tr("nobody can win by control without an objective that is worth points")


def _off_the_table(zone: Zone, size: tuple[float, float] | None) -> str | None:
    (left, top, right, bottom), (length, width) = zone.bounds, size or _LARGEST_TABLE
    beyond, edge = max(
        (-left, N_("west")), (-top, N_("north")), (right - length, N_("east")), (bottom - width, N_("south"))
    )
    table = tr("a table of {length:g} x {width:g} cm", length=length, width=width) if size else tr("any table")
    return (
        tr(
            "is off the table: it goes {beyond:g} cm past the {edge} edge of {table}",
            beyond=beyond,
            edge=translated(edge),
            table=table,
        )
        if beyond > TOLERANCE
        else None
    )


def read_scenario_file(document: Document, size: tuple[float, float] | None = None) -> ScenarioFile:
    data = dict(document.data)
    if isinstance(data.get("victory"), str):
        data["victory"] = slug(data["victory"])
    file = document.convert(data, ScenarioFile)
    for place, cause in problems(file, size):
        document.fail(place, cause)
    return file


def read_scenario(path: Path, battlefield: Battlefield) -> Scenario:
    file = read_scenario_file(Document(path), (battlefield.length, battlefield.width))
    return laid_on(battlefield, file, path.stem[:200])


def laid_on(battlefield: Battlefield, file: ScenarioFile, key: str) -> Scenario:
    for _, cause in problems(file, (battlefield.length, battlefield.width)):
        raise BadInput(f"{file.name}: {cause}")
    return Scenario(
        id=key,
        rounds=file.rounds,
        victory="execution" if file.victory is Victory.EXECUTION else "control",
        deployment=(file.deployment[0].bounds, file.deployment[1].bounds),
        objectives=tuple(Objective(one.bounds, one.points, one.name) for one in file.objectives),
        name=file.name,
        summary=file.summary,
    )


def read_scenario_name(path: Path) -> tuple[str, str]:
    """The name and the summary. Raises `BadInput` for a scenario that no table could take."""
    file = read_scenario_file(Document(path))
    return file.name, file.summary


def scenario_files() -> dict[str, Path]:
    """The user's scenarios by id."""
    return toml_files(home() / "scenarios")
