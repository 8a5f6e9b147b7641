"""Attacking a zone that has structure points, as one does an immobile machine."""

from functools import partial
from typing import Any

from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.skirmish.ground.spots import sees_zone
from aarklash.editions.skirmish.ground.zoning import TOUCHING
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.structure import is_inert
from aarklash.editions.skirmish.pieces import Aura, Changes, Script
from aarklash.editions.skirmish.rules.characteristics import roll_of, routed
from aarklash.editions.skirmish.rules.deeds import BUSY, FIRED, Deed
from aarklash.editions.skirmish.rules.firing import ARTILLERY, BANDS, SHOT, aim_against, can_fire, weapon_of
from aarklash.editions.skirmish.rules.wounds import breach, damage_roll
from aarklash.editions.skirmish.state import Phase, Zone
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.edition import step
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_, Term
from aarklash.kernel.requests import Rule


class _ToEveryone(Aura, frozen=True):
    """A zone's body never stands on the table, so its reach is for the piece to judge."""

    def felt(self, table: Table, source: int, borne: Borne, fighter: int) -> Borne | None:
        return None if table[source].out or table[fighter].pose is None else borne


def _bodies(table: Table) -> list[tuple[Zone, int]]:
    return [(zone, zone.body) for zone in table.state.zones if zone.body is not None]


def _hack(table: Table, fighter: int, borne: Borne, about: About) -> Rule[None]:
    if table.state.phase is not Phase.COMBAT or table[fighter].level or table.foes(fighter):
        return
    if is_inert(table, fighter) or routed(table, fighter):
        return
    near = [body for zone, body in _bodies(table) if zone.patch.touches(table.box(fighter), TOUCHING)]
    own = [Answer("hack", fighter, body) for body in near if table[body].seat == table[fighter].seat]
    hostile = [Answer("hack", fighter, body) for body in near if table[body].seat != table[fighter].seat]
    options = [*hostile, Answer("decline", fighter), *own]
    body = (yield from choose(table[fighter].seat, "hack", options, subject=fighter)).target
    for _ in range(table.modify(Hook.COMBAT_DICE, fighter, 2)):
        if body is None or table[body].out:
            return
        table.emit("event.attack", subject=fighter, target=body)
        if (yield roll_of(table, fighter, Stat.ATT)) is not None:
            harm = yield damage_roll(table, fighter, body, table.terms(fighter, Stat.STR), melee=True)
            yield from breach(table, body, max(int(harm), 0), fighter)


def _band(table: Table, fighter: int, zone: Zone) -> Term | None:
    base = table.box(fighter)
    ranges = zip(BANDS, weapon_of(table, fighter).ranges, strict=True)
    return next((band for band, most in ranges if zone.patch.touches(base, most)), None)


def _shots(table: Table, fighter: int, borne: Borne, deeds: Any) -> Any:
    turn = table.state.turn
    if turn is None or fighter not in turn.waiting or is_inert(table, fighter) or not can_fire(table, fighter):
        return deeds
    seen = [
        Deed(Answer("shoot-zone", fighter, values=(body,)), partial(_shoot, table, fighter, body, band))
        for zone, body in _bodies(table)
        if (band := _band(table, fighter, zone)) and sees_zone(table, fighter, zone)
    ]
    return (*deeds, *seen)


def _shoot(table: Table, fighter: int, body: int, band: Term) -> Rule[None]:
    """It is all that he does in his activation."""
    table.stop_waiting(fighter)
    table.update_turn(acting=None)
    table.then(step("turn.acted", fighter))
    table.update(fighter, did=(*table[fighter].did, FIRED, BUSY))
    weapon, test = weapon_of(table, fighter), aim_against(table, fighter, body, [band])
    table.emit("event.shoots-zone", subject=fighter, target=body)
    if test is not None and test.passed((yield test)):
        style = ARTILLERY if weapon.artillery else SHOT
        harm = yield damage_roll(table, fighter, body, [("source.weapon", weapon.strength)], melee=False, style=style)
        yield from breach(table, body, max(int(harm), 0), fighter)


DESTRUCTIBLE = mark(
    N_("Destructible"),
    N_(
        "A free fighter who touches it as the combat phase begins may attack it with all his dice. A marksman who "
        "sees it may spend his activation on one shot at it. A power that only harms its target may be aimed "
        "at it."
    ),
    _ToEveryone(Script(Hook.PHASE_BEGINS, _hack)),
    _ToEveryone(Changes(Hook.DEEDS, _shots)),
)
