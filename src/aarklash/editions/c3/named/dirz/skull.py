"""Kayl Kartan's Skull of Souls."""

from typing import Any

from aarklash.editions.c3.named.dirz import DIRZ
from aarklash.editions.c3.named.shared.wielding import AfterAssault, Wields, as_a_mode
from aarklash.editions.common.conditions import AnyOf, Did, Not
from aarklash.editions.common.hooks import About
from aarklash.editions.common.mystic.powers import Aim, Cast
from aarklash.editions.common.mystic.reserves import ELEMENTS
from aarklash.editions.common.pieces import Sets
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.ground.movement import Move, approach
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.structure import is_inert
from aarklash.editions.skirmish.mystic.incantation import SPARE_GEMS
from aarklash.editions.skirmish.mystic.outcomes import Then
from aarklash.editions.skirmish.mystic.targeting import attempt
from aarklash.editions.skirmish.pieces import Changes
from aarklash.editions.skirmish.rules.combat import PLACEMENTS
from aarklash.editions.skirmish.rules.moving import go, stuck
from aarklash.editions.skirmish.rules.pieces import Styled
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import HEADINGS, Pose, bearing
from aarklash.kernel.decisions import Area, Placement
from aarklash.kernel.effects import Borne, Effect, Piece, Until
from aarklash.kernel.errors import Refused
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_RETREAT = 10
_SWERVES = (0, 30, -30, 60, -60, 90, -90)


def _order(name: str, summary: str, difficulty: int, *pieces: Piece, **more: Any) -> Effect:
    card = {"price": {"darkness": 2}, "difficulty": difficulty, "reach": 10, "aim": Aim.ENEMY, **more}
    return as_a_mode(DIRZ.spell(name, summary, *pieces, cost=0, **card))


def _may_be_sent_away(table: Table, bearer: int, about: About) -> bool:
    target = about.other
    if target is None or target not in table.foes(bearer) or is_inert(table, target) or stuck(table, target):
        return False
    return len({one.edge for one in table.layout.touches(target) if one.other in table.foes(target)}) < 4


def _send_away(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    if table[fighter].pose is None or table[cast.caster].pose is None:
        return
    box, kayl = table.box(fighter), table.box(cast.caster)
    back, foes = bearing(kayl.x, kayl.y, box.x, box.y), table.foes(fighter)

    def towards(heading: int) -> Move | None:
        ux, uy = HEADINGS[heading % 360]
        return approach(table, fighter, (box.x + 2 * _RETREAT * ux, box.y + 2 * _RETREAT * uy), _RETREAT, foes)

    def check(at: Pose) -> Move:
        # The place that is picked only gives the direction.
        heading = bearing(box.x, box.y, at.x, at.y)
        if move := moves.get(at) or (abs((heading - back + 180) % 360 - 180) <= 90 and towards(heading)):
            return move
        raise Refused("refusal.not-away", target=cast.caster)

    moves = {move.to: move for swerve in _SWERVES if (move := towards(back + swerve))}
    if not moves:
        table.emit("event.cornered", subject=fighter)
        return
    area = Area((0, 0, *table.terrain.size))
    move = yield Placement(table[cast.caster].seat, "be-gone", fighter, area, check, moves.__iter__)
    yield from go(table, fighter, move, "event.walks")


def _all_in_attack(table: Table, bearer: int, borne: Borne, ways: list[tuple[int, int, int]]) -> Any:
    """The dice that a spell, a miracle or an artefact gives him are still his to place."""
    effects, free = table.ruleset.effects, 0
    for source, dice in table.explain(Hook.COMBAT_DICE, bearer, 0):
        if dice > 0 and effects[source.removeprefix("effect.")].kind in ("spell", "miracle", "artefact", "relic"):
            free += dice
    return [way for way in ways if way[1] + way[2] <= free] or [max(ways)]


def _only_darkness(table: Table, bearer: int, borne: Borne, gems: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(count * (name == "darkness") for name, count in zip(ELEMENTS, gems, strict=True))


_ORDERS = (
    _order(
        N_("Be gone!"),
        N_("An enemy in contact disengages and moves 10 cm away, the way that the Skull's player picks."),
        7,
        needs=Holds(_may_be_sent_away),
        outcomes=(Then(_send_away),),
    ),
    _order(
        N_("Do not defend yourself!"),
        N_("For the round, places all his dice in attack, but for those of a spell, a miracle or an artefact."),
        9,
        Changes(PLACEMENTS, _all_in_attack),
        until=Until.ROUND,
    ),
    _order(
        N_("Drop your weapons!"),
        N_("In this round's combats, has one die however many he faces. Other effects still add to it."),
        12,
        Sets(Hook.COMBAT_DICE, 1),
        until=Until.ROUND,
    ),
)
_NAMES = tuple(one.id for one in _ORDERS)
_UNUSED = Not(AnyOf(tuple(Did(attempt(name)) for name in _NAMES)))

EFFECTS = (
    DIRZ.artefact(
        N_("The Skull of Souls"),
        N_(
            "Once in his activation, 2 gems of Darkness and a Power test give an order to an enemy whom he sees within "
            "10 cm: Be gone! (7), Do not defend yourself! (9) or Drop your weapons! (12). More Darkness improves "
            "his mastery, and it is countered or absorbed like a spell."
        ),
        *(Wields(name, when=_UNUSED) for name in _NAMES),
        AfterAssault(_NAMES),
        Changes(SPARE_GEMS, _only_darkness, when=AnyOf(tuple(map(Styled, _NAMES)))),
        bearers=("Kayl Kartan",),
        aliases=("Le Crâne des Âmes", "Crâne des Âmes (Le)"),
        cost=17,
    ),
    *_ORDERS,
)
