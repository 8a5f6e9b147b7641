"""Zones: the lasting things that cards put on the table, and powers aimed at a point.

A kind of zone is a mark, made with `zone` and listed in `EFFECTS` like any other:

    SMOKE = zone(N_("Smoke"), N_("Blocks lines of sight on the ground."), look="smoke", hides=0)
    MIRE = zone(N_("Mire"), N_("Encumbered ground."), look="mire", ground=Footing.ENCUMBERED)
    GAS = zone(N_("Gas"), N_("One combat die less."), Adds(Hook.COMBAT_DICE, -1), look="smoke", favours=-1)

A power lays one as an outcome. One that is aimed at a point keeps `Aim.SELF`, and its `reach` is the card's range:

    outcomes=(Lays(SMOKE.id, radius=5, reach=15),)                   at a point that the player picks
    outcomes=(LaysAround(MIRE.id, radius=10),)                       round the target, and it goes where he goes
    outcomes=(AtPoint(reach=20, radius=5, outcomes=(Harms(6),)),)    no zone: all who are near a point

A rule of its own makes a `Zone`, and gives it to `place` (the player picks where) or to `lay` (as it is).
`zones_of`, `inside`, `change` and `lift` do the rest. Hold a zone's `id` across a `yield`, and `find` it again.
"""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec.structs import replace

from aarklash.cards.profiles import Machine, Profile, slug
from aarklash.editions.common.define import mark
from aarklash.editions.common.mystic.powers import Cast, Outcome
from aarklash.editions.common.mystic.reserves import bill_for, can_pay, pay
from aarklash.editions.skirmish.ground.spots import choose_spot, merit, sees_spot, sees_zone
from aarklash.editions.skirmish.ground.zoning import ENTERED, TOUCHING, Nature, nature_of
from aarklash.editions.skirmish.mystic.outcomes import affects
from aarklash.editions.skirmish.rules.razing import DESTRUCTIBLE
from aarklash.editions.skirmish.state import NO_CARD, Fighter, Tie, Zone
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import Pose
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.edition import Steps
from aarklash.kernel.effects import Borne, Effect, Piece, Until
from aarklash.kernel.requests import Rule

__all__ = ["ENTERED", "TOUCHING", "Tie", "Zone", "choose_spot", "sees_spot"]
steps = Steps()


def zone(name: str, summary: str, *pieces: Piece, **more: Any) -> Effect:
    """A kind of zone. Keywords go to its `Nature` (see `zoning.py`), or else to its `Effect`. Its id ends in "-zone".

    Whoever has any of his base inside is lent the `pieces`, with the zone's X and its owner as `borne.by`. Two zones of
    a kind do not add up. A trigger on `ENTERED` plays as one comes in or appears in it. If he lives, he moves on.
    """
    nature = Nature(**{key: more.pop(key) for key in Nature.__struct_fields__ if key in more})
    return mark(name, summary, *pieces, **{"id": f"{slug(name)}-zone", "card": nature, **more})


def zones_of(table: Table, effect: str, owner: int | None = None) -> list[Zone]:
    return [one for one in table.state.zones if one.effect == effect and owner in (None, one.owner)]


def find(table: Table, number: int) -> Zone | None:
    return next((one for one in table.state.zones if one.id == number), None)


def inside(table: Table, zone: Zone) -> list[int]:
    """The fighters whom a zone lends its pieces to."""
    return [one for one in table.everyone() if table.is_in(zone, one)]


def lay(table: Table, zone: Zone) -> Zone:
    """Put a zone down. It is returned with its `id`. One that is tied to a fighter is centred on him."""
    nature, owner = nature_of(table, zone), table[zone.owner]
    number = max((one.id for one in table.state.zones), default=0) + 1
    zone = replace(zone, id=number, look=nature.look, body=_body(table, zone) if nature.structure else None)
    # A saved game reads lengths back as floats, and must write the same record.
    zone = replace(zone, radius=float(zone.radius), size=(float(zone.size[0]), float(zone.size[1])))
    if zone.tie in (Tie.FOLLOWS, Tie.STILL):
        if owner.pose is None:
            return zone
        zone = zone.carried(table.box(zone.owner))
    table.set_zones((*table.state.zones, zone))
    table.emit("event.zone-appears", subject=zone.owner, name=zone.effect)
    return zone


def _body(table: Table, zone: Zone) -> int:
    """What takes the blows for a zone: an obstacle that never stands on the table."""
    nature, owner = nature_of(table, zone), table[zone.owner]
    name, machine = table.ruleset.edition_effects[zone.effect].name, Machine(structure=nature.structure)
    card = Profile(name=name, people=owner.profile.people, cost=0, res=nature.res, machine=machine)
    name = f"{name} {1 + sum(one.profile.name == name for one in table.state.fighters)}"
    return table.enlist(Fighter(0, owner.seat, NO_CARD, name, card, (Borne("obstacle"), Borne(DESTRUCTIBLE.id))))


