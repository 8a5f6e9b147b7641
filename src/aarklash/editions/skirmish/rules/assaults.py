"""Charges and engagements, from the first step to the charge penalties (chapters 4 and 7).

All of a turn's assailants arrive before any defender tests his Courage, since he faces the highest FEAR among them.
"""

from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from aarklash.editions.common.hooks import About
from aarklash.editions.skirmish.ground.contact import Berth, berths
from aarklash.editions.skirmish.ground.gaits import landing_bans, weight_of
from aarklash.editions.skirmish.ground.movement import Move, approach, level_ahead, objection
from aarklash.editions.skirmish.ground.vision import line_of_sight
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.characteristics import force, routed
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.disengagement import disengage
from aarklash.editions.skirmish.rules.fear import brave, fear_of, fright, go_into_rout, threats
from aarklash.editions.skirmish.rules.firing import targets
from aarklash.editions.skirmish.rules.fleeing import flee
from aarklash.editions.skirmish.rules.moments import moments
from aarklash.editions.skirmish.rules.moving import (
    afterwards,
    go,
    has_landed,
    may_change_level,
    offer_move,
    shies,
    stuck,
)
from aarklash.editions.skirmish.rules.spotting import eludes
from aarklash.editions.skirmish.state import Assault, Phase
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.paths import Route
from aarklash.geometry.shapes import Pose, bearing, distance
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.edition import Step, Steps, each, step
from aarklash.kernel.effects import Until
from aarklash.kernel.readings import varies
from aarklash.kernel.requests import Rule

steps = Steps()
# The style of an assault as it was announced, and of one that follows a flight or a combat.
ANNOUNCED, FOLLOWING = "announced", "following"
# Yes or no: whether he may charge, which starts at yes; whether he stays where he is when his target is gone.
MAY_CHARGE, KEEPS_PLACE = "may-charge", "keeps-place"
# The moment at which the target of an assault has been reached, and has made any Courage test.
REACHED = "reached"
# The multiple of MOV for an engagement, which starts at 2.
ENGAGING_PACE = "engaging-pace"
# A list: the places in contact with the other that his assault may end at.
BERTHS = "berths"
ASSAILANT = attrgetter("fighter")


def may_charge(table: Table, fighter: int) -> bool:
    return MAY_CHARGE not in table.heard or table.modify(MAY_CHARGE, fighter, True)


@varies
def prey_of(table: Table, fighter: int) -> list[int]:
    """The enemies who are not hidden, nor too far above or below."""
    return targets(table, fighter)


def assailable(table: Table, fighter: int, *, changing_level: bool = True) -> list[int]:
    """The enemies at the altitude that a fighter is bound for, or at one that he may still change to."""
    enemies = [] if stuck(table, fighter) else prey_of(table, fighter)
    if table.layout.airborne:
        return _at_his_altitude(table, fighter, enemies, changing_level)
    return [] if table.state.fighters[fighter].bound else enemies


def _at_his_altitude(table: Table, fighter: int, enemies: list[int], changing_level: bool) -> list[int]:
    if table[fighter].level:
        enemies = [enemy for enemy in enemies if table[enemy].level or not _sheltered(table, fighter, enemy)]
    if changing_level and may_change_level(table, fighter):
        return enemies
    return [enemy for enemy in enemies if table[enemy].level == level_ahead(table, fighter)]


def _sheltered(table: Table, flyer: int, enemy: int) -> bool:
    """Whether an enemy's whole base lies where a flyer may not land, and so does any place in contact with it."""
    return any(
        all(table.box(other).distance_to(*corner) <= reach for corner in table.box(enemy).corners)
        for other, reach in landing_bans(table, flyer)
    )


def assault_potential(table: Table, fighter: int, *, charge: bool, target: int | None = None) -> float:
    level = None if target is None or table[target].level == table[fighter].level else table[target].level
    mov = table.mov(fighter) if level is None else table.mov_towards(fighter, level)
    return mov if table.foes(fighter) else mov * table.modify(Hook.PACE if charge else ENGAGING_PACE, fighter, 2)


def assault_of(table: Table, fighter: int) -> Assault:
    for assault in table.turn.assaults:
        if assault.fighter == fighter:
            return assault
    raise LookupError(f"fighter {fighter} has announced no assault")


