"""The scenario in which one fighter must cross the table (10-1.4)."""

from aarklash.editions.common.define import effect, mark
from aarklash.editions.common.hooks import About
from aarklash.editions.common.pieces import AtMost, Denies
from aarklash.editions.ragnarok.deployment.approach import MAY_WAIT, mustered
from aarklash.editions.ragnarok.deployment.battlefields import BATTLE
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.pieces import Script
from aarklash.editions.ragnarok.rules.wounds import remove
from aarklash.editions.ragnarok.state import Fighter, Morale, Rect
from aarklash.editions.ragnarok.units.measures import able, mov_of, wound_levels
from aarklash.editions.ragnarok.victory.scenarios import LOSSES_COUNT, Goal, Terms, destroyed
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.edition import step
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_ESCORTED, _SAFE = "escorted", "safely-away"
_NORTH = "north"
# A Unit that ends a move so near the edge has reached it.
_AT_THE_EDGE = 2.5
# When Losses count too, he is worth this part of his army.
_SHARE = 0.25


def _gaps(field: Field, area: Rect) -> dict[str, float]:
    (left, top, right, bottom), (length, width) = area, field.terrain.size
    return {_NORTH: top, "south": width - bottom, "west": left, "east": length - right}


def escorted(field: Field) -> Fighter | None:
    return next((one for one in field.state.fighters for borne in one.effects if borne.effect == _ESCORTED), None)


def _exit_of(fighter: Fighter) -> str:
    return next(one.label for one in fighter.effects if one.effect == _ESCORTED) or _NORTH


def _appoint(field: Field) -> Rule[None]:
    """The toughest and fastest come first. A trooper becomes an Independent, who can be singled out."""
    seat = field.setup.scenario.first
    fit = [group[0] for unit in mustered(field, seat) for group in field.groups(unit.members)]
    fit.sort(key=lambda one: (bool(field[one].profile.machine), -wound_levels(field, one) * mov_of(field, one)))
    chosen = (yield from choose(seat, "escort", [Answer("escort", one, field[one].unit) for one in fit])).subject or 0
    field.update(chosen, independent=True)
    field.transfer([chosen], field[chosen].unit)
    field.gain(chosen, _ESCORTED)
    field.emit("event.escorted", subject=chosen, seat=seat)


def _take_bearings(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    """Only in a Battle has a zone one opposite edge. Elsewhere it is the one furthest from him."""
    yield from ()
    edge, bounds = _NORTH, field.unit_of(bearer).bounds
    if bounds and field.setup.scenario.deployment != BATTLE:
        gaps = _gaps(field, bounds)
        edge = max(gaps, key=lambda one: gaps[one])
    field.lose(bearer, _ESCORTED)
    field.gain(bearer, _ESCORTED, label=edge)
    field.emit("event.way-out", subject=bearer, edge=edge)


def _may_leave(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    unit = field.unit_of(bearer)
    if unit.engaged or unit.morale is Morale.ROUT or not unit.bounds or not able(field, bearer):
        return
    if _gaps(field, unit.bounds)[_exit_of(field[bearer])] <= _AT_THE_EDGE:
        field.emit("event.safely-away", subject=bearer)
        field.gain(bearer, _SAFE)
        remove(field, bearer)
        if not field.plays_with(LOSSES_COUNT):
            field.then(step("scenario.judge"))


def _settled(field: Field) -> bool:
    return (one := escorted(field)) is not None and one.out


def _score(field: Field, seat: int) -> int:
    one = escorted(field)
    won = one is not None and one.out and (one.seat == seat) == field.has(one.id, _SAFE)
    if field.plays_with(LOSSES_COUNT):
        return won * round(_SHARE * field.setup.armies[field.setup.scenario.first].cost)
    return int(won) if _settled(field) else destroyed(field, seat)


def _goals(field: Field, seat: int) -> tuple[Goal, ...]:
    if (one := escorted(field)) is None or one.pose is None:
        return ()
    x, y, (length, width) = one.pose.x, one.pose.y, field.terrain.size
    if one.seat != seat:
        return (Goal(x, y, 0),)
    x, y = {_NORTH: (x, 0), "south": (x, width), "west": (0, y), "east": (length, y)}[_exit_of(one)]
    return (Goal(x, y, 0, 3, one.unit),)


def _exits(field: Field) -> tuple[tuple[int, Rect], ...]:
    """But in a Battle, the edge is not known until he is deployed."""
    one, (x, y) = escorted(field), field.terrain.size
    if one is None or not (one.pose or one.out or field.setup.scenario.deployment == BATTLE):
        return ()
    edges = {_NORTH: (0, 0, x, 0), "south": (0, y, x, y), "west": (0, 0, 0, y), "east": (x, 0, x, y)}
    return ((one.id, edges[_exit_of(one)]),)


def _quarry(field: Field, seat: int) -> tuple[int, ...]:
    return (one.id,) if (one := escorted(field)) and one.seat != seat and not one.out else ()


EFFECTS = (
    effect(
        "scenario",
        "",
        N_("Escort"),
        N_(
            "The camp with the first zone names a fighter. It wins if his Unit reaches the far edge of the table, and "
            "loses if he is slain or flees the field. If neither happens, the battle is scored as an Annihilation."
        ),
        card=Terms(_score, prepare=_appoint, settled=_settled, goals=_goals, quarry=_quarry, exits=_exits),
    ),
    mark(
        N_("Escorted"),
        N_("He leaves the field when his Unit ends a move within 2.5 cm of the far edge, free and not in Rout."),
        Denies(Hook.SCOUTS),
        Denies(MAY_WAIT),
        Script(Hook.DEPLOYED, _take_bearings),
        Script(Hook.MOVED, _may_leave),
    ),
    mark(N_("Safely away"), N_("He has left the field unharmed, and the enemy scores nothing."), AtMost(Hook.COST, 0)),
)
