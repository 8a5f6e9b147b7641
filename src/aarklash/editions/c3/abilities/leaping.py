"""Abilities that get a fighter over or through obstacles."""

from itertools import pairwise

from msgspec.structs import replace

from aarklash.cards.profiles import Size
from aarklash.editions.skirmish.define import active, passive
from aarklash.editions.skirmish.gaits import IGNORES_SLOW, PASSES_THROUGH, SPRING, Spring
from aarklash.editions.skirmish.hooks import TEST, About, Hook, Stat
from aarklash.editions.skirmish.movement import ground_for
from aarklash.editions.skirmish.pieces import Changes, Makes, Script
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.editions.skirmish.rules.damage import DamageRoll
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.disengagement import DISENGAGE
from aarklash.editions.skirmish.rules.fear import brave, fear_of, fright, go_into_rout, threats
from aarklash.editions.skirmish.rules.pieces import Styled, source_of
from aarklash.editions.skirmish.state import Phase
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.leaps import Hurdles
from aarklash.geometry.paths import Route, crosses, length_of
from aarklash.geometry.shapes import TOLERANCE
from aarklash.kernel.effects import Borne, Grant
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_LEAPT, _MOST_LEAPS = "leapt", 2
_HEIGHTS = {Size.SMALL: 2, Size.MEDIUM: 3, Size.LARGE: 5, Size.VERY_LARGE: 10}
_GIANTS = (("gigantic", 20), ("colossal", 15), ("enormous", 10))


def _spring(table: Table, leaper: int, borne: Borne, value: Spring | None) -> Spring | None:
    me = table[leaper]
    height = next((cm for giant, cm in _GIANTS if table.has(leaper, giant)), _HEIGHTS[me.profile.size])
    if table.state.phase is Phase.ACTIVATION:
        return Spring(_MOST_LEAPS, height, table.mov(leaper))
    left = _MOST_LEAPS - me.did.count(_LEAPT)
    return Spring(left, height, table.mov(leaper) / 2) if table.state.phase is Phase.COMBAT and left > 0 else value


def _count_leaps(table: Table, leaper: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    if table[leaper].pose is None or about.detail.level is not None:
        return
    ground = ground_for(table, leaper, about.detail.route.cost)
    if isinstance(ground, Hurdles):
        for _ in ground.jumps_on(about.detail.route)[: ground.jumps]:
            table.note(leaper, _LEAPT)
            table.emit("event.leaps", subject=leaper)


def _lessen(table: Table, ghost: int, borne: Borne, value: DamageRoll) -> DamageRoll:
    return replace(value, degrees=(*value.degrees, (source_of(borne), -1)))


def _slip_away(table: Table, ghost: int, borne: Borne, value: Test) -> Test:
    return replace(value, sure=source_of(borne))


def _chill(table: Table, ghost: int, borne: Borne, about: About) -> Rule[None]:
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


EFFECTS = (
    active(
        N_("Leap"),
        N_(
            "Even in rout, may jump twice in a move over fighters no bigger than himself, and over scenery up to 2, 3 "
            "or 5 cm high by his Size (10, 15 or 20 for giants). A jump clears less than his MOV, unless he can stand "
            "on the obstacle. In a pursuit it clears half as much, and only what is left of two jumps a round."
        ),
        Changes(SPRING, _spring),
        Script(Hook.MOVED, _count_leaps),
        tags=(),
    ),
    passive(
        N_("Ethereal"),
        N_(
            "Is never Stunned, and each Wound is one degree less. Ignores charge penalties and the ground, always "
            "disengages, and moves through anything, but cannot stop in it. An enemy that he moves through faces his "
            "FEAR."
        ),
        Changes(Hook.DAMAGE_TAKEN, _lessen),
        Makes(Hook.UNSHAKEABLE),
        Makes(IGNORES_SLOW),
        Makes(PASSES_THROUGH),
        *(Changes(TEST[stat], _slip_away, when=Styled(DISENGAGE)) for stat in (Stat.INI, Stat.STR)),
        Script(Hook.MOVED, _chill),
        grants=(Grant("immunity", label="stunned"),),
    ),
)