def declare(table: Table, assault: Assault) -> None:
    """Note a fighter's assault, in place of any that he had."""
    others = [one for one in table.turn.assaults if one.fighter != assault.fighter]
    table.update_turn(assaults=(*others, assault))


def call_off(table: Table, fighter: int) -> None:
    """A fighter's assault is cancelled, even if he has arrived."""
    _amend(table, fighter, origin=None, spot=None, left=0.0)


def _amend(table: Table, fighter: int, **changes: Any) -> None:
    assaults = [replace(one, **changes) if one.fighter == fighter else one for one in table.turn.assaults]
    table.update_turn(assaults=tuple(assaults))


def arrived(table: Table) -> list[Assault]:
    found = []
    for one in table.turn.assaults:
        if one.origin is not None and not table[one.fighter].out:
            found.append(one)
    return found


@steps("assault.launch")
def launch(table: Table, fighter: int) -> Rule[None]:
    if (me := table[fighter]).out or routed(table, fighter):
        return
    assault = assault_of(table, fighter)
    if table[assault.target].level != me.level and may_change_level(table, fighter):
        table.update(fighter, bound=table[assault.target].level)
    table.then(step("assault.set-off", fighter))
    if table.listens(Hook.SETTING_OFF, fighter):
        about = About(assault.target, style="charge" if assault.charge else "engage")
        if (yield from table.trigger(Hook.SETTING_OFF, fighter, about)):
            table.update_turn(assaults=tuple(one for one in table.turn.assaults if one.fighter != fighter))


@steps("assault.set-off")
def set_off(table: Table, fighter: int) -> Rule[None]:
    if table[fighter].out or fighter not in map(ASSAILANT, table.turn.assaults):
        return
    potential = assault_potential(table, fighter, charge=assault_of(table, fighter).charge)
    if not table.foes(fighter) or (yield from disengage(table, fighter)):
        table.then(step("assault.close", fighter, potential, ANNOUNCED))


@steps("assault.close")
def close_in(table: Table, fighter: int, potential: float, style: str) -> Rule[None]:
    """Measure, pick the place, test the assailant's Courage, and move."""
    assault = assault_of(table, fighter)
    target = assault.target
    yield from table.trigger(Hook.ASSAULTING, fighter)
    if table[fighter].pose is None or stuck(table, fighter):
        return
    if (prey := table[target]).pose is None or prey.level != level_ahead(table, fighter):
        table.then(step("assault.redirect", fighter, potential))
        return
    found = table.once(_berths_offered, assault, potential)
    if not found:
        base = table.box(target)
        if move := approach(table, fighter, (base.x, base.y), potential, ignoring=(target,)):
            if not (yield from shies(table, fighter, move)):
                yield from go(table, fighter, move, "event.falls-short", target)
        else:
            table.emit("event.cannot-reach", subject=fighter, target=target)
        return
    berth = yield from _pick_berth(table, fighter, target, found)
    shy = yield from shies(table, fighter, berth.move)
    if shy or not (yield from dares(table, fighter, berth.foes, charging=assault.charge)) or table[fighter].out:
        if table[fighter].bound != table[fighter].level:
            table.update(fighter, bound=None)
        return
    origin, spot, fear = table.pose(fighter), table.pose(target), fear_of(table, fighter, charging=assault.charge)
    yield from table.trigger(Hook.CLOSING_IN, fighter, About(target, style=style))
    if table[fighter].out:
        return
    if assault.charge and table[target].level == table[fighter].level - 1:
        table.gain(fighter, "dive", dive_lasts(table))
        table.emit("event.dives", subject=fighter, target=target)
    if berth.slide and not table[berth.slide[0]].out:
        table.place(*berth.slide)
        table.emit("event.makes-room", subject=berth.slide[0])
    table.then(step("assault.arrive", fighter))
    yield from go(table, fighter, berth.move, "event.charges" if assault.charge else "event.engages", target)
    if fear is not None:
        fear = max(fear, fear_of(table, fighter) or 0)
    left = 0.0 if has_landed(table, fighter) else max(potential - berth.move.route.cost, 0.0)
    _amend(table, fighter, origin=origin, spot=spot, left=left, fear=fear)


