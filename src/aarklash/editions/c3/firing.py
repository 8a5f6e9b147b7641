"""Shots (chapter 4)."""

from collections.abc import Collection

from aarklash.cards.profiles import Size, Weapon
from aarklash.editions.c3.characteristics import roll_of, routed
from aarklash.editions.c3.deeds import FIRED, too_absorbed
from aarklash.editions.c3.dice import Test
from aarklash.editions.c3.trials import passes
from aarklash.editions.c3.wounds import hit
from aarklash.editions.skirmish.hooks import About, Hook, Stat
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.vision import line_of_sight
from aarklash.geometry.shapes import TOLERANCE, Box, gap
from aarklash.geometry.sight import Sight
from aarklash.kernel.decisions import Answer, Decision, choose
from aarklash.kernel.errors import Refused
from aarklash.kernel.messages import Term
from aarklash.kernel.requests import Roll, Rule

_BANDS = (("source.short-range", 4), ("source.medium-range", 7), ("source.long-range", 10))
_BULK = {Size.LARGE: ("source.large-target", -1), Size.VERY_LARGE: ("source.very-large-target", -2)}
# On the distribution roll, the target is hit up to this face.
_ON_TARGET = 3
# The styles of the Damage roll of a shot.
SHOT, ARTILLERY = "shot", "artillery"


def can_fire(table: Table, fighter: int) -> bool:
    if not table[fighter].profile.marksman or table[fighter].pose is None:
        return False
    return not (routed(table, fighter) or table.foes(fighter) or too_absorbed(table, fighter))


def weapon_of(table: Table, fighter: int) -> Weapon:
    weapon = table[fighter].profile.weapon
    if weapon is None:
        raise LookupError(f"fighter {fighter} has no range weapon")
    return weapon


def targets(table: Table, fighter: int) -> list[int]:
    """The enemies that a fighter may direct anything at, seen or not."""
    foes = table.standing(1 - table[fighter].seat)
    if table.layout.airborne:
        foes = [foe for foe in foes if abs(table[foe].level - table[fighter].level) <= 1]
    return [foe for foe in foes if not table.modify(Hook.UNTARGETABLE, foe, False)]


def sees_a_target(table: Table, fighter: int) -> bool:
    return any(line_of_sight(table, fighter, target, purpose="fire") for target in targets(table, fighter))


def require_sight(table: Table, answer: Answer) -> None:
    if answer.subject is not None and answer.target is not None:
        purpose = "charge" if answer.verb == "charge" else "fire"
        if not line_of_sight(table, answer.subject, answer.target, purpose=purpose):
            raise Refused("refusal.out-of-sight", subject=answer.subject, target=answer.target)


def range_band(table: Table, fighter: int, target: int, base: Box | None = None) -> Term | None:
    far = gap(base or table.box(fighter), table.box(target)) - TOLERANCE
    return next(
        (band for band, most in zip(_BANDS, weapon_of(table, fighter).ranges, strict=True) if far <= most), None
    )


def aim_test(table: Table, fighter: int, target: int, *, moving: bool, base: Box | None = None) -> Test | None:
    """The test to hit a target, or None if it is out of range or out of sight."""
    band = range_band(table, fighter, target, base)
    if band is None or not (seen := line_of_sight(table, fighter, target, base, purpose="fire")):
        return None
    against = [band, *table.explain(Hook.SHOT, fighter, 0), *table.explain(Hook.SHOT_AT, target, 0)]
    if moving and (penalty := table.modify(Hook.MOVING_SHOT, fighter, 1)):
        against.append(("source.moving", penalty))
    if seen is Sight.PARTIAL:
        against.append(("source.partly-visible", 1))
    if table[fighter].level != table[target].level:
        against.append(("source.altitude", 2))
    if bulk := _BULK.get(table[target].profile.size):
        against.append(bulk)
    return roll_of(table, fighter, Stat.AIM, against, about=About(target))


def take_a_shot(table: Table, fighter: int, *, moving: bool) -> Rule[bool]:
    """Offer one shot, and say whether it was taken."""
    if not can_fire(table, fighter) or not sees_a_target(table, fighter):
        return False
    own = table.box(fighter)
    nearest_first = sorted(targets(table, fighter), key=lambda target: gap(own, table.box(target)))
    verb = "shoot-moving" if moving else "shoot"
    options = [*(Answer(verb, fighter, target) for target in nearest_first), Answer("hold-fire", fighter)]
    seat = table[fighter].seat
    answer = yield Decision(seat, "shoot", options, {"subject": fighter}, lambda one: require_sight(table, one))
    if answer.target is None:
        return False
    yield from shoot(table, fighter, answer.target, aim_test(table, fighter, answer.target, moving=moving))
    return True


def shoot(
    table: Table, fighter: int, target: int, test: Test | None, not_there_yet: Collection[int] = ()
) -> Rule[None]:
    weapon = weapon_of(table, fighter)
    far = round(gap(table.box(fighter), table.box(target)), 2)
    table.emit("event.shoots", subject=fighter, target=target, weapon=weapon.name, far=far)
    if table.listens(Hook.DEEDS, fighter):
        table.note(fighter, FIRED)
    yield from table.trigger(Hook.FIRING, fighter, About(target))
    if table[fighter].out:
        return
    if test is None:
        table.emit("event.out-of-range", reach=weapon.ranges[2])
    elif (yield from passes(table, test)):
        friends = [friend for friend in table.foes(target) if friend not in not_there_yet]
        struck = (yield from _distribute(table, fighter, target, friends)) if friends else target
        if struck is not None:
            yield from hit(table, fighter, struck, [("source.weapon", weapon.strength)], melee=False, style=SHOT)
    yield from table.trigger(Hook.ATTACK_OVER, fighter, About(target, style=SHOT))


def _distribute(table: Table, fighter: int, target: int, friends: list[int]) -> Rule[int | None]:
    """Whom a shot into a fray strikes, if anyone."""
    seat = table[fighter].seat
    faces = yield Roll("distribution", seat)
    struck: int | None = None
    if faces[0] <= _ON_TARGET:
        struck = target
    elif faces[0] >= table.modify(Hook.STRAY_SHOT, fighter, _ON_TARGET + 1):
        far = {friend: gap(table.box(fighter), table.box(friend)) for friend in friends}
        options = [Answer("stray", target=one) for one in friends if far[one] <= min(far.values()) + TOLERANCE]
        struck = (yield from choose(seat, "stray", options, subject=fighter)).target
    table.emit("event.into-fray-lost" if struck is None else "event.into-fray", rolls=(faces,), target=struck)
    return struck
