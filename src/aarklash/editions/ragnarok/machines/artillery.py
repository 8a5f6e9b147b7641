"""Perforating artillery, and artillery with a zone effect (9.3, 9.4)."""

from collections.abc import Sequence
from math import ceil

from msgspec.structs import replace

from aarklash.cards.profiles import Calibre, Weapon
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.pieces import Denies
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.ground.room import ahead_of, form_up
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.machines import crews
from aarklash.editions.ragnarok.machines.common import ScriptLast, machine_state, near_point, under
from aarklash.editions.ragnarok.pieces import Script
from aarklash.editions.ragnarok.rules.dice import Die, Pool, readied, roll, test_of
from aarklash.editions.ragnarok.rules.firing import SHOT, stray
from aarklash.editions.ragnarok.rules.shots import Aim, weapon_of
from aarklash.editions.ragnarok.rules.wounds import inflict
from aarklash.editions.ragnarok.state import Volley
from aarklash.editions.ragnarok.units.measures import able, levels_left
from aarklash.geometry.shapes import TOLERANCE, Box, Pose, bearing, clip, distance, gap
from aarklash.kernel.decisions import Answer, choose_routinely
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_, Term
from aarklash.kernel.requests import Rule

JAMMED = "jammed"
# The book prints neither the template's size, nor legibly the face on which heavy artillery hits a bystander.
TEMPLATE, _CAUGHT = 3.0, {Calibre.LIGHT: 4, Calibre.HEAVY: 3}
_WEAKENS, _ARROWS, _MOST_MARKS = 2, 60, 8


def _trajectory(field: Field, machine: int, victim: int, weapon: Weapon) -> list[int]:
    """Those beyond a victim whose base the line of fire touches, as far as the weapon's range or the first scenery."""
    own, first = field.box(machine), field.box(victim)
    if field[machine].level or field[victim].level:
        return []
    far, reach = distance(own.x, own.y, first.x, first.y), weapon.ranges[2] + own.half_depth
    if reach <= far:
        return []
    line = (first.x, first.y, own.x + (first.x - own.x) * reach / far, own.y + (first.y - own.y) * reach / far)
    ends = min([part[0] for wall in field.terrain.solid_at(0) if (part := clip(wall, *line))], default=1.0)
    middle = Pose((line[0] + line[2]) / 2, (line[1] + line[3]) / 2, bearing(*line))
    met = [(clip(field.box(one), *line), one) for one in under(field, Box(middle, 1, reach - far)) if one != victim]
    return [one for part, one in sorted([pair for pair in met if pair[0] and pair[0][0] <= ends])]


def _threatened(field: Field, machine: int, victim: int, weapon: Weapon) -> list[int]:
    if not weapon.zone:
        return _trajectory(field, machine, victim, weapon)
    base = field.box(victim)
    return near_point(field, base.x, base.y, TEMPLATE, field[victim].level)


def _mark(field: Field, machine: int, seen: Sequence[int], weapon: Weapon) -> Rule[int]:
    """The miniature to fire at. The suggestion threatens the most enemies and the fewest friends."""
    seat = field[machine].seat

    def merit(victim: int) -> int:
        return sum([-2 if field[one].seat == seat else 1 for one in _threatened(field, machine, victim, weapon)])

    options = [Answer("aim-at", machine, one) for one in sorted(seen[:_MOST_MARKS], key=merit, reverse=True)]
    target = (yield from choose_routinely(seat, "aim-at", options, subject=machine)).target
    return seen[0] if target is None else target


def _perforate(field: Field, machine: int, victim: int, weapon: Weapon) -> Rule[None]:
    strength: list[Term] = [("source.weapon", weapon.strength)]
    for number, one in enumerate((victim, *_trajectory(field, machine, victim, weapon))):
        weaker = [("source.perforation", -_WEAKENS * number)] * bool(number and weapon.artillery is Calibre.LIGHT)
        if weaker and weapon.strength < _WEAKENS * number:
            return
        if number:
            field.emit("event.flies-on", subject=machine, target=one)
        hits = yield from inflict(field, machine, [one], strength + weaker, SHOT, enough=levels_left(field, one) + 1)
        if not hits or hits[0].wounds <= hits[0].left:
            return


