"""Going over obstacles, and through them."""

from itertools import pairwise

from msgspec.structs import replace

from aarklash.editions.common.hooks import About
from aarklash.editions.skirmish.ground.movement import ground_for
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.editions.skirmish.rules.damage import DamageRoll
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.fear import brave, fear_of, fright, go_into_rout, threats
from aarklash.editions.skirmish.rules.pieces import source_of
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.leaps import Hurdles
from aarklash.geometry.paths import Route, crosses, length_of
from aarklash.geometry.shapes import TOLERANCE
from aarklash.kernel.effects import Borne
from aarklash.kernel.requests import Rule

_LEAPT, MOST_LEAPS = "leapt", 2


def leaps_left(table: Table, leaper: int) -> int:
    return MOST_LEAPS - table[leaper].did.count(_LEAPT)


def count_leaps(table: Table, leaper: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    if table[leaper].pose is None or about.detail.level is not None:
        return
    ground = ground_for(table, leaper, about.detail.route.cost)
    if isinstance(ground, Hurdles):
        for _ in ground.jumps_on(about.detail.route)[: ground.jumps]:
            table.note(leaper, _LEAPT)
            table.emit("event.leaps", subject=leaper)


def lessen(table: Table, ghost: int, borne: Borne, value: DamageRoll) -> DamageRoll:
    return replace(value, degrees=(*value.degrees, (source_of(borne), -1)))


def slip_away(table: Table, ghost: int, borne: Borne, value: Test) -> Test:
    return replace(value, sure=source_of(borne))


def chill(table: Table, ghost: int, borne: Borne, about: About) -> Rule[None]:
    """Those he ends against are left out, since they face him as an assailant."""
    if table[ghost].pose is None or fear_of(table, ghost) is None or about.detail.level is not None:
        return
    route: Route = about.detail.route
    own = table.box(ghost)
    crossed = [
        other
        for other, base in table.layout.around(own, length_of(route), ghost)
        if table[other].seat != table[ghost].seat
        and other not in table.foes(ghost)
        and any(crosses(base, *a, *b, own.half_width - 2 * TOLERANCE) for a, b in pairwise(route.points))
    ]
    for enemy in crossed:
        if table[enemy].pose is not None and not routed(table, enemy):
            table.emit("event.passes-through", subject=ghost, target=enemy)
            if not (yield from brave(table, fright(table, enemy, threats(table, [ghost])))):
                yield from go_into_rout(table, enemy)
