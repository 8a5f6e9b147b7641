"""Dodging, and firing past other fighters (sections 8.3.2 and 9.1.4)."""

from collections.abc import Collection

from aarklash.editions.common.define import effect
from aarklash.editions.common.pieces import Makes
from aarklash.editions.skirmish.ground import vision
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.passengers import has_a_mount
from aarklash.editions.skirmish.machines.structure import is_obstacle
from aarklash.editions.skirmish.rules import activation
from aarklash.editions.skirmish.rules.deeds import DODGED
from aarklash.editions.skirmish.rules.moving import offer_move
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics import adviser, marching
from aarklash.editions.skirmish.tactics.prospects import Prospects
from aarklash.geometry.shapes import Box
from aarklash.kernel.decisions import Answer, Decision
from aarklash.kernel.edition import Steps
from aarklash.kernel.effects import Until
from aarklash.kernel.messages import N_
from aarklash.kernel.readings import Readings, shared
from aarklash.kernel.requests import Rule

steps, readings = Steps(), Readings()
# Yes or no, which starts at yes for one who has no mount.
MAY_DODGE = "may-dodge"

EFFECTS = (
    effect(
        "state",
        "",
        N_("Dodging"),
        N_(
            "For the round, he is shot at as if one range further, and not at all at long range. Others may fire past "
            "him freely."
        ),
        Makes(Hook.UNOBTRUSIVE),
        id="under-cover",
    ),
)


@readings(activation.exclusive_actions)
def exclusive_actions(table: Table, fighter: int) -> list[Answer]:
    card = table[fighter].profile
    nimble = table.modify(MAY_DODGE, fighter, card.machine is None and not has_a_mount(card))
    return [Answer("cover", fighter)] * nimble


@steps("turn.cover")
def dodge(table: Table, fighter: int) -> Rule[None]:
    if table[fighter].out or table.foes(fighter):
        return
    table.note(fighter, DODGED)
    table.gain(fighter, "under-cover", Until.ROUND)
    table.emit("event.takes-cover", subject=fighter)
    yield from offer_move(table, fighter, "cover", table.mov(fighter) / 2)


@readings(vision.screens)
def screens(
    table: Table, source: int, target: int, base: Box, ignoring: Collection[int] = (), purpose: str = ""
) -> list[tuple[Box, bool]]:
    """No shot goes over a fighter, whatever his Size."""
    found = shared(vision.screens)(table, source, target, base, ignoring, purpose)
    if purpose != "fire":
        return found
    bases, scenery = table.layout.boxes, table.terrain.names
    return [(box, hides or not (box in scenery or is_obstacle(table, bases.index(box)))) for box, hides in found]


def _announce(odds: Prospects, decision: Decision) -> Answer:
    answer = adviser.announce(odds, decision)
    dodges = [(one, one.subject) for one in decision.options if one.verb == "cover" and answer == decision.default]
    return next((one for one, fighter in dodges if fighter is not None and marching.keeps_low(odds, fighter)), answer)


TACTICS = {"announce": _announce}
