"""Vegetative Growth, which comes with Enoch the Elementalist."""

from msgspec.structs import replace

from aarklash.editions.c3.named.sessairs import KELTS
from aarklash.editions.common.battlefield import Footing
from aarklash.editions.common.conditions import Is, Not
from aarklash.editions.common.mystic.powers import UNLIMITED, Cast
from aarklash.editions.common.pieces import Makes
from aarklash.editions.skirmish.ground.gaits import IGNORES_UNCROSSABLE
from aarklash.editions.skirmish.ground.spots import merit, sees_spot
from aarklash.editions.skirmish.ground.zones import Lays, lay, lift, zone, zones_of
from aarklash.editions.skirmish.mystic.outcomes import Then
from aarklash.editions.skirmish.rules.moving import STOPPED
from aarklash.editions.skirmish.state import Zone
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import TOLERANCE
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_REACH = 40
_UNDERGROWTH = zone(
    N_("Undergrowth"),
    N_("Encumbered ground, with RES 4 and 4 S.P."),
    look="growth",
    ground=Footing.ENCUMBERED,
    res=4,
    structure=4,
)
_THICKET = zone(
    N_("Thicket"),
    N_("Uncrossable ground, with RES 10 and 6 S.P. Those who are inside cannot move."),
    Makes(STOPPED, when=Not(Is(IGNORES_UNCROSSABLE))),
    look="growth",
    ground=Footing.UNCROSSABLE,
    res=10,
    structure=6,
    favours=-1,
)


def _thickened(old: Zone, caster: int) -> Zone:
    return replace(old, effect=_THICKET.id, owner=caster)


def _grow(table: Table, cast: Cast, caster: int) -> Rule[None]:
    if table[caster].pose is None:
        return
    base, anew = table.box(caster), Answer("grow-anew", caster)
    ways = {
        Answer("grow-thicker", caster, old.body, at=old.at): old
        for old in zones_of(table, _UNDERGROWTH.id)
        if base.distance_to(old.at.x, old.at.y) <= _REACH + TOLERANCE and sees_spot(table, caster, old.at.x, old.at.y)
    }
    options = sorted([anew, *ways], key=lambda way: -merit(table, _thickened(ways[way], caster)) if way in ways else 0)
    answer = yield from choose(table[caster].seat, "vegetative-growth", options, subject=caster)
    if answer in ways:
        lift(table, ways[answer])
        lay(table, _thickened(ways[answer], caster))
    else:
        yield from Lays(_UNDERGROWTH.id, _REACH, radius=10, until=Until.GAME).apply(table, cast, caster)


EFFECTS = (
    KELTS.spell(
        N_("Vegetative Growth"),
        N_(
            "For the rest of the game, the ground within 10 cm of a point is encumbered (RES 4, 4 S.P.). A second "
            "casting on that point makes it uncrossable (RES 10, 6 S.P.), and traps those inside. It can be attacked "
            "as an immobile machine is."
        ),
        paths=("elemental",),
        price={"earth": 4},
        difficulty=11,
        reach=_REACH,
        outcomes=(Then(_grow),),
        frequency=UNLIMITED,
        intensity=4,
        aliases=("Croissance végétale",),
        cost=12,
    ),
    _UNDERGROWTH,
    _THICKET,
)
