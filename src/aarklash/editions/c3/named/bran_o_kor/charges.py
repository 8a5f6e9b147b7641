"""The spells that make an orc charge, and the miracle that stops one."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from aarklash.editions.c3.named.bran_o_kor import ORC_PEOPLES, ORCS
from aarklash.editions.c3.named.shared.blasts import near
from aarklash.editions.c3.named.shared.compelled import MustCharge, charge_at_once, pick_quarry, within_a_charge
from aarklash.editions.common.conditions import All, Did, Is, Not, OfPeople, Other
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.mystic.powers import UNLIMITED, Aim, Cast
from aarklash.editions.common.names import Called
from aarklash.editions.common.pieces import Adds, Denies, Makes
from aarklash.editions.skirmish.conditions import Holds, within
from aarklash.editions.skirmish.ground.contact import Berth
from aarklash.editions.skirmish.ground.gaits import PASSES_THROUGH, solid_for
from aarklash.editions.skirmish.ground.movement import Move, last_stop, objection
from aarklash.editions.skirmish.ground.zoning import solid_zones
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.structure import is_inert
from aarklash.editions.skirmish.mystic.invoking import Invokes, invoke
from aarklash.editions.skirmish.mystic.outcomes import Then
from aarklash.editions.skirmish.mystic.targeting import attempt, casts
from aarklash.editions.skirmish.pieces import Changes, Script
from aarklash.editions.skirmish.rules.activation import MAY_ANNOUNCE
from aarklash.editions.skirmish.rules.assaults import BERTHS, MAY_CHARGE, assault_potential, call_off, declare
from aarklash.editions.skirmish.rules.characteristics import roll_of
from aarklash.editions.skirmish.rules.combat import open_combat
from aarklash.editions.skirmish.rules.deeds import ACTED_ALREADY
from aarklash.editions.skirmish.rules.dice import ANY_MARGIN
from aarklash.editions.skirmish.rules.moving import go
from aarklash.editions.skirmish.rules.pieces import source_of
from aarklash.editions.skirmish.rules.trials import contend, passes, take
from aarklash.editions.skirmish.rules.wounds import inflict
from aarklash.editions.skirmish.state import Assault
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.prospects import Prospects
from aarklash.editions.skirmish.talents.boosts import Lapses
from aarklash.editions.skirmish.talents.immunity import NO_FEAR
from aarklash.geometry.paths import Ground, Route, crosses
from aarklash.geometry.shapes import TOLERANCE, Point, distance, gap, pose
from aarklash.kernel.decisions import Answer, Decision, choose
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

steps = Steps()
_STORMS, _RHINO = "spirit-of-the-storms", "rhino-charge"
# In `did`: his activation has only just begun; and he began it with a spell that came to nothing.
_OPENING, _BALKED = "opening", "balked"
_STRIDE = 2.5


def _open_with(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    """A magician may cast this on himself before any other action, and then charges."""
    if table.state.turn is None or bearer not in table.turn.waiting:
        return
    table.note(bearer, _OPENING)
    ways = list(casts(table, bearer, borne.effect, [bearer]))
    table.update(bearer, did=tuple(one for one in table[bearer].did if one != _OPENING))
    options = [Answer("decline", bearer), *[Answer("cast", bearer, name=borne.effect)] * bool(ways)]
    if (yield from choose(table[bearer].seat, "open-with", options, subject=bearer, name=borne.effect)) == options[0]:
        return
    if (yield from invoke(table, ways, activated=True)) is None and attempt(borne.effect) in table[bearer].did:
        table.note(bearer, _BALKED)


def _is_worth_opening_with(odds: Prospects, decision: Decision) -> Answer:
    """When the nearest enemy is within a charge, and is one that he would beat or could trample."""
    table, me = odds.table, decision.prompt.params["subject"]
    enemy = within_a_charge(table, me)[0]
    reaches = gap(table.box(me), table.box(enemy)) < 2 * table.mov(me)
    trampled = table.cost(enemy) / 4 * (decision.prompt.params["name"] == _RHINO)
    return decision.options[reaches and odds.combat([me, enemy]) + trampled > 0]


def _may_be_spurred(table: Table, bearer: int, about: About) -> bool:
    one = about.other
    if one is None or ACTED_ALREADY in table[one].did:
        return False
    timely = _OPENING in table[one].did if one == bearer else not table[one].activated
    return timely and bool(within_a_charge(table, one))


def _spur(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    if fighter == cast.caster:
        yield from charge_at_once(table, fighter, _STORMS)
    else:
        table.then(step("turn.interrupt", fighter))


def _worth_in_a_storm(table: Table, cast: Cast) -> float:
    nearest = within_a_charge(table, cast.target)[:1]
    reached = [one for one in nearest if within(table, cast.target, one, 2 * table.mov(cast.target) - 1)]
    return 0.1 * table.cost(cast.target) * len(reached)


def _strike_at_once(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    table.lose(bearer, _STORMS)
    if table[bearer].charged:
        table.then(step("storm.fight", bearer))


@steps("storm.fight")
def fight_at_once(table: Table, fighter: int) -> None:
    if table[fighter].pose is None or not table.foes(fighter) or table.state.turn is None:
        return
    fighters = sorted([fighter, *table.foes(fighter)])
    table.state.paused, table.state.turn = (*table.state.paused, table.turn), None
    table.then(step("storm.pass", *fighters), step("turn.resume"))
    open_combat(table, fighters)


@steps("storm.pass")
def fight_again_later(table: Table, *fighters: int) -> None:
    for one in fighters:
        table.update(one, fought=False, pursuits=0)


def _crash(table: Table, fighter: int, target: int) -> Move | None:
    """The move that ends at the scenery, if any stands on his line and within his charge."""
    own, aimed = table.box(fighter), table.box(target)
    solid = solid_for(table, fighter, table[fighter].level) + solid_zones(table, fighter)
    ground = Ground(own.half_width, solid, (), table.terrain.size)
    way = ground.straight((own.x, own.y), (aimed.x, aimed.y))
    far = distance(own.x, own.y, *way.points[-1])
    if far >= gap(own, aimed) or far > assault_potential(table, fighter, charge=True):
        return None
    stay = Move(table.pose(fighter), Route(((own.x, own.y), (own.x, own.y)), 0.0))
    return last_stop(table, fighter, ground, way, (aimed.x, aimed.y)) or stay


def _straight_on(table: Table, bearer: int, borne: Borne, found: list[Berth]) -> list[Berth]:
    """He can go round nothing, so no place is his that lies past scenery or past one whom he would touch there."""
    own = table.box(bearer)
    solid = [*table.terrain.solid_at(table[bearer].level), *solid_zones(table, bearer)]

    def is_clear(berth: Berth) -> bool:
        at, width = berth.move.to, own.half_width - 2 * TOLERANCE
        in_the_way = [*solid, *map(table.box, berth.foes)]
        return not any(crosses(box, own.x, own.y, at.x, at.y, width) for box in in_the_way)

    def as_the_crow_flies(berth: Berth) -> Berth:
        route = Route(((own.x, own.y), (berth.move.to.x, berth.move.to.y)), berth.move.route.cost)
        return replace(berth, move=replace(berth.move, route=route))

    return [as_the_crow_flies(berth) for berth in found if is_clear(berth)]


def _thunder(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    if (target := (yield from pick_quarry(table, fighter, _RHINO))) is None:
        table.lose(fighter, _RHINO)
    elif move := _crash(table, fighter, target):
        table.then(step("turn.acted", fighter))
        table.gain(fighter, "stunned", Until.ROUND)
        table.emit("event.crashes", subject=fighter)
        yield from go(table, fighter, move, "event.falls-short", target)
    else:
        declare(table, Assault(fighter, target, charge=True))


def _trample(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    table.lose(bearer, _RHINO)
    way: Sequence[Point] = about.detail.route.points
    width = table.box(bearer).half_width - 2 * TOLERANCE
    crossed = [
        one
        for one in near(table, bearer, about.detail.route.cost)
        if any(crosses(table.box(one), *start, *end, width) for start, end in pairwise(way))
    ]
    if not (victims := list(dict.fromkeys([*crossed, *table.foes(bearer)]))):
        return
    own = (yield from take(table, replace(roll_of(table, bearer, Stat.INI), margin=ANY_MARGIN))) or 0
    for one in victims if own else ():
        if table[one].out:
            continue
        dodge = roll_of(table, one, Stat.INI, [(source_of(borne), own)])
        if is_inert(table, one) or not (yield from passes(table, dodge)):
            yield from inflict(table, _RHINO, one, 8, bearer)


def _stand_firm(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    assailant = about.other
    if assailant is None or assailant not in table.foes(bearer) or table.state.turn is None:
        return
    assault = next((one for one in table.turn.assaults if (one.fighter, one.target) == (assailant, bearer)), None)
    if assault is None or assault.origin is None:
        return
    gives_way = yield from contend(table, roll_of(table, bearer, Stat.RES), roll_of(table, assailant, Stat.STR))
    if gives_way or table[assailant].pose is None:
        return
    box = table.box(assailant)
    places = [pose(box.x - box.ux * far, box.y - box.uy * far, box.facing) for far in range(1, 11)]
    at = next((at for at in (*places, assault.origin) if objection(table, assailant, at) is None), None)
    if at is not None:
        call_off(table, assailant)
        table.lose(assailant, "dive")
        table.place(assailant, at)
        table.emit("event.stopped-by-rock", subject=assailant, target=bearer)
        table.emit("event.appears", subject=assailant, path=[(at.x, at.y)], facing=at.facing)


_OPENS = (
    Script(Hook.ACTIVATED, _open_with),
    Denies(MAY_CHARGE, when=Did(_BALKED)),
    Denies(MAY_ANNOUNCE, when=All((Did(_BALKED), Not(Is(Hook.BATTLE_MAGIC))))),
)

TACTICS = {"open-with": _is_worth_opening_with}
EFFECTS = (
    ORCS.spell(
        N_("Spirit of the Storms"),
        N_(
            "A friendly brontops is activated at once, and must charge. He fights those whom he reaches at once, and "
            "may pursue, but not fight on. All fight again in the combat phase. The magician may cast it on himself "
            "only as his activation begins."
        ),
        MustCharge(),
        Script(Hook.ACTED, _strike_at_once),
        price={"neutral": 3},
        difficulty=6,
        reach=15,
        aim=Aim.FRIEND,
        needs=All((Called(("Brontops",), other=True), Holds(_may_be_spurred))),
        until=Until.PHASE,
        outcomes=(Then(_spur),),
        ready=(Invokes(), *_OPENS),
        worth=_worth_in_a_storm,
        intensity=2,
        bearers=("Animistic shaman", "Shaman animiste"),
        aliases=("Esprit des tempêtes",),
        cost=14,
    ),
    ORCS.spell(
        N_("Rhino Charge"),
        N_(
            "Cast as his activation begins: he charges in a straight line, with +2.5 MOV. Each fighter whom he runs "
            "through or reaches, and whose Initiative test is lower than his, suffers a Damage roll of STR 8. Scenery "
            "stops him, and he is Stunned."
        ),
        Adds(VALUE[Stat.MOV], _STRIDE),
        Makes(PASSES_THROUGH),
        Changes(BERTHS, _straight_on),
        Script(Hook.MOVED, _trample),
        Lapses((Hook.ACTED,)),
        paths=("instinctive",),
        price={"neutral": 2},
        difficulty=8,
        needs=Holds(_may_be_spurred),
        until=Until.PHASE,
        outcomes=(Then(_thunder),),
        ready=_OPENS,
        worth=lambda table, cast: 6.0,
        intensity=3,
        texts={"range": N_("His charge")},
        aliases=("Charge du rhino",),
        cost=15,
    ),
    ORCS.spell(
        N_("Spirit of the Buffalo"),
        N_("For the round, a friendly orc has Immunity to fear. When he is activated he must charge, if he can."),
        MustCharge(),
        grants=(NO_FEAR,),
        paths=("instinctive",),
        price={"neutral": 1},
        difficulty=7,
        reach=15,
        aim=Aim.FRIEND,
        needs=Other(OfPeople(ORC_PEOPLES)),
        until=Until.ROUND,
        intensity=3,
        aliases=("Esprit du buffle",),
        cost=12,
        frequency=UNLIMITED,
    ),
    ORCS.miracle(
        N_("Tenacity of the Rock"),
        N_(
            "For the round, the faithful tests his RES against the STR of each who assaults him. If he wins, the "
            "assailant stops 1 cm short. He suffers no charge penalties."
        ),
        Script(Hook.ENEMY_ARRIVED, _stand_firm),
        Makes(Hook.UNSHAKEABLE),
        paths=("jackal",),
        fervour=2,
        difficulty=8,
        until=Until.ROUND,
        aliases=("Ténacité du roc",),
        cost=9,
    ),
)