def _berths_offered(table: Table, assault: Assault, potential: float) -> list[Berth]:
    """Those with the fewest opponents first, and of those the nearest."""
    found = table.modify(BERTHS, assault.fighter, open_berths(table, assault, potential), About(assault.target))
    return found and sorted(found, key=lambda berth: (len(berth.foes), berth.move.route.cost))


@varies
def open_berths(table: Table, assault: Assault, potential: float) -> list[Berth]:
    """The places in contact that an assailant may choose from."""
    return list(berths(table, assault.fighter, assault.target, potential))


@varies
def dive_lasts(table: Table) -> Until:
    return Until.COMBAT


@steps("assault.arrive")
def arrive(table: Table, fighter: int) -> Rule[None]:
    if not table[fighter].out:
        yield from table.witness(Hook.ENEMY_ARRIVED, table.standing(1 - table[fighter].seat), About(fighter))


def _pick_berth(table: Table, fighter: int, target: int, found: list[Berth]) -> Rule[Berth]:
    if len(found) == 1:
        return found[0]
    options = [Answer("contact", fighter, target, berth.foes, f"{berth.edge}", berth.move.to) for berth in found]
    answer = yield from choose(table[fighter].seat, "contact", options, subject=fighter, target=target)
    return found[options.index(answer)]


@varies
def dares(table: Table, fighter: int, opponents: tuple[int, ...], *, charging: bool = False) -> Rule[bool]:
    """The assailant's Courage test. Failing it costs him the assault, and nothing more."""
    if (yield from brave(table, fright(table, fighter, threats(table, opponents), charging=charging))):
        return True
    table.emit("event.balks", subject=fighter)
    return False


@steps("assault.meet")
def meet(table: Table) -> None:
    if not (fresh := [one.fighter for one in arrived(table) if not one.awaited]):
        return
    for fighter in fresh:
        _amend(table, fighter, awaited=True)
    table.then(
        *awaiting(table, fresh),
        *moments(table, REACHED, dict.fromkeys(assault_of(table, fighter).target for fighter in fresh)),
        *each("assault.follow", fresh),
    )


@varies
def awaiting(table: Table, newcomers: list[int]) -> list[Step]:
    """The steps in which those whom these assailants have reached face them."""
    defenders = dict.fromkeys(foe for fighter in newcomers for foe in table.foes(fighter))
    return [step("assault.await", defender, *newcomers) for defender in defenders]


@varies
def defenders_test(table: Table, defender: int, assailants: list[Assault]) -> Test | None:
    return fright(table, defender, {one.fighter: one.fear for one in assailants})


@steps("assault.await")
def await_assault(table: Table, defender: int, *newcomers: int) -> Rule[None]:
    """The defender's Courage test, and his flight."""
    foes = table.foes(defender)
    assailants = [one for one in arrived(table) if one.fighter in foes and one.fighter in newcomers]
    if not assailants:
        return
    table.update(defender, assaulted=True)
    can_flee = (
        table.state.phase is Phase.ACTIVATION
        and not table[defender].activated
        and len(assailants) == len(foes)
        and defender not in table.turn.fled
    )
    if not routed(table, defender):
        test = defenders_test(table, defender, assailants)
        if test is None or (yield from brave(table, test)):
            return
        yield from go_into_rout(table, defender, test.difficulty)
        if can_flee and (yield from table.trigger(Hook.STANDS_GROUND, defender, About(figure=test.difficulty))):
            return
    if can_flee and not table[defender].out:
        origin, box = (yield from most_feared(table, defender, assailants)), table.box(defender)
        table.update_turn(fled=(*table.turn.fled, defender))
        yield from flee(table, defender, bearing(origin.x, origin.y, box.x, box.y), ignoring=foes)


def most_feared(table: Table, defender: int, assailants: list[Assault]) -> Rule[Pose]:
    """Where the assailant with the highest FEAR, or failing that the highest COU, came from."""
    menace = {one.fighter: (one.fear is not None, one.fear or table[one.fighter].profile.morale) for one in assailants}
    options = [Answer("flee-from", defender, one) for one in menace if menace[one] == max(menace.values())]
    answer = yield from choose(table[defender].seat, "flee-from", options, subject=defender)
    return next(one.origin for one in assailants if one.fighter == answer.target and one.origin)