def _burst(field: Field, machine: int, victim: int, weapon: Weapon, *, hit: bool) -> Rule[None]:
    own, base, seat = field.box(machine), field.box(victim), field[machine].seat
    at, level = Pose(base.x, base.y), field[victim].level
    if not hit:
        (far,), (arrow,) = (yield from roll("scatter", seat, 1)), (yield from roll("scatter-arrow", seat, 1))
        at, level = ahead_of(at, bearing(own.x, own.y, base.x, base.y) + _ARROWS * (arrow - 1), 2 * far + 2), 0
        field.emit("event.scatters", subject=machine, rolls=((far,), (arrow,)), far=2 * far + 2, arrow=arrow)
    field.emit("event.template", subject=machine, x=at.x, y=at.y, radius=TEMPLATE)
    others = [one for one in near_point(field, at.x, at.y, TEMPLATE, level) if not (hit and one == victim)]
    strength: list[Term] = [("source.weapon", weapon.strength)]
    if hit:
        yield from inflict(field, machine, [victim], strength, SHOT)
    if not others:
        return
    faces, least = (
        (yield from roll("bystander", seat, len(others), ordered=True)),
        _CAUGHT[weapon.artillery or Calibre.LIGHT],
    )
    caught = [one for one, face in zip(others, faces, strict=True) if face >= least]
    field.emit("event.bystanders", rolls=(faces,), difficulty=least, count=len(caught))
    if weapon.artillery is Calibre.LIGHT:
        strength = [("source.blast", ceil(weapon.strength / 2))]
    for one in caught:
        yield from inflict(field, machine, [one], strength, SHOT)


def _shoot(field: Field, machine: int, volley: Volley, weapon: Weapon) -> Rule[None]:
    aimed = Aim(field, field[machine].unit, volley.unit)
    shot, own = aimed.shot(machine, volley.independent), field.box(machine)
    seen = aimed.in_sight([machine], volley.independent) if shot else []
    seen = [one for one in seen if gap(own, field.box(one)) <= weapon.ranges[2] + TOLERANCE] or seen[:1]
    if shot is None or not seen:
        return
    victim = yield from _mark(field, machine, seen, weapon)
    gunner = crews.gunner(field, machine) if field.crewed(machine) else None
    marksman, about = machine if gunner is None else gunner, replace(SHOT, other=victim)
    field.emit("event.fires", subject=machine, target=victim)
    test = yield from readied(field, marksman, test_of(field, marksman, Stat.AIM, *shot.against, about=about), about)
    die: Die = (yield Pool(test, 1))[0]
    hit = die.by >= 0
    if weapon.zone and die.one and not hit:
        field.gain(machine, JAMMED, x=field.state.round + 1)
        field.emit("event.jams", subject=machine)
    elif weapon.zone:
        yield from _burst(field, machine, victim, weapon, hit=hit)
    elif hit:
        yield from _perforate(field, machine, victim, weapon)
    else:
        for friend in (yield from stray(field, marksman, seen, int(die.one))):
            field.emit("event.stray", subject=friend)
            yield from _perforate(field, machine, friend, weapon)


def _salvo(field: Field, bearer: int, borne: Borne, about: About) -> Rule[bool]:
    """Each shot is resolved by itself. Then those who have had Losses close their ranks."""
    volley: Volley = about.detail
    before = {one.id: one.lost for one in field.state.units}
    for machine in volley.marksmen:
        for _ in range(field.modify(Hook.SHOTS, machine, 1)):
            weapon = weapon_of(field, machine) if able(field, machine) else None
            if weapon and field.unit(volley.unit).pose and field.modify(Hook.MAY_FIRE, machine, True):
                yield from _shoot(field, machine, volley, weapon)
    for unit in field.state.units:
        if (
            unit.pose
            and not unit.engaged
            and unit.lost > before.get(unit.id, 0)
            and not any(map(field.crewed, unit.members))
        ):
            form_up(field, unit.id, unit.pose)
    return True


def _unjam(field: Field, machine: int, borne: Borne, about: About) -> Rule[None]:
    if field.state.round >= borne.x:
        for one in field.fellows(machine):
            field.lose(one, JAMMED)
    yield from ()


EFFECTS = (
    machine_state(
        N_("Artillery"),
        N_(
            "Each shot is resolved by itself. A perforating one flies on through whoever it kills with a Wound to "
            "spare. One with a zone effect also threatens all under the template, and strays if it misses."
        ),
        ScriptLast(Hook.VOLLEY, _salvo),
        by_right=lambda card: 0 if card.weapon and card.weapon.artillery else None,
    ),
    mark(
        N_("Jammed/X"),
        N_("It cannot fire until round X is over."),
        Denies(Hook.MAY_FIRE),
        Script(Hook.UPKEEP, _unjam),
    ),
)
