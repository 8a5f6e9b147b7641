"""Minelayer, Rampart and Sapper (appendix 6)."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from aarklash.cards.profiles import Base, Machine, Profile, Size
from aarklash.editions.common.arena import box_at
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.pieces import AtMost, Makes
from aarklash.editions.ragnarok.field import Field, bounds_of
from aarklash.editions.ragnarok.ground.room import NO_LANDING, ahead_of, is_free
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.machines import crews
from aarklash.editions.ragnarok.machines.common import machine_ability, near_point
from aarklash.editions.ragnarok.pieces import Changes, Radiates, Script, When
from aarklash.editions.ragnarok.rules.wounds import inflict, mishap
from aarklash.editions.ragnarok.state import Mine, Unit
from aarklash.editions.ragnarok.units.measures import able
from aarklash.geometry.shapes import TOLERANCE, Pose, distance, within_reach
from aarklash.kernel.decisions import Answer, Area, Decision, Placement, rings
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.effects import Borne
from aarklash.kernel.errors import Refused
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

steps = Steps()
MINEFIELD, BARRICADE = "minefield", "barricade"
_NEAR, _TRIP, _BLAST, _STRENGTH = 20.0, 5.0, 10.0, 6
_BREAKS_THROUGH = 10
_BARRICADE = Profile(name=BARRICADE, people="", cost=0, size=Size.SMALL, base=Base.CAVALRY, res=10)
_SWERVES = (25, -25, 0, 55, -55, 90, -90, 135, -135, 180)


def _each(name: str) -> Script:
    def each(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
        bound = [(one, crews.post_of(field, one)) for one in field.fellows(bearer)]
        bound = [(one, one if machine is None and field[one].profile.machine else machine) for one, machine in bound]
        field.then(*(step(name, one, machine, int(borne.x)) for one, machine in bound if machine is not None))
        yield from ()

    return Script(Hook.DEPLOYED, each)


def _spots(field: Field, machine: int, distances: tuple[float, ...], turn: int = 0) -> Iterator[Pose]:
    base = field.box(machine)
    for far in distances:
        for swerve in _SWERVES:
            yield ahead_of(Pose(base.x, base.y), base.facing + swerve, far, base.facing + swerve + turn)


def _placing(
    field: Field, kind: str, fighter: int, machine: int, check: Callable[[Pose], Pose], spots: list[Pose]
) -> Rule[Pose | None]:
    """The first option is the first lawful spot."""
    area = Area((0, 0, *field.terrain.size), rings=rings([field.box(machine)], _NEAR))
    options = [Answer("as-suggested", fighter), Answer("do-without", fighter)]
    decision = Placement(field[fighter].seat, kind, fighter, area, check, partial(iter, spots), options)
    if (first := next((at for at in spots if decision.refusal(decision.place(at)) is None), None)) is None:
        return None
    reply = yield decision
    return reply if isinstance(reply, Pose) else first if reply == options[0] else None


def _check_mine(field: Field, machine: int, at: Pose) -> Pose:
    if not (0 <= at.x <= field.terrain.size[0] and 0 <= at.y <= field.terrain.size[1]):
        raise Refused("refusal.counter-off-table")
    if field.box(machine).distance_to(at.x, at.y) > _NEAR + TOLERANCE:
        raise Refused("refusal.far-from-machine", reach=_NEAR)
    return at


@steps("mines.lay")
def lay(field: Field, fighter: int, machine: int, x: int) -> Rule[None]:
    """Both counters are put down in the open. Which is the trap is then chosen in secret, in a step of its own."""
    laid: list[Pose] = []
    for _ in range(2):
        taken = [(one.x, one.y) for one in field.state.mines] + [(one.x, one.y) for one in laid]
        spots = [at for at in _spots(field, machine, (_NEAR, 14)) if (at.x, at.y) not in taken]
        spots.sort(key=lambda at: bool(near_point(field, at.x, at.y, _TRIP)))
        if not (
            at := (
                yield from _placing(field, "lay-mine", fighter, machine, partial(_check_mine, field, machine), spots)
            )
        ):
            return
        laid.append(at)
    if not field.state.mines:
        # Everyone minds the counters from now on, so that a battle without any pays nothing for them.
        minded = Borne(MINEFIELD, known=True)
        field.update_each({one.id: {"effects": (*one.effects, minded)} for one in field.state.fighters})
    field.state.mines += tuple(Mine(field[fighter].seat, fighter, at.x, at.y) for at in laid)
    field.emit("event.lays-mines", subject=fighter)
    field.then(step("mines.arm", fighter))


@steps("mines.arm")
def arm(field: Field, fighter: int) -> Rule[None]:
    options = [Answer("arm-mine", fighter, values=(number,)) for number in (1, 2)]
    decision = Decision(field[fighter].seat, "arm-mine", options, {"subject": fighter})
    decision.secret = True
    chosen = (yield decision).values[0]
    *others, first, second = field.state.mines
    field.state.mines = (*others, replace(first, trap=chosen == 1), replace(second, trap=chosen == 2))


def _tread(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    """Each base is taken to have come in a straight line, and the blast finds it where it then was."""
    yield from ()
    me, (start, end) = field.unit_of(bearer), about.detail
    if me.level or me.bounds is None:
        return
    dx, dy, bases = end.x - start.x, end.y - start.y, {one: field.box(one) for one in me.members if able(field, one)}
    strides = int(2 * distance(0, 0, dx, dy)) + 1
    found = []
    for index, mine in enumerate(field.state.mines):
        left, top, right, bottom = bounds_of(bases.values(), _TRIP + abs(dx) + abs(dy)) if bases else (0, 0, 0, 0)
        if mine.tripped or not (left <= mine.x <= right and top <= mine.y <= bottom):
            continue
        for stride in range(1, strides + 1):
            # Moving the counter on is the same as moving the Unit back.
            back = 1 - stride / strides
            gaps = {one: box.distance_to(mine.x + dx * back, mine.y + dy * back) for one, box in bases.items()}
            if min(gaps.values()) <= _TRIP:
                others = [one for one in near_point(field, mine.x, mine.y, _BLAST) if one not in bases]
                found.append((stride, index, [one for one in gaps if gaps[one] <= _BLAST] + others))
                break
    tripped = [index for _, index, _ in found]
    field.state.mines = tuple(
        replace(one, tripped=True) if n in tripped else one for n, one in enumerate(field.state.mines)
    )
    field.then(*(step("mines.turn-over", index, me.id, *victims) for _, index, victims in sorted(found)))


@steps("mines.turn-over")
def turn_over(field: Field, index: int, unit: int, *victims: int) -> None:
    """A step of its own, since it reads a secret."""
    mines = field.state.mines
    field.state.mines = (*mines[:index], replace(mine := mines[index], shown=True), *mines[index + 1 :])
    field.emit("event.trap" if mine.trap else "event.decoy", subject=unit)
    if mine.trap:
        field.emit("event.template", subject=mine.owner, x=mine.x, y=mine.y, radius=_BLAST)
        own = [one for one in victims if field[one].seat == mine.seat]
        field.then(step("mines.explode", *(one for one in victims if one not in own)), step("mines.backfire", *own))


@steps("mines.explode")
def explode(field: Field, *victims: int, own: bool = False) -> Rule[None]:
    for one in victims:
        more = mishap(field, field[one].seat, one) if own else {}
        yield from inflict(field, None, [one], [("effect.minelayer", _STRENGTH)], About(style="minelayer"), **more)


steps("mines.backfire")(partial(explode, own=True))


def _check_barricade(field: Field, machine: int, at: Pose) -> Pose:
    base = box_at(at, Base.CAVALRY)
    if not within_reach(field.box(machine), base, _NEAR):
        raise Refused("refusal.far-from-machine", reach=_NEAR)
    if not is_free(field, field.unit_of(machine), base, field.boxes(field[machine].unit)):
        raise Refused("refusal.no-free-ground")
    return at


@steps("barricade.build")
def build(field: Field, fighter: int, machine: int, structure: int) -> Rule[None]:
    spots, check = list(_spots(field, machine, (9, 15), 90)), partial(_check_barricade, field, machine)
    if structure > 0 and (at := (yield from _placing(field, "barricade", fighter, machine, check, spots))):
        me, name = field[fighter], field.edition.templates[f"effect.{BARRICADE}"]
        card = replace(_BARRICADE, name=name, people=me.profile.people, machine=Machine(structure=structure))
        unit = field.enlist(Unit(0, me.seat, name, ()))
        field.place(unit, {crews.bring(field, unit, card, Borne(BARRICADE)): at}, at)
        field.emit("event.builds", subject=fighter)


def _staked(
    field: Field, flier: int, borne: Borne, barred: tuple[tuple[int, float], ...]
) -> tuple[tuple[int, float], ...]:
    """Auras of one effect do not add up, so the one that he feels speaks for every rampart."""
    machines = [(one, field.kit(one).find(borne.effect)) for one in field.state.radiant if field[one].pose]
    return (*barred, *((one, rampart.x) for one, rampart in machines if rampart))


def _too_weak(field: Field, machine: int, about: About) -> bool:
    return about.other is not None and field.value(about.other, Stat.STR) < _BREAKS_THROUGH


EFFECTS = (
    machine_ability(
        N_("Rampart/X"),
        N_("No flier, friend or foe, whose STR is under 10 can come down to the ground within X cm of it."),
        Radiates(Changes(NO_LANDING, _staked), When(_too_weak)),
        tags=("distance",),
    ),
    machine_ability(
        N_("Minelayer"),
        N_(
            "At deployment he may lay a trap and a decoy, face down, within 20 cm of his machine. Friend or foe who "
            "moves within 5 cm of one turns it over. The trap deals a Damage Roll of STR 6 to all within 10 cm."
        ),
        _each("mines.lay"),
    ),
    machine_ability(
        N_("Sapper/X"),
        N_("At deployment he may build a barricade within 20 cm of his machine. It is Small, with RES 10 and X S.P."),
        _each("barricade.build"),
    ),
    mark(N_("Minefield"), N_("Moving within 5 cm of a counter sets it off."), ready=(Script(Hook.MOVED, _tread),)),
    mark(
        N_("Barricade"),
        N_("A low obstacle, which gives cover and can be destroyed. It never acts, and is worth nothing."),
        Makes(Hook.INERT),
        AtMost(Hook.COMBAT_DICE, 0),
        AtMost(Hook.DOMINATION, 0),
    ),
)
