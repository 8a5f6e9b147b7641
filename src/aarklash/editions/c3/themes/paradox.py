"""The paradox dice of the House of Sarlath."""

from typing import ClassVar

from msgspec.structs import replace

from aarklash.editions.c3.themes.bonds import Spokesman, one_for_every
from aarklash.editions.common.conditions import Friend, Not
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Amends, Radiates, Script
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.trials import roll_die
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_DIE = "paradox-die"
_TESTS = (Stat.INI, Stat.ATT, Stat.DEF, Stat.AIM, Stat.POW, Stat.FAITH)


def _roll_them(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    for number in range(one_for_every(table, bearer, borne.effect, 250)):
        table.gain(bearer, _DIE, x=(yield from roll_die(table, bearer, borne.effect)), label=str(number + 1))


def _dice(table: Table, seat: int) -> dict[int, tuple[int, Borne]]:
    """By face. They are the camp's, whatever becomes of the fighter who keeps them."""
    camp = [one for one in table.state.fighters if one.seat == seat]
    return {int(die.x): (one.id, die) for one in camp for die in one.effects if die.effect == _DIE}


def _use_one(table: Table, bearer: int, borne: Borne, about: About, test: Test) -> Rule[Test]:
    seat = table[bearer if borne.by is None else borne.by].seat
    own, dice = seat == test.seat, _dice(table, seat)
    if test.stat not in _TESTS or test.doomed or not dice:
        return test

    def passes(face: int) -> bool:
        return test.passed(face + test.bonus) and (face > 1 or not test.one_fails)

    # Only a face that helps is offered. It comes first where the dice would most likely do otherwise.
    faces = sorted((face for face in dice if not test.against or passes(face) is own), reverse=not own)
    if test.against:
        worth_it = faces[:1] * (passes(3) is not own)
    else:
        worth_it = [face for face in faces if (face >= 5 if own else face <= 2)][:1]
    uses = [Answer("use-paradox", bearer, values=(face,)) for face in dict.fromkeys((*worth_it, *faces))]
    uses.insert(len(worth_it), Answer("decline", bearer))
    answer = yield from choose(seat, "paradox", uses, subject=bearer, stat=str(test.stat))
    if not answer.values:
        return test
    keeper, die = dice[answer.values[0]]
    table.bear(keeper, tuple(one for one in table[keeper].effects if one != die))
    table.emit("event.paradox-cancelled" if test.fixed else "event.paradox", subject=bearer, face=answer.values[0])
    return replace(test, fixed=0 if test.fixed else answer.values[0])


class _First(Amends, frozen=True):
    """So that the enemy may answer it with a die of his own."""

    order: ClassVar[int] = -1


PARADOX = (
    Script(Hook.MUSTERED, _roll_them, when=Spokesman("paradox")),
    Amends(Hook.BEFORE_TEST, _use_one),
    Radiates(_First(Hook.BEFORE_TEST, _use_one), Not(Friend())),
)
EFFECTS = (mark(N_("Paradox die/X"), N_("His camp keeps a die that shows X."), several=True),)
STANDING_ORDERS = {"talents": ("paradox",)}
