"""Fighters who ride in a vehicle: who fits, and getting in and out (chapter 13)."""

from collections.abc import Iterator
from functools import lru_cache

from aarklash.cards.profiles import BASE_SIZE, Access, Base, Profile, Rank, Size, slug
from aarklash.editions.common.arena import box_at
from aarklash.editions.skirmish.ground.movement import objection
from aarklash.editions.skirmish.rules.moving import offer_place
from aarklash.editions.skirmish.rules.wounds import eliminate
from aarklash.editions.skirmish.state import NO_CARD
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import Box, Pose, against, along, pose, within_reach
from aarklash.kernel.errors import Refused
from aarklash.kernel.readings import varies
from aarklash.kernel.requests import Rule

# Nobody can lay a base exactly flush with a pointer, so this near to an access counts as in contact with it.
AT_HAND = 0.5
_EDGES = {Access.FRONT: (0,), Access.SIDES: (1, 3), Access.REAR: (2,)}
_PLACES = {Size.SMALL: 1, Size.MEDIUM: 1, Size.LARGE: 3}
_MOUNTS = frozenset(("mount", "horse", "warhorse", "steed", "destrier"))


def has_a_mount(card: Profile) -> bool:
    """It is in his equipment, or he is no beast and no machine, and stands on a cavalry base."""
    rides = card.base is Base.CAVALRY and card.rank is not Rank.CREATURE and card.machine is None
    return rides or _names_a_mount(card.equipment)


@lru_cache(maxsize=256)
def _names_a_mount(equipment: tuple[str, ...]) -> bool:
    return any(_MOUNTS.intersection(slug(one).split("-")) for one in equipment)


def passengers(table: Table, vehicle: int) -> list[int]:
    return [one.id for one in table.state.fighters if one.aboard == vehicle and not one.out]


@varies
def places_taken(table: Table, fighter: int) -> int:
    return _PLACES[table[fighter].profile.size]


@varies
def may_ride(table: Table, fighter: int) -> bool:
    card = table[fighter].profile
    return card.base is not Base.CAVALRY and not has_a_mount(card)


def has_room(table: Table, vehicle: int, capacity: float, fighter: int) -> bool:
    """Whether a vehicle with so many places can take this fighter too."""
    me, card = table[fighter], table[fighter].profile
    if me.out or me.aboard is not None or me.seat != table[vehicle].seat or me.card == NO_CARD:
        return False
    if not may_ride(table, fighter) or card.machine is not None or card.size not in _PLACES:
        return False
    if fighter == vehicle or table[vehicle].aboard is not None or passengers(table, fighter):
        return False
    return sum(places_taken(table, one) for one in (*passengers(table, vehicle), fighter)) <= capacity


def _access(table: Table, vehicle: int) -> tuple[int, ...]:
    machine = table[vehicle].profile.machine
    return _EDGES[Access.SIDES if machine is None else machine.access]


def at_access(table: Table, vehicle: int, base: Box) -> bool:
    """Whether a base is against the vehicle, with its centre abreast of an edge that it can be entered by."""
    hull = table.box(vehicle)
    ahead, beside = hull.local(base.x, base.y)
    return within_reach(hull, base, AT_HAND) and any(
        (ahead, beside, -ahead, -beside)[edge] > hull.half_edge(edge + 1)
        and abs(along(hull, edge, base.x, base.y)) <= hull.half_edge(edge) + AT_HAND
        for edge in _access(table, vehicle)
    )


def board(table: Table, vehicle: int, fighter: int) -> None:
    table.place(fighter, None)
    table.update(fighter, aboard=vehicle)
    table.emit("event.boards", subject=fighter, target=vehicle)


def exits(table: Table, vehicle: int, passenger: int) -> Iterator[Pose]:
    """Free places against the access, looking away from the vehicle. The first leave most room for others."""
    hull, (width, depth) = table.box(vehicle), BASE_SIZE[table[passenger].profile.base]
    for edge in _access(table, vehicle):
        half = hull.half_edge(edge)
        for offset in dict.fromkeys((width / 2 - half, half - width / 2, 0.0, -half, half)):
            at = against(hull, edge, offset, depth)
            at = pose(at.x, at.y, at.facing + 180)
            if not table[vehicle].level and objection(table, passenger, at) is None:
                yield at


def may_alight(table: Table, vehicle: int) -> list[int]:
    """The passengers for whom there is room outside."""
    if table[vehicle].pose is None:
        return []
    return [one for one in passengers(table, vehicle) if next(exits(table, vehicle, one), None)]


def alight(table: Table, vehicle: int, passenger: int) -> Rule[bool]:
    def by_the_access(at: Pose) -> None:
        if not at_access(table, vehicle, box_at(at, table[passenger].profile.base)):
            raise Refused("refusal.not-at-access", target=vehicle)

    hull, places = [table.box(vehicle)], exits(table, vehicle, passenger)
    placed = yield from offer_place(table, passenger, "alight", hull, AT_HAND, also=by_the_access, suggestions=places)
    if placed:
        table.update(passenger, aboard=None)
        table.emit("event.alights", subject=passenger, target=vehicle)
    return placed


def lose_passengers(table: Table, vehicle: int) -> None:
    """A vehicle that leaves the game in one piece takes its passengers with it."""
    for one in passengers(table, vehicle):
        table.update(one, aboard=None)
        eliminate(table, one, "event.lost-aboard")
