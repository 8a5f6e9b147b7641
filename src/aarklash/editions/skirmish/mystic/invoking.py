"""Using a power, from the choice of target to its effects, and the pieces that offer one."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from aarklash.editions.common.hooks import About
from aarklash.editions.common.mystic.powers import Aim, Cast, OffersPower, School, facts_of, figure_of, power_of
from aarklash.editions.common.mystic.reserves import NEUTRAL, Bill, bill_for, can_pay, only, pay, plus
from aarklash.editions.common.offers import agrees
from aarklash.editions.common.pieces import Trigger
from aarklash.editions.skirmish.ground.contact import can_reach
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.divination import call, work_wonder
from aarklash.editions.skirmish.mystic.incantation import incant
from aarklash.editions.skirmish.mystic.opposing import FAILED
from aarklash.editions.skirmish.mystic.outcomes import affects
from aarklash.editions.skirmish.mystic.targeting import aim, attempt, casts, distance_to, in_range, success, usable
from aarklash.editions.skirmish.rules.assaults import assault_potential, dares
from aarklash.editions.skirmish.rules.deeds import BUSY, CALLED, CAST, FIRED, RAN, Deed, deeds, goes_with_a_run
from aarklash.editions.skirmish.rules.fear import face_rising_fear, fear_levels
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import Box, Pose
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne
from aarklash.kernel.readings import varies
from aarklash.kernel.requests import Rule

_RITES = {School.SPELL: incant, School.MIRACLE: call, School.WONDER: work_wonder}
_VERBS = {School.SPELL: "cast", School.MIRACLE: "call", School.WONDER: "work"}


def invoke(table: Table, ways: Sequence[Cast], *, activated: bool = False) -> Rule[Cast | None]:
    """Use a power in one of these ways. The cast is returned if it took effect."""
    cast = yield from aim(table, ways)
    if cast is None:
        return None
    caster, effect, power = cast.caster, cast.power, power_of(table, cast.power)
    school = power.school
    table.note(caster, attempt(effect))
    if activated:
        table.note(caster, CAST if school is School.SPELL else CALLED)
    event = "event.invokes" if cast.targets == (caster,) else "event.invokes-on"
    table.emit(event, school=school.value, **facts_of(table, cast))
    if cast.relay is not None:
        table.emit("event.relays", subject=cast.relay, name=effect)
    if len(power.choices) > 1 and not power.many:
        table.emit("event.sets-x", subject=caster, name=effect, x=cast.x)
    for outcome in power.outcomes:
        cast = yield from outcome.designate(table, cast)
    heard = yield from _RITES[school](table, cast)
    if heard is not None and not table[caster].out:
        heard = yield from take_effect(table, heard)
    else:
        table.emit("event.comes-to-nothing", name=effect)
        yield from table.trigger(FAILED, caster, About(cast.target, style=school, detail=cast))
    # After the effects, so that the caster lives to finish what he began.
    yield from table.trigger(Hook.INVOKING, caster, About(cast.target, style=school, detail=cast))
    if heard is not None:
        yield from table.trigger(Hook.INVOKED, caster, About(cast.target, style=school, detail=heard))
    return heard


def take_effect(table: Table, cast: Cast) -> Rule[Cast | None]:
    """The last two steps: the distance, and the effects."""
    power, reached = power_of(table, cast.power), []
    for target in cast.targets:
        if table[target].out and cast.spot is None:
            continue
        if in_range(table, cast, target):
            reached.append(target)
        else:
            table.emit("event.too-far", target=target, name=cast.power, far=distance_to(table, cast, target))
    if not reached:
        return None
    if power.x is not None:
        cast = replace(cast, x=figure_of(power.x, table, cast))
    cast = yield from _boost(table, cast)
    for target in reached:
        if power.aim is not Aim.SELF:
            table.note(target, success(cast.power))
        if power.aim is Aim.SELF or cast.spot is not None or (yield from affects(table, cast, target)):
            yield from apply_to(table, cast, target)
    return cast


def apply_to(table: Table, cast: Cast, target: int) -> Rule[None]:
    power, before = power_of(table, cast.power), fear_levels(table)
    if power.until is not None:
        table.gain(target, cast.power, power.until, cast.x, by=cast.caster)
        table.emit("event.falls-under", subject=target, name=cast.power)
    for outcome in power.outcomes:
        yield from outcome.apply(table, cast, target)
    yield from aftermath(table, cast)
    yield from face_rising_fear(table, before)


@varies
def aftermath(table: Table, cast: Cast) -> Rule[None]:
    """What an edition's rules add to any power's own effects."""
    yield from ()


def _boost(table: Table, cast: Cast) -> Rule[Cast]:
    caster, options = cast.caster, {Answer("no-boost", cast.caster): (cast.x, Bill())}
    for boost in power_of(table, cast.power).boosts:
        if boost.needs is not None and not boost.needs.holds(table, caster, About(cast.target)):
            continue
        if can_pay(table, caster, bill := bill_for(boost.price, table, cast)):
            shown = (boost.x, bill.faith) if bill.faith else (boost.x, *plus(bill.gems, only(NEUTRAL, bill.any)))
            verb = "boost-faith" if bill.faith else "boost-gems"
            options[Answer(verb, caster, cast.target, shown, cast.power)] = (boost.x, bill)
    facts = {"subject": caster, "name": cast.power, "target": cast.target, "x": cast.x}
    x, bill = options[(yield from choose(table[caster].seat, "boost", list(options), **facts))]
    yield from pay(table, caster, bill)
    if bill != Bill():
        table.emit("event.sets-x", subject=caster, name=cast.power, x=x)
    return replace(cast, x=x, faith=cast.faith + bill.faith)


def offer(
    table: Table, caster: int, effect: str, among: Sequence[int] | None = None, spot: Box | None = None
) -> Rule[Cast | None]:
    """Outside his activation, ask whether a mystic uses a power now."""
    if not (ways := list(casts(table, caster, effect, among, spot))):
        return None
    target = among[0] if among and len(among) == 1 else None
    verb, at = _VERBS[power_of(table, effect).school], None if spot is None else Pose(spot.x, spot.y, spot.facing)
    offer = Answer(verb, caster, target, name=effect, at=at)
    if not (yield from agrees(table[caster].seat, "occasion", offer, advised=False, name=effect)):
        return None
    return (yield from invoke(table, ways))


class Invokes(OffersPower, frozen=True):
    """The bearer may use the power in his activation."""

    def hooks(self) -> tuple[str, ...]:
        return (Hook.DEEDS,)

    def modify(self, table: Table, bearer: int, borne: Borne, value: Any) -> Any:
        effect = self.power or borne.effect
        timely = has_time(table, bearer, power_of(table, effect).school)
        return (*value, *as_deed(table, bearer, effect)) if timely else value


def as_deed(table: Table, mystic: int, effect: str) -> tuple[Deed, ...]:
    """The use of a power in his own turn, or nothing if he cannot use it now."""
    if effect not in table.ruleset.effects or not usable(table, mystic, effect):
        return ()

    def rule() -> "Rule[Cast | None]":
        return invoke(table, list(casts(table, mystic, effect)), activated=True)

    return (Deed(Answer(_VERBS[power_of(table, effect).school], mystic, name=effect), rule),)


@varies
def has_time(table: Table, mystic: int, school: School) -> bool:
    """Whether what he has done in his activation leaves time for a power."""
    did, spell = table[mystic].did, school is School.SPELL
    if BUSY in did or (RAN in did and not goes_with_a_run(table, mystic, CAST if spell else CALLED)):
        return False
    return FIRED not in did or table.modify(Hook.BATTLE_MAGIC if spell else Hook.BATTLE_FAITH, mystic, False)


class Occasion(Trigger, frozen=True):
    """The power that this piece belongs to is offered at a moment: with `on_other`, on the fighter it is about."""

    moment: str
    on_other: bool = False

    def hooks(self) -> tuple[str, ...]:
        return (self.moment,)

    def fire(self, table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
        among = [about.other] if self.on_other and about.other is not None else None
        yield from offer(table, bearer, borne.effect, among, about.detail if self.moment == Hook.FALLS else None)


def invoke_before_assault(table: Table, mystic: int, borne: Borne, about: About) -> Rule[bool]:
    """A fighting mystic may use one power, as often as it allows, before he engages. True calls the assault off."""

    def offered(only_this: str = "") -> dict[Answer, Deed]:
        schools = [Hook.BATTLE_MAGIC, Hook.BATTLE_FAITH]
        verbs = [
            verb for verb, hook in zip(("cast", "call"), schools, strict=True) if table.modify(hook, mystic, False)
        ]
        found = [deed for deed in deeds(table, mystic) if deed.answer.verb in verbs]
        return {deed.answer: deed for deed in found if only_this in ("", deed.answer.name)}

    if about.style != "engage" or about.other is None or not (ways := offered()):
        return False
    target, bold = about.other, True
    if not table[target].out and can_reach(table, mystic, target, assault_potential(table, mystic, charge=False)):
        bold = yield from dares(table, mystic, (target,))
    before = len(table[mystic].did)
    while ways:
        options = [Answer("decline", mystic), *ways]
        answer = yield from choose(table[mystic].seat, "before-assault", options, subject=mystic, target=target)
        if answer not in ways:
            break
        yield from ways[answer].rule()
        # He is held to a power only once he has tried it.
        ways = offered(answer.name if attempt(answer.name) in table[mystic].did[before:] else "")
    return not bold