def place(
    table: Table,
    zone: Zone,
    reach: float,
    *,
    sight: bool = True,
    clear: float | None = None,
    also: Callable[[Pose], None] | None = None,
) -> Rule[Zone | None]:
    """Its owner's player lays a zone where he likes, as `choose_spot` allows. None means that there is no room."""
    at = yield from choose_spot(table, zone, reach, sight=sight, clear=clear, also=also)
    return None if at is None else lay(table, replace(zone, at=at))


def change(table: Table, zone: Zone, **changes: Any) -> Zone:
    """Give a zone another place, X or size."""
    changed = replace(find(table, zone.id) or zone, **changes)
    table.set_zones(tuple(changed if one.id == zone.id else one for one in table.state.zones))
    return changed


def lift(table: Table, zone: Zone) -> None:
    table.keep_zones(lambda one: one.id != zone.id)


class Lays(Outcome, frozen=True):
    """A zone with the cast's X, at a point within `reach` of the caster. It has a `radius`, or a width and a depth."""

    zone: str
    reach: float
    radius: float = 0.0
    size: tuple[float, float] = (0.0, 0.0)
    until: Until = Until.ROUND
    sight: bool = True
    # No base may be this near it. With 0, it may cover none.
    clear: float | None = None

    def apply(self, table: Table, cast: Cast, fighter: int) -> Rule[object]:
        made = Zone(self.zone, cast.caster, radius=self.radius, size=self.size, until=self.until, x=cast.x)
        return place(table, made, self.reach, sight=self.sight, clear=self.clear)


class LaysAround(Outcome, frozen=True):
    """A zone that is the fighter's, and reaches `radius` from the edge of his base: with `half`, only ahead of it."""

    zone: str
    radius: float
    until: Until = Until.ROUND
    tie: Tie = Tie.FOLLOWS
    half: bool = False

    def apply(self, table: Table, cast: Cast, fighter: int) -> Rule[object]:
        yield from ()
        return self.on(table, fighter, cast.x)

    def on(self, table: Table, fighter: int, x: int = 0) -> Zone | None:
        """For a rule that is no power."""
        if table[fighter].pose is None:
            return None
        radius = self.radius + (0 if self.half else table.box(fighter).half_width)
        at = table.pose(fighter)
        return lay(table, Zone(self.zone, fighter, at, radius, half=self.half, until=self.until, tie=self.tie, x=x))


class AtPoint(Outcome, frozen=True):
    """Other outcomes, for each fighter on the ground within `radius` of a point that is picked before the test."""

    reach: float
    radius: float
    outcomes: tuple[Outcome, ...]
    sight: bool = True
    # For bots: 1 if they are good for those whom they reach.
    favours: int = -1

    def designate(self, table: Table, cast: Cast) -> Rule[Cast]:
        area = Zone(cast.power, cast.caster, radius=self.radius)
        at = yield from choose_spot(table, area, self.reach, sight=self.sight, nature=Nature(favours=self.favours))
        if at is not None:
            table.emit("event.template", subject=cast.caster, x=at.x, y=at.y, radius=self.radius)
        return replace(cast, point=at)

    def apply(self, table: Table, cast: Cast, fighter: int) -> Rule[object]:
        # A bot's trial skips the incantation, and so has no point yet.
        at = cast.point or (yield from self.designate(table, cast)).point
        if at is None:
            return None
        for one in list(_covered(table, Zone(cast.power, cast.caster, at, self.radius))):
            if (yield from affects(table, cast, one)):
                for outcome in self.outcomes:
                    yield from outcome.apply(table, cast, one)
        return None


def _covered(table: Table, area: Zone) -> Iterator[int]:
    grounded = [one for one in table.everyone() if not table[one].level]
    return (one for one in grounded if area.patch.touches(table.box(one)))


@steps("zone.moment")
def own_moment(table: Table, hook: str, number: int) -> Rule[None]:
    if (zone := find(table, number)) is not None and (rule := nature_of(table, zone).moments.get(hook)):
        yield from rule(table, zone)


@steps("zone.upkeep")
def keep_up(table: Table, number: int) -> Rule[None]:
    """A zone with an `upkeep` is laid `Until.GAME`, and ends here unless it is paid for."""
    zone = find(table, number)
    if zone is None or (price := (nature := nature_of(table, zone)).upkeep) is None:
        return
    owner = zone.owner
    bill = bill_for(price, table, Cast(owner, zone.effect, (owner,), zone.x))
    options = [Answer("let-zone-end", owner, name=zone.effect)]
    if (
        table[owner].pose is not None
        and can_pay(table, owner, bill)
        and (not nature.upkeep_in_sight or sees_zone(table, owner, zone))
        and (nature.upkeep_within is None or table.box(owner).distance_to(zone.at.x, zone.at.y) < nature.upkeep_within)
    ):
        useful = table.state.round < table.setup.scenario.rounds and merit(table, zone) > 0
        options.insert(0 if useful else 1, Answer("keep-zone", owner, values=(bill.total,), name=zone.effect))
    answer = yield from choose(table[owner].seat, "keep-zone", options, subject=owner, name=zone.effect, zone=zone.id)
    if answer.verb == "keep-zone":
        table.emit("event.zone-kept", subject=owner, name=zone.effect)
        yield from pay(table, owner, bill)
    else:
        lift(table, zone)
