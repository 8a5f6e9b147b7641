"""The table and its scenery."""

from enum import StrEnum
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from aarklash.cards.profiles import Name, slug
from aarklash.geometry.shapes import Box, pose
from aarklash.kernel.documents import Document
from aarklash.kernel.errors import BadInput
from aarklash.kernel.files import toml_files
from aarklash.kernel.folders import home
from aarklash.kernel.hints import did_you_mean
from aarklash.kernel.language import tr

if TYPE_CHECKING:
    from aarklash.geometry.loops.rects import Rect

_TABLES = Path(__file__).parent / "tables"
# The least height, in cm, at which scenery counts as Small, Medium, Large and Very Large.
_HEIGHTS = (2, 3, 5, 10)
_LOW_FLIGHT = 15
_WET = ("water", "marsh")
Extent = Annotated[float, Meta(gt=0, le=500)]
Coordinate = Annotated[float, Meta(ge=0, le=500)]


class Footing(StrEnum):
    OPEN = "open"
    ENCUMBERED = "encumbered"
    UNCROSSABLE = "uncrossable"


class Scenery(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A rectangle about (x, y): `length` runs along `angle`. `look` says how to draw it, and if it is water."""

    name: Name
    look: Name = "rock"
    x: Coordinate
    y: Coordinate
    length: Extent
    width: Extent
    angle: Annotated[int, Meta(ge=-360, le=360)] = 0
    height: Coordinate = 0.0
    ground: Footing = Footing.UNCROSSABLE


class Battlefield(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, cache_hash=True):
    name: Name
    length: Annotated[float, Meta(ge=50, le=500)] = 120.0
    width: Annotated[float, Meta(ge=20, le=500)] = 60.0
    scenery: Annotated[tuple[Scenery, ...], Meta(max_length=200)] = ()


class Terrain:
    """A battlefield's scenery as shapes, sorted by what it does."""

    def __init__(self, battlefield: Battlefield) -> None:
        shapes = [(Box(pose(one.x, one.y, one.angle), one.width, one.length), one) for one in battlefield.scenery]
        self.size = (battlefield.length, battlefield.width)
        self.names = {box: one.name for box, one in shapes}
        self.solid = [box for box, one in shapes if one.ground is Footing.UNCROSSABLE]
        # What a flyer at the lower altitude must go round.
        self.towering = [box for box, one in shapes if one.height > _LOW_FLIGHT]
        self.slow = [box for box, one in shapes if one.ground is Footing.ENCUMBERED]
        self.standing = [(box, sum(one.height >= least for least in _HEIGHTS)) for box, one in shapes if one.height]
        self.standing_rects: list[Rect | None] = [box.rect for box, _ in self.standing]
        self.water = [box for box, one in shapes if one.look in _WET]
        self.heights = {box: one.height for box, one in shapes}

    def solid_at(self, level: int) -> list[Box]:
        return (self.solid, self.towering, [])[level]

    def nearest_edge(self, x: float, y: float) -> int:
        """The heading from a point to the nearest edge of the table."""
        length, width = self.size
        return min((x, 180), (length - x, 0), (y, 270), (width - y, 90))[1]


@lru_cache(maxsize=16)
def terrain_of(battlefield: Battlefield) -> Terrain:
    return Terrain(battlefield)


def battlefield_files(own: bool = True, folder: Path | None = None) -> dict[str, Path]:
    """An edition's `folder`, the tables of all, then the user's, who never replace a built-in id."""
    files = (toml_files(folder) if folder else {}) | toml_files(_TABLES)
    return (
        files | {key: path for key, path in toml_files(home() / "tables").items() if key not in files} if own else files
    )


def load_battlefield(source: str | Path, folder: Path | None = None) -> Battlefield:
    """The table with this id, or in this file."""
    files = battlefield_files(folder=folder)
    path = files.get(str(source), Path(source))
    if str(source) == path.name and not path.suffix:
        raise BadInput(
            tr(
                "{source}: no such table{hint}; there are {names}",
                source=source,
                hint=did_you_mean(str(source), files),
                names=", ".join(files),
            )
        )
    return _built_in(path) if path.parent in (_TABLES, folder) else read_battlefield(Document(path))


@lru_cache(maxsize=32)
def _built_in(path: Path) -> Battlefield:
    return read_battlefield(Document(path))


def read_battlefield(document: Document) -> Battlefield:
    field = document.convert(document.data, Battlefield)
    # People write "Water", which would be drawn as nothing known, and be dry.
    return replace(field, scenery=tuple(replace(one, look=slug(one.look)[:200] or one.look) for one in field.scenery))
