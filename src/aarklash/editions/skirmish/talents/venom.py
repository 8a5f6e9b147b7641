"""Toxic/X: its dice, and the poison that follows a wound."""

from math import ceil

from aarklash.editions.common.conditions import Has, Not
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Script
from aarklash.editions.skirmish.rules.wounds import inflict
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.boosts import Lapses
from aarklash.editions.skirmish.talents.immunity import IMMUNE_TO_TOXIC
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

# Yes or no, starting at yes: whether he may be given a die.
TAKES_TOXIC_DIE = "takes-toxic-die"
DECISIONS = ("toxic-die", "toxic")
TOXIC, _DIE, BLOW = "toxic", "toxic-die", "toxic-blow"


def hand_out_dice(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    seat = table[bearer].seat
    able = [one.id for one in table.state.fighters if one.seat == seat and not one.out and table.has(one.id, TOXIC)]
    if [one for one in able if table[one].pose is not None][:1] != [bearer]:  # once for the camp
        return
    dice = ceil(sum(table.cost(fighter) for fighter in able) / 100)
    able = [one for one in able if table.modify(TAKES_TOXIC_DIE, one, True)]
    able.sort(key=lambda fighter: (not table.foes(fighter), table[fighter].pose is None, -potency(table, fighter)))
    for left in range(min(dice, len(able)), 0, -1):
        options = [Answer("bestow", target=fighter, name=_DIE) for fighter in able]
        answer = options[0] if left == len(able) else (yield from choose(seat, "toxic-die", options, left=left))
        chosen = able.pop(options.index(answer))
        table.confer(chosen, _DIE, Until.ROUND)


def potency(table: Table, fighter: int) -> int:
    toxic = table.kit(fighter).find(TOXIC)
    return int(toxic.x) if toxic else 0


def envenom(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if about.other is not None and table.modify(IMMUNE_TO_TOXIC, about.other, False):
        return
    use, keep = Answer("use-toxic", bearer), Answer("keep-toxic", bearer)
    if (yield from choose(table[bearer].seat, "toxic", [use, keep], subject=bearer)) == use:
        # An effect may have given him a second die, which he keeps.
        table.bear(bearer, tuple(one for one in table[bearer].effects if one != borne))
        table.gain(bearer, BLOW, Until.ROUND)
        table.emit("event.envenoms", subject=bearer)


def _count_roll(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    """Only the first Damage roll carries the poison. The mark's X says that it has been made."""
    if borne.x:
        table.lose(bearer, BLOW)
    else:
        table.gain(bearer, BLOW, Until.ROUND, 1)
    yield from ()


def _poison(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    table.lose(bearer, BLOW)
    target = about.other
    if target is not None and not table[target].out and not table.modify(IMMUNE_TO_TOXIC, target, False):
        table.emit("event.poisons", subject=bearer, target=target)
        yield from inflict(table, TOXIC, target, potency(table, bearer), bearer, bare=True)


TOXIC_MARKS = (
    mark(
        N_("Toxic die"),
        N_("May make one attack or shot toxic this round."),
        *(Script(moment, envenom, when=Not(Has(BLOW))) for moment in (Hook.ATTACKING, Hook.FIRING)),
    ),
    mark(
        N_("Toxic blow"),
        N_("If this attack or shot wounds, the poison makes a second Damage roll."),
        Script(Hook.DAMAGE_ROLLED, _count_roll),
        Script(Hook.WOUNDED, _poison),
        Lapses((Hook.ATTACK_OVER,)),
    ),
)
