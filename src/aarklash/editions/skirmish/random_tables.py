"""Ready-made scenery, and tables laid out with it from a seed."""

from random import Random

from msgspec.structs import replace

from aarklash.editions.common.battlefield import Battlefield, Footing, Scenery
from aarklash.geometry.shapes import Box, gap, near, pose

PRESETS = tuple(
    Scenery(name=look.capitalize(), look=look, x=0, y=0, length=length, width=width, height=height, ground=ground)
    for look, length, width, height, ground in (
        ("building", 9, 7, 12, Footing.UNCROSSABLE),
        ("wall", 12, 1.2, 2, Footing.UNCROSSABLE),
        ("rock", 5, 3.5, 3, Footing.UNCROSSABLE),
        ("tree", 2.5, 2.5, 12, Footing.UNCROSSABLE),
        ("wood", 13, 9, 2, Footing.ENCUMBERED),
        ("marsh", 12, 10, 0, Footing.ENCUMBERED),
        ("water", 9, 7, 0, Footing.UNCROSSABLE),
        ("rubble", 8, 7, 0, Footing.ENCUMBERED),
    )
)
# Wider than the widest base. With this round every obstacle, at the table's edges too, no ground is shut off.
LANE = 6.0
_AREA_PER_PAIR, _MOST_PAIRS, _TRIES = 1200, 90, 40


def random_table(seed: int, length: float = 120.0, width: float = 60.0) -> Battlefield:
    """A table that a half turn maps onto itself, so that neither side has the better ground."""
    rng = Random(seed)
    placed: list[tuple[Scenery, Box]] = []

    def lay(*pieces: Scenery) -> bool:
        laid = list(placed)
        for piece in pieces:
            box = Box(pose(piece.x, piece.y, piece.angle), piece.width, piece.length)
            if not _fits(piece, box, laid, length, width):
                return False
            laid.append((piece, box))
        placed[:] = laid
        return True

    if rng.random() < 0.5:
        lay(replace(_any_piece(rng), x=length / 2, y=width / 2))
    pairs = round(length * width / _AREA_PER_PAIR * (0.8 + 0.4 * rng.random()))
    for _ in range(min(max(pairs, 1), _MOST_PAIRS)):
        piece = _any_piece(rng)
        for _ in range(_TRIES):
            # Two throws for x, so that scenery gathers where the armies meet.
            x, y = round(length * (rng.random() + rng.random())) / 2, round(2 * width * rng.random()) / 2
            twin = replace(piece, x=round(length - x, 3), y=round(width - y, 3), angle=piece.angle + 180)
            if lay(replace(piece, x=x, y=y), twin):
                break
    scenery = tuple(piece for piece, _ in placed)
    return Battlefield(name=f"Random table {seed}", length=length, width=width, scenery=scenery)


def _any_piece(rng: Random) -> Scenery:
    preset, scale = PRESETS[int(rng.random() * len(PRESETS))], 0.8 + 0.5 * rng.random()
    length, width = round(preset.length * scale, 1), round(preset.width * scale, 1)
    return replace(preset, length=length, width=width, angle=5 * int(rng.random() * 36))


def _fits(piece: Scenery, box: Box, others: list[tuple[Scenery, Box]], length: float, width: float) -> bool:
    solid = piece.ground is Footing.UNCROSSABLE
    edge = LANE if solid else 1.0
    for other, there in others:
        room = LANE if solid and other.ground is Footing.UNCROSSABLE else 1.5
        if near(box, there, room) and gap(box, there) < room:
            return False
    return box.within(edge, edge, length - edge, width - edge)