@steps("assault.follow")
def follow(table: Table, fighter: int) -> Rule[None]:
    """An assailant whose target is gone takes its place, and goes on with what movement he has left."""
    assault = assault_of(table, fighter)
    if table[fighter].out or table.foes(fighter) or assault.spot is None:
        return
    here, left, later = table.pose(fighter), assault.left, len(table.state.agenda)
    spot = Pose(assault.spot.x, assault.spot.y, here.facing)
    table.lose(fighter, "dive")
    stays = has_landed(table, fighter) or weight_of(table, fighter) or table.modify(KEEPS_PLACE, fighter, False)
    if not stays and takes_the_spot(table) and objection(table, fighter, spot) is None:
        route = Route(((here.x, here.y), (spot.x, spot.y)), distance(here.x, here.y, spot.x, spot.y))
        left = max(left - route.cost, 0.0)
        yield from go(table, fighter, Move(spot, route), "event.takes-the-spot", assault.target)
    _amend(table, fighter, origin=None)
    if left > 0 and not table[fighter].out:
        afterwards(table, later, step("assault.redirect", fighter, left))


@varies
def takes_the_spot(table: Table) -> bool:
    return True


@steps("assault.redirect")
def redirect(table: Table, fighter: int, potential: float) -> Rule[None]:
    if table[fighter].pose is None:
        return
    assault = assault_of(table, fighter)
    options = [Answer("stay", fighter), Answer("run-on", fighter)]
    enemies = assailable(table, fighter, changing_level=False)
    options += [Answer("chase" if one == assault.target else "engage", fighter, one) for one in enemies]
    if assault.charge and redirects_a_charge(table):
        seen = [one for one in enemies if line_of_sight(table, fighter, one, purpose="charge")]
        options += [Answer("charge", fighter, one) for one in seen if one != assault.target]
    answer = yield from choose(table[fighter].seat, "redirect", options, subject=fighter, reach=potential)
    if answer.target not in (None, assault.target) and (yield from eludes(table, answer.target or 0, fighter)):
        table.then(step("assault.redirect", fighter, potential))
    elif answer.target is not None:
        declare(table, Assault(fighter, answer.target, assault.charge and answer.verb != "engage"))
        table.then(step("assault.close", fighter, potential, FOLLOWING), step("assault.meet"))
    elif answer.verb == "run-on":
        yield from offer_move(table, fighter, "run", potential, "event.runs")


@varies
def redirects_a_charge(table: Table) -> bool:
    """Whether a charge whose target is gone is still a charge against another."""
    return False


@varies
def charged_by(table: Table, assault: Assault) -> list[int]:
    """A charge falls on those at the charger's front. Any other that he touches is engaged."""
    foes = table.foes(assault.fighter)
    return [touch.other for touch in table.layout.touches(assault.fighter) if touch.edge == 0 and touch.other in foes]


@varies
def shakes(table: Table, chargers: list[int], bracing: set[int]) -> bool:
    """Whether those who charge one fighter give him the penalties. They have charged all who are `bracing`."""
    push = sum(table.modify(Hook.FORCE_CHARGING, one, force(table, one)) for one in chargers)
    return push >= sum(table.modify(Hook.FORCE_CHARGED, one, force(table, one)) for one in bracing)


@steps("assault.impact")
def impact(table: Table) -> Rule[None]:
    """Charge penalties."""
    if not (assaults := arrived(table)):
        return
    # Of two who are charged, the one left still is if the other has fled, whichever was named.
    charged = {one.fighter: foes for one in assaults if one.charge and (foes := charged_by(table, one))}
    shaken = [
        foe
        for one in assaults
        if table.listens(Hook.ALWAYS_SHAKES, one.fighter)
        for foe in table.foes(one.fighter)
        if table.modify(Hook.ALWAYS_SHAKES, one.fighter, False, About(foe))
    ]
    for defender in dict.fromkeys(foe for foes in charged.values() for foe in foes):
        chargers = [fighter for fighter, foes in charged.items() if defender in foes]
        if shakes(table, chargers, {foe for fighter in chargers for foe in charged[fighter]}):
            shaken.append(defender)
    for defender in dict.fromkeys(shaken):
        if not table.modify(Hook.UNSHAKEABLE, defender, False):
            table.gain(defender, "charge-penalty", Until.ROUND)
            table.emit("event.charge-penalty", subject=defender)
    for fighter in charged:
        table.update(fighter, charged=True)
        yield from table.trigger(Hook.CHARGED_HOME, fighter)
