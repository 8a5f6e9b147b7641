"""Transport: a vehicle that carries fighters."""

from functools import partial

from aarklash.editions.common.conditions import All, Friend
from aarklash.editions.common.define import effect, mark
from aarklash.editions.common.hooks import About
from aarklash.editions.common.pieces import Denies, Makes
from aarklash.editions.skirmish.conditions import OtherWithin
from aarklash.editions.skirmish.ground.gaits import AT_SPEED
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.passengers import (
    AT_HAND,
    alight,
    at_access,
    board,
    has_room,
    lose_passengers,
    may_alight,
    passengers,
)
from aarklash.editions.skirmish.pieces import Changes, Radiates, Script
from aarklash.editions.skirmish.rules.assaults import MAY_CHARGE
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.editions.skirmish.rules.deeds import Deed
from aarklash.editions.skirmish.rules.moving import STOPPED, afterwards
from aarklash.editions.skirmish.state import Phase
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.edition import step
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

# The moment at which a moving vehicle stops to let its passengers out.
HALTS = "halts"
_DRIVEN = "driven"


def quietly_ends(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    table.lose(bearer, borne.effect)


def _take_on(table: Table, vehicle: int, fighter: int) -> None:
    board(table, vehicle, fighter)
    table.gain(vehicle, "laden")


def _load(table: Table, vehicle: int, borne: Borne, about: About) -> Rule[None]:
    while True:
        fit = [one.id for one in table.state.fighters if has_room(table, vehicle, borne.x, one.id)]
        options = [Answer("nobody-else", vehicle), *(Answer("start-aboard", vehicle, one) for one in fit)]
        answer = yield from choose(table[vehicle].seat, "start-aboard", options, subject=vehicle)
        if answer.target is None:
            return
        _take_on(table, vehicle, answer.target)


def _takes(table: Table, vehicle: int, fighter: int) -> bool:
    hold = table.kit(vehicle).find("transport")
    if hold is None or routed(table, vehicle) or table[vehicle].level or table.modify(AT_SPEED, vehicle, False):
        return False
    return has_room(table, vehicle, hold.x, fighter) and at_access(table, vehicle, table.box(fighter))


def _offer_a_ride(table: Table, fighter: int, borne: Borne, about: About) -> Rule[None]:
    me, turn = table[fighter], table.state.turn
    if table.state.phase is not Phase.ACTIVATION or turn is None or fighter not in turn.fighters:
        return
    if about.style not in ("walks", "runs") or me.pose is None or me.level or routed(table, fighter):
        return
    vehicles = [one for one in table.standing(me.seat) if _takes(table, one, fighter)]
    options = [Answer("stay-outside", fighter), *(Answer("board", fighter, one) for one in vehicles)]
    answer = yield from choose(me.seat, "board", options, subject=fighter)
    if answer.target is not None:
        _take_on(table, answer.target, fighter)


def _note_the_drive(table: Table, vehicle: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    table.note(vehicle, _DRIVEN)


def _unload(table: Table, vehicle: int, *, asked_for: bool) -> Rule[None]:
    """Let passengers out one by one, and then activate them together."""
    outside: list[int] = []
    later = len(table.state.agenda)
    while able := may_alight(table, vehicle):
        options, rest = [Answer("alight", vehicle, one) for one in able], [Answer("stay-aboard", vehicle)]
        options = [*options, *rest] if outside else options if asked_for else [*rest, *options]
        passenger = (yield from choose(table[vehicle].seat, "who-alights", options, subject=vehicle)).target
        if passenger is None:
            break
        if not outside and (table.modify(AT_SPEED, vehicle, False) or _DRIVEN in table[vehicle].did):
            yield from _halt(table, vehicle)
        if not (yield from alight(table, vehicle, passenger)):
            break
        table.gain(passenger, "just-alighted", Until.ROUND)
        outside.append(passenger)
    if not passengers(table, vehicle):
        table.lose(vehicle, "laden")
    if outside:
        afterwards(table, later, step("turn.interrupt", *outside))


def _halt(table: Table, vehicle: int) -> Rule[None]:
    table.gain(vehicle, "halted", Until.ROUND if table.modify(AT_SPEED, vehicle, False) else Until.PHASE)
    yield from table.trigger(HALTS, vehicle)


def _ways_to_unload(table: Table, vehicle: int, borne: Borne, value: tuple[Deed, ...]) -> tuple[Deed, ...]:
    if not may_alight(table, vehicle):
        return value
    return (*value, Deed(Answer("unload", vehicle), partial(_unload, table, vehicle, asked_for=True), free=True))


def _unload_after_exclusive(table: Table, vehicle: int, borne: Borne, about: About) -> Rule[None]:
    """No deed is offered after an assault or a move under cover."""
    turn = table.state.turn
    if turn is not None and vehicle in (*turn.covering, *(one.fighter for one in turn.assaults)):
        yield from _unload(table, vehicle, asked_for=False)


def _wreck(table: Table, vehicle: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    if (at := table[vehicle].pose) is not None:
        table.then(step("vehicle.wreck", vehicle, "transport", at.x, at.y, at.facing))


def _write_off(table: Table, vehicle: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    if table[vehicle].out:
        lose_passengers(table, vehicle)
        table.lose(vehicle, borne.effect)


EFFECTS = (
    effect(
        "machine-ability",
        "active",
        N_("Transport/X"),
        N_(
            "Carries X fighters on foot, of whom a Large one counts as 3. They start aboard, or walk or run to its "
            "access while it stands. They get out in its activation, and act at once, but cannot charge or fire."
        ),
        Script(Hook.MUSTERED, _load),
        Radiates(Script(Hook.MOVED, _offer_a_ride), All((Friend(), OtherWithin(AT_HAND)))),
        Script(Hook.MOVED, _note_the_drive),
        Changes(Hook.DEEDS, _ways_to_unload),
        Script(Hook.ACTED, _unload_after_exclusive),
        tags=("active",),
    ),
    # Apart from the ability, which does not work in rout.
    mark(
        N_("Laden"),
        N_("Has passengers. If it is destroyed, each suffers a Damage roll of STR equal to its printed RES."),
        Script(Hook.FALLING, _wreck),
        Script(Hook.RETURNS, _write_off),
    ),
    mark(N_("Halted"), N_("Has stopped to let passengers out, and cannot move on."), Makes(STOPPED)),
    mark(
        N_("Just alighted"),
        N_("Has left a vehicle, and cannot charge or fire this round."),
        Denies(MAY_CHARGE),
        Denies(Hook.MAY_FIRE),
    ),
)


def could_carry(table: Table, vehicle: int, fighter: int) -> bool:
    hold = table.kit(vehicle).find("transport")
    return hold is not None and has_room(table, vehicle, hold.x, fighter)
