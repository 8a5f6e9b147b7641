"""The two firing phases: targets are named from the lowest INI up, and fired at from the highest down (chapter 4)."""

from collections.abc import Sequence
from itertools import cycle, islice

from msgspec.structs import replace

from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.ragnarok.activation.fleeing import flee
from aarklash.editions.ragnarok.activation.reactions import reorganises
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.rules import fear
from aarklash.editions.ragnarok.rules.dice import Pool, readied, roll, successes, test_of
from aarklash.editions.ragnarok.rules.moments import moments
from aarklash.editions.ragnarok.rules.orders import spend, turn_up
from aarklash.editions.ragnarok.rules.shots import Aim, marksmen, volleys, weapon_of
from aarklash.editions.ragnarok.rules.wounds import inflict
from aarklash.editions.ragnarok.state import Morale, Order, Phase, Volley
from aarklash.editions.ragnarok.units.measures import able
from aarklash.editions.ragnarok.units.states import FIRED_RAPIDLY
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.edition import Step, Steps, step
from aarklash.kernel.effects import Until
from aarklash.kernel.messages import Term
from aarklash.kernel.requests import Rule

steps = Steps()
# A deed of a marksman and of his Unit.
FIRED = "fired"
# Hooks: the INI at which a magician takes his turn; and the Orders that his Unit may reveal in the first phase.
TIMING, EARLY_ORDERS = "timing", "early-orders"
# A moment for the members of a Unit that has carried out its Order in the first phase, when that ends.
FIRED_EARLY = "fired-early"
# A moment for each Independent who could fire with his Unit, before any target is named.
TAKES_AIM = "takes-aim"
_MOST_TARGETS = 16
SHOT = About(style="shot")


@steps("firing.phase")
def phase(field: Field) -> None:
    """An Order that is carried out in the first phase is always turned up, the tactician's last."""
    field.then(step("firing.queue"), step("firing.morale"), step("firing.over"))
    if field.state.phase is Phase.FIRST_FIRING:
        first = 1 - field.state.tactician
        units = [one for seat in (first, 1 - first) for one in field.standing(seat) if one.orders]
        for unit in units:
            turn_up(field, unit.id, field.modify(EARLY_ORDERS, field.voice(unit.id), (Order.RAPID_FIRE,)))
        field.then(*(step("firing.early", one.id) for one in units if field.unit(one.id).shown))


@steps("firing.early")
def early(field: Field, unit: int) -> Rule[None]:
    """The step `early.ORDER` carries it out. A Disorganised Unit must first reorganise, as when it is activated."""
    me = field.unit(unit)
    if me.engaged or me.morale in (Morale.CONTROL, Morale.ROUT):
        return
    options = [Answer("carry-out", unit, name=one.value) for one in me.shown]
    options += [Answer("wait", unit)] * bool(me.orders or me.shown != (Order.RAPID_FIRE,))
    if not (name := (yield from choose(me.seat, "early", options, subject=unit)).name):
        return
    if not (yield from reorganises(field, unit)):
        return
    spend(field, unit, Order(name))
    field.then(step(f"early.{name}", unit))


@steps("early.rapid-fire")
def rapid_fire(field: Field, unit: int) -> None:
    field.emit("event.order", subject=unit, name=Order.RAPID_FIRE.value)


def fires_now(field: Field, unit: int) -> bool:
    me = field.unit(unit)
    orders = (Order.RAPID_FIRE if field.state.phase is Phase.FIRST_FIRING else Order.FIRE, Order.MOVE_AND_FIRE)
    return me.order in orders and FIRED not in me.did and bool(marksmen(field, unit))


@steps("firing.queue")
def queue(field: Field) -> None:
    turns: list[tuple[int, bool, int, Step]] = []
    aiming: list[tuple[int, bool, int]] = []
    for unit in (one for seat in (0, 1) for one in field.standing(seat)):
        later = unit.seat != field.state.tactician
        if fires_now(field, unit.id):
            ini = field.value(field.voice(unit.id), Stat.INI)
            aiming.append((ini, later, unit.id))
            turns.append((-ini, later, unit.id, step("firing.resolve", unit.id)))
        for one in unit.members:
            if field[one].independent and field.modify(Hook.CASTS, one, False):
                ini = field.modify(TIMING, one, field.value(one, Stat.INI))
                turns.append((-ini, later, one, step("moment.one", Hook.INCANTS.value, one)))
    field.then(*(one for turn in sorted(turns) for one in (turn[3], step("firing.morale"))))
    field.then(*(step("firing.aim", unit) for *_, unit in sorted(aiming)))
    armed = [one for *_, unit in aiming for one in marksmen(field, unit) if field[one].independent]
    field.then(*moments(field, TAKES_AIM, armed))


def _answer(verb: str, unit: int, volley: Volley) -> Answer:
    target = volley.unit if volley.independent is None else volley.independent
    return Answer(verb, unit, target, (len(volley.marksmen),))


