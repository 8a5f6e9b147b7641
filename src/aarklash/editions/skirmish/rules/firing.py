"""Shots (chapter 4)."""

from collections.abc import Collection

from msgspec.structs import replace

from aarklash.cards.profiles import Size, Weapon, slug
from aarklash.editions.common.hooks import TEST, About, Stat
from aarklash.editions.skirmish.ground.vision import line_of_sight
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines import crews, projectiles
from aarklash.editions.skirmish.machines.structure import is_immobile, is_obstacle, weight
from aarklash.editions.skirmish.rules.characteristics import roll_of, routed
from aarklash.editions.skirmish.rules.deeds import FIRED, RAN, too_absorbed
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.spotting import MAY_SINGLE_OUT, eludes, may_single_out
from aarklash.editions.skirmish.rules.trials import passes, roll
from aarklash.editions.skirmish.rules.wounds import hit
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.compiled import rects
from aarklash.geometry.shapes import TOLERANCE, Box, gap
from aarklash.geometry.sight import Sight
from aarklash.kernel.decisions import Answer, Decision, choose
from aarklash.kernel.errors import Refused
from aarklash.kernel.messages import Term
from aarklash.kernel.readings import varies
from aarklash.kernel.requests import Roll, Rule

# A hook: the ranges of the other's weapon, for a shot at him.
RANGES_AT = "ranges-at"
BANDS = (("source.short-range", 4), ("source.medium-range", 7), ("source.long-range", 10))
BULK = {Size.LARGE: ("source.large-target", -1), Size.VERY_LARGE: ("source.very-large-target", -2)}
# On the distribution roll, the target is hit up to this face.
_ON_TARGET = 3
# The styles of the Damage roll of a shot.
SHOT, ARTILLERY = "shot", projectiles.ARTILLERY
# The style of the Aim test of a servant or a substitute.
FOR_A_MACHINE = "for-a-machine"
# Hooks: his range weapon; and, yes or no, whether his shots into a fray need no distribution roll.
WEAPON, NEVER_STRAYS = "weapon", "never-strays"
# Moments: after `FIRING`, where true means that the shot is over without an Aim test; and a shot that is no artillery
# has struck the other, whose base is the detail.
LOOSING, SHOT_LANDED = "loosing", "shot-landed"


@varies
def can_fire(table: Table, fighter: int) -> bool:
    me = table[fighter]
    if me.profile.weapon is None or me.pose is None or crews.MISFIRED in me.did:
        return False
    if not table.modify(Hook.MAY_FIRE, fighter, True):
        return False
    if is_immobile(table, fighter):
        return crews.HAULED not in me.did and crews.is_manned(table, fighter)
    if not me.profile.marksman or crews.SERVED in me.did:
        return False
    if routed(table, fighter) and not fires_in_rout(table):
        return False
    return not (table.foes(fighter) or too_absorbed(table, fighter))


@varies
def fires_in_rout(table: Table) -> bool:
    return False


@varies
def fires_later(table: Table) -> bool:
    """For a bot: whether shots wait for a phase of their own."""
    return False


def weapon_of(table: Table, fighter: int) -> Weapon:
    weapon = table[fighter].profile.weapon
    if weapon is None:
        raise LookupError(f"fighter {fighter} has no range weapon")
    return table.modify(WEAPON, fighter, weapon)


def is_named(weapon: Weapon | None, kinds: Collection[str]) -> bool:
    """Whether a word of a weapon's name is one of these, as "bow" is of "Long bows" and not of "Crossbow"."""
    words = slug(weapon.name).split("-") if weapon else ()
    return any(word in kinds or word.removesuffix("s") in kinds for word in words)


def targets(table: Table, fighter: int) -> list[int]:
    """The enemies that a fighter may direct anything at, seen or not."""
    foes = table.standing(1 - table.state.fighters[fighter].seat)
    if table.layout.airborne or MAY_SINGLE_OUT in table.heard:
        foes = _open_to(table, fighter, foes)
    return unhidden(table, foes)


def _open_to(table: Table, fighter: int, foes: list[int]) -> list[int]:
    if table.layout.airborne:
        foes = [foe for foe in foes if abs(table[foe].level - table[fighter].level) <= 1]
    if table.listens(MAY_SINGLE_OUT, fighter):
        foes = [foe for foe in foes if may_single_out(table, fighter, foe)]
    return foes


def unhidden(table: Table, fighters: list[int]) -> list[int]:
    """The same list, less those whom nothing may be directed at."""
    for one in table.bearers(hook := Hook.UNTARGETABLE):
        if one in fighters and table.modify(hook, one, False):
            fighters.remove(one)
    return fighters


def sees_a_target(table: Table, fighter: int) -> bool:
    """The nearest are the likeliest to be seen."""
    foes = rects.nearest_first(table.layout.rects(), targets(table, fighter), table.box(fighter).rect)
    return any(line_of_sight(table, fighter, foe, purpose="fire") for foe in foes)