@steps("firing.aim")
def aim(field: Field, unit: int) -> Rule[None]:
    """Marksmen who cannot fire at the chosen target are asked about again."""
    me = field.unit(unit)
    busy = {one for volley in me.volleys for one in volley.marksmen}
    free = [one for one in marksmen(field, unit) if one not in busy]
    found = (
        {_answer("fire", unit, one): one for one in islice(volleys(field, unit, free), _MOST_TARGETS)} if free else {}
    )
    if not found:
        if not busy:
            field.emit("event.no-target", subject=unit)
        return
    halves = {_answer("fire-some", unit, one): one for one in found.values() if len(one.marksmen) > 1 < len(found)}
    answer = yield from choose(me.seat, "target", [*found, *halves, Answer("hold-fire", unit)], subject=unit)
    if (volley := found.get(answer) or halves.get(answer)) is None:
        return
    if answer in halves:
        most = len(volley.marksmen)
        counts = sorted(range(1, most), key=lambda count: abs(2 * count - most))
        options = [Answer("marksmen", unit, answer.target, (count,)) for count in counts]
        count = (yield from choose(me.seat, "marksmen", options, subject=unit, target=answer.target)).values[0]
        volley = replace(volley, marksmen=volley.marksmen[:count])
    field.update_unit(unit, volleys=(*me.volleys, volley))
    field.emit("event.aims", subject=unit, target=answer.target, count=len(volley.marksmen))
    field.then(step("firing.aim", unit))


@steps("firing.resolve")
def resolve(field: Field, unit: int) -> Rule[None]:
    me = field.unit(unit)
    if not me.volleys:
        return
    volley = me.volleys[0]
    field.update_unit(unit, volleys=me.volleys[1:], did=me.did + (FIRED,) * (FIRED not in me.did))
    if me.order is Order.RAPID_FIRE:
        field.gain(unit, FIRED_RAPIDLY, Until.ROUND)
    field.then(step("firing.resolve", unit))
    ready = set(marksmen(field, unit))
    for group in field.groups([one for one in volley.marksmen if one in ready]):
        field.update_each({one: {"did": (*field[one].did, FIRED)} for one in group})
        own = replace(volley, marksmen=tuple(group))
        if field.unit(volley.unit).pose and not (yield from field.trigger(Hook.VOLLEY, group[0], About(detail=own))):
            yield from loose(field, own)


def loose(field: Field, volley: Volley) -> Rule[None]:
    """The shots of one group, rolled together wherever their difficulty is the same."""
    # What was played for the volley may have cost lives on either side.
    if not (ready := [one for one in volley.marksmen if able(field, one)]) or field.unit(volley.unit).pose is None:
        return
    first = ready[0]
    aimed, by_difficulty = Aim(field, field[first].unit, volley.unit), dict[tuple[Term, ...], list[int]]()
    for shot in aimed.shots(ready, volley.independent):
        by_difficulty.setdefault(shot.against, []).append(shot.marksman)
    if not by_difficulty or (weapon := weapon_of(field, first)) is None:
        return
    seen = aimed.in_sight([one for group in by_difficulty.values() for one in group], volley.independent)
    about, hits, ones = replace(SHOT, other=seen[0]), 0, 0
    field.emit("event.fires", subject=field[first].unit, target=_answer("fire", 0, volley).target)
    for against, group in by_difficulty.items():
        test = yield from readied(field, first, test_of(field, first, Stat.AIM, *against, about=about), about)
        dice = yield Pool(test, len(group) * field.modify(Hook.SHOTS, first, 1))
        hits, ones = hits + successes(dice), ones + sum([die.one and die.by < 0 for die in dice])
    strength = [("source.weapon", weapon.strength)]
    strays = yield from stray(field, first, seen, ones)
    # Troops under different effects take the hits in turn.
    struck = list(islice(cycle(seen), hits))
    for group in field.groups(seen):
        if count := sum(map(struck.count, group)):
            yield from inflict(field, first, group, strength, SHOT, count=count)
    for friend in strays:
        field.emit("event.stray", subject=friend)
        yield from inflict(field, first, [friend], strength, SHOT)


def stray(field: Field, marksman: int, targets: Sequence[int], ones: int) -> Rule[list[int]]:
    """The friends that so many natural 1s hit, at random among those who touch the targets (4.3.2)."""
    friends = sorted({one for target in targets for one in field[target].foes if able(field, one)})
    if not friends or field.modify(Hook.FIRES_INTO_FRAYS, marksman, False):
        return []
    hit = []
    for _ in range(ones):
        hit.append(friends[(yield from at_random(field[marksman].seat, len(friends)))])
    return hit


def at_random(seat: int, count: int) -> Rule[int]:
    """A fair pick among so many, with as few dice as will do."""
    dice, cases = next((dice, int(6**dice)) for dice in range(9) if 6**dice >= count)
    while dice:
        number = 0
        for face in (yield from roll("pick", seat, dice, ordered=True)):
            number = 6 * number + face - 1
        if (pick := number // (cases // count)) < count:
            return pick
    return 0


def _tested(field: Field) -> str:
    return f"tested-in-{field.state.phase}"


@steps("firing.morale")
def morale(field: Field) -> None:
    shaken = [one for one in field.state.units if one.pose and not one.engaged and 2 * one.lost > one.numbers > 0]
    field.then(
        *(step("firing.rout", one.id) for one in shaken if _tested(field) not in one.did and not field.inert(one))
    )


@steps("firing.rout")
def rout(field: Field, unit: int) -> Rule[None]:
    """A Unit that has lost more than half its Numbers in this phase tests at once, and only once (4.5)."""
    me = field.unit(unit)
    field.note(unit, _tested(field))
    yield from fear.stands(field, unit, "firing", [("source.losses", me.lost)])
    yet_to_fire = bool(me.volleys) and me.order is not Order.MOVE_AND_FIRE
    if field.unit(unit).morale is Morale.ROUT and (yet_to_fire or not me.activated):
        yield from flee(field, unit)


@steps("firing.over")
def over(field: Field) -> None:
    if field.state.phase is Phase.FIRST_FIRING:
        field.then(
            *moments(field, FIRED_EARLY, [one for unit in field.state.units if unit.order for one in unit.members])
        )