def require_sight(table: Table, answer: Answer) -> None:
    if answer.subject is not None and answer.target is not None:
        purpose = "charge" if answer.verb == "charge" else "fire"
        if not line_of_sight(table, answer.subject, answer.target, purpose=purpose):
            raise Refused("refusal.out-of-sight", subject=answer.subject, target=answer.target)


def range_band(table: Table, fighter: int, target: int, base: Box | None = None) -> Term | None:
    far = gap(base or table.box(fighter), table.box(target)) - TOLERANCE
    ranges = weapon_of(table, fighter).ranges
    if table.listens(RANGES_AT, target):
        ranges = table.modify(RANGES_AT, target, ranges, About(fighter))
    return next((band for band, most in zip(BANDS, ranges, strict=True) if far <= most), None)


@varies
def aim_test(table: Table, fighter: int, target: int, *, moving: bool, base: Box | None = None) -> Test | None:
    """The test to hit a target, or None if it is out of range or out of sight."""
    band = range_band(table, fighter, target, base)
    if band is None or not (seen := line_of_sight(table, fighter, target, base, purpose="fire")):
        return None
    against = [band, *table.explain(Hook.SHOT, fighter, 0), *table.explain(Hook.SHOT_AT, target, 0)]
    if moving:
        against += on_the_move(table, fighter)
    if seen is Sight.PARTIAL:
        against.append(("source.partly-visible", 1))
    if table[fighter].level != table[target].level:
        against.append(("source.altitude", 2))
    if bulk := BULK.get(table[target].profile.size):
        against.append(bulk)
    return aim_against(table, fighter, target, against)


def on_the_move(table: Table, fighter: int) -> list[Term]:
    """What moving adds to the difficulty."""
    if is_immobile(table, fighter):
        return []
    running = weight(table, fighter) > 0 and RAN in table[fighter].did
    penalty = table.modify(Hook.MOVING_SHOT, fighter, 1 + running)
    return [("source.running-machine" if running else "source.moving", penalty)] if penalty else []


def aim_against(table: Table, fighter: int, target: int, against: list[Term]) -> Test | None:
    """A marksman's own test, or that of an immobile machine's best gunner."""
    about = About(target, style=ARTILLERY if weapon_of(table, fighter).artillery else "")
    if not is_immobile(table, fighter):
        return roll_of(table, fighter, Stat.AIM, against, about=about)
    if short := crews.missing(table, fighter) * (crews.machine_of(table, fighter).undermanned or 0):
        against.append(("source.undermanned", short))
    tests = [_gunners_test(table, fighter, one, against, about) for one in crews.gunners(table, fighter)]
    return max(tests, key=lambda test: (test.bonus, not test.one_fails, len(test.rerolls)), default=None)


def _gunners_test(table: Table, machine: int, gunner: int, against: list[Term], about: About) -> Test:
    """A crewman's Aim test for his machine. A 1 always fails a substitute."""
    about = replace(about, style=FOR_A_MACHINE)
    if crews.is_servant(table, gunner, machine):
        test = roll_of(table, gunner, Stat.AIM, against, about=about)
    else:
        test = roll_of(table, gunner, Stat.AIM, against, bonus=[("effect.substitute", -1)], about=about)
        test = replace(test, one_fails=True)
    return table.modify(TEST[Stat.AIM], machine, test, about)


def _marks(table: Table, fighter: int) -> list[int]:
    """His targets, the nearest first, if he can fire and sees any of them."""
    if not can_fire(table, fighter) or not sees_a_target(table, fighter):
        return []
    own, box = table.box(fighter), table.layout.box
    return sorted(targets(table, fighter), key=lambda target: gap(own, box(target)))


@varies
def take_a_shot(table: Table, fighter: int, *, moving: bool) -> Rule[bool]:
    """Offer one shot, and say whether it was taken."""
    if not (nearest_first := table.once(_marks, fighter)):
        return False
    verb = "shoot-moving" if moving else "shoot"
    options = [*[Answer(verb, fighter, target) for target in nearest_first], Answer("hold-fire", fighter)]
    seat = table[fighter].seat
    answer = yield Decision(seat, "shoot", options, {"subject": fighter}, lambda one: require_sight(table, one))
    if answer.target is None:
        return False
    if (yield from eludes(table, answer.target, fighter)):
        return (yield from take_a_shot(table, fighter, moving=moving))
    yield from shoot(table, fighter, answer.target, aim_test(table, fighter, answer.target, moving=moving))
    return True


@varies
def shoot(
    table: Table,
    fighter: int,
    target: int,
    test: Test | None,
    not_there_yet: Collection[int] = (),
    far: float | None = None,
) -> Rule[None]:
    """`far` is the distance to tell, where the target has come nearer since the shot was announced."""
    weapon = weapon_of(table, fighter)
    far = round(gap(table.box(fighter), table.box(target)) if far is None else far, 2)
    table.emit("event.shoots", subject=fighter, target=target, weapon=weapon.name, far=far)
    style = ARTILLERY if weapon.artillery else SHOT
    if FIRED not in table[fighter].did:
        table.note(fighter, FIRED)
    if is_immobile(table, fighter):
        crews.serve(table, fighter, None if test is None else test.fighter)
    yield from table.trigger(Hook.FIRING, fighter, About(target, style=ARTILLERY if weapon.artillery else ""))
    if table[fighter].out:
        return
    if table.listens(LOOSING, fighter) and (yield from table.trigger(LOOSING, fighter, About(target))):
        yield from table.trigger(Hook.ATTACK_OVER, fighter, About(target, style=style))
        return
    weapon = weapon_of(table, fighter)
    if test is not None and test.fighter != fighter:
        test = yield from table.amend(Hook.BEFORE_TEST, fighter, test, test.about)
    if test is None:
        table.emit("event.out-of-range", reach=weapon.ranges[2])
    elif weapon.artillery:
        yield from _bombard(table, fighter, target, test, not_there_yet)
    elif (yield from passes(table, test)):
        struck = yield from _struck(table, fighter, target, test, not_there_yet)
        if struck is not None:
            landed = About(struck, detail=table.box(struck)) if table.listens(SHOT_LANDED, fighter) else None
            yield from hit(table, fighter, struck, [("source.weapon", weapon.strength)], melee=False, style=SHOT)
            if landed is not None:
                yield from table.trigger(SHOT_LANDED, fighter, landed)
    yield from table.trigger(Hook.ATTACK_OVER, fighter, About(target, style=style))


def _bombard(table: Table, fighter: int, target: int, test: Test, not_there_yet: Collection[int]) -> Rule[None]:
    thrown = yield from roll(table, test)
    if thrown.result is None and not thrown.faces:  # an effect has kept the projectile from leaving
        return
    if thrown.result is None and not thrown.natural:
        table.note(fighter, crews.MISFIRED)
        table.emit("event.misfires", subject=fighter)
        return
    weapon, on_target = weapon_of(table, fighter), test.passed(thrown.result)
    struck = (yield from _struck(table, fighter, target, test, not_there_yet)) if on_target else None
    if table[fighter].pose is None or table[target].pose is None:
        return
    if weapon.zone:
        yield from projectiles.burst(table, fighter, weapon, target, struck, strays=not on_target)
    else:
        yield from projectiles.perforate(table, fighter, weapon, target, struck)


def _struck(table: Table, fighter: int, target: int, test: Test, not_there_yet: Collection[int]) -> Rule[int | None]:
    """Whom a shot that is on target strikes. A servant's skill tells in a fray, and a substitute's does not."""
    if table[fighter].pose is None or table[target].pose is None:
        return None
    friends = [one for one in table.foes(target) if one != fighter and one not in not_there_yet]
    if not (friends := [one for one in friends if not is_obstacle(table, one)]) or is_obstacle(table, target):
        return target
    if table.modify(NEVER_STRAYS, fighter, False):
        return target
    marksman = test.fighter if crews.is_servant(table, test.fighter, fighter) else fighter
    return (yield from distribute(table, fighter, target, friends, marksman))


@varies
def distribute(table: Table, fighter: int, target: int, friends: list[int], marksman: int) -> Rule[int | None]:
    """Whom a shot into a fray strikes, if anyone."""
    seat = table[fighter].seat
    faces = yield Roll("distribution", seat)
    struck: int | None = None
    if faces[0] <= _ON_TARGET:
        struck = target
    elif faces[0] >= table.modify(Hook.STRAY_SHOT, marksman, _ON_TARGET + 1):
        struck = yield from nearest_friend(table, fighter, friends)
    table.emit("event.into-fray-lost" if struck is None else "event.into-fray", rolls=(faces,), target=struck)
    return struck


def nearest_friend(table: Table, fighter: int, friends: list[int]) -> Rule[int | None]:
    far = {friend: gap(table.box(fighter), table.box(friend)) for friend in friends}
    options = [Answer("stray", target=one) for one in friends if far[one] <= min(far.values()) + TOLERANCE]
    return (yield from choose(table[fighter].seat, "stray", options, subject=fighter)).target


@varies
def shares_of_a_hit(table: Table, fighter: int, target: int) -> list[tuple[int, float]]:
    """For a bot's estimate: whom a shot that is on target may strike, and how likely that is."""
    friends = table.foes(target)
    strays = friends and not table.modify(NEVER_STRAYS, fighter, False)
    return [(target, 0.5), (friends[0], 0.5)] if strays else [(target, 1.0)]
