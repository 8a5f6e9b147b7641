"""Abilities of those who direct a battle."""

from msgspec.structs import replace

from aarklash.editions.c2.combat import DIRECTS_FRAY
from aarklash.editions.common.define import mark, passive
from aarklash.editions.common.hooks import TEST, VALUE, About, Stat
from aarklash.editions.common.pieces import AtMost, Makes
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Overrides, Radiates, Script
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.state import Fighter, Phase
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_STOOD_DOWN = "stood-down"


def _strategists(table: Table, seat: int, ability: str) -> list[int]:
    return [one.id for one in table.state.fighters if one.seat == seat and not one.out and table.has(one.id, ability)]


def _troops(table: Table, seat: int, ability: str) -> list[Fighter]:
    """The plain rank and file, of whom more can be had."""
    cards = [one for one in table.setup.armies[seat].cards if not (one.extras or one.staff or one.crew)]
    plain = [one.fighter for one in cards if not (one.fighter.character or one.fighter.machine)]
    camp = [one for one in table.state.fighters if one.seat == seat and not one.out]
    return [one for one in camp if one.profile in plain and not table.has(one.id, ability)]


def _change_plans(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    seat = table[bearer].seat
    own, rivals = (_strategists(table, one, borne.effect) for one in (seat, 1 - seat))
    if bearer != own[0] or len(own) < len(rivals):
        return
    kinds = {one.profile: one for one in _troops(table, seat, borne.effect)}
    allowance, freed = sum(table.cost(one.id) for one in table.state.fighters if one.seat == seat) // 4, 0
    while len(kinds) > 1:
        last = {one.profile: one.id for one in _troops(table, seat, borne.effect) if one.id <= kinds[one.profile].id}
        options = [Answer("keep-army")]
        options += [
            Answer("call-up", target=one.id, values=(card.cost,))
            for card, one in kinds.items()
            if 0 < card.cost <= freed and table.may_field(seat)
        ]
        options += [
            Answer("stand-down", target=one, values=(card.cost,))
            for card, one in last.items()
            if card.cost <= allowance
        ]
        answer = yield from choose(seat, "change-plans", options, subject=bearer, allowance=allowance, freed=freed)
        if answer.target is None:
            return
        if answer.verb == "call-up":
            freed -= answer.values[0]
            yield from _call_up(table, kinds[table[answer.target].profile])
        else:
            allowance, freed = allowance - answer.values[0], freed + answer.values[0]
            table.bear(answer.target, (Borne(_STOOD_DOWN),))
            table.update(answer.target, out=True)
            table.emit("event.stands-down", subject=answer.target)


def _call_up(table: Table, model: Fighter) -> Rule[None]:
    number = sum(one.profile.name == model.profile.name for one in table.state.fighters) + 1
    known = [one for one in model.effects if one.known]
    effects = (*table.edition.cards.read(model.profile).effects, *known)
    recruit = table.enlist(Fighter(0, model.seat, model.card, f"{model.profile.name} {number}", model.profile, effects))
    table.emit("event.called-up", subject=recruit)
    yield from table.trigger(Hook.MUSTERED, recruit)


def _doubled(table: Table, bearer: int, borne: Borne, discipline: int) -> int:
    return discipline if table.state.phase is Phase.APPROACH else 2 * discipline


def _no_second_roll(table: Table, bearer: int, borne: Borne, test: Test) -> Test:
    return replace(test, rerolls=())


def _in_contact(table: Table, bearer: int, about: About) -> bool:
    return about.other in table.foes(bearer)


EFFECTS = (
    passive(
        N_("Authority"),
        N_("His player splits his fray and orders its combats, unless an enemy in it has Authority too."),
        Makes(DIRECTS_FRAY),
    ),
    passive(
        N_("Strategist"),
        N_(
            "Before deployment, the camp with more Strategists, or both if level, may exchange up to a quarter of its "
            "A.P. in plain troops for more of its other plain troops."
        ),
        Script(Hook.MUSTERED, _change_plans),
    ),
    mark(N_("Stood down"), N_("A Strategist has left him out of the battle. He is no loss."), AtMost(Hook.COST, 0)),
    passive(
        N_("Tactician"),
        N_("His DIS is doubled, except at deployment."),
        Overrides(VALUE[Stat.DIS], _doubled),
        aliases=("Tacticien",),
    ),
    passive(
        N_("Veteran"),
        N_(
            "No die is rolled again in a test against him, nor in the Initiative tests of enemies in contact. An "
            "attack that was rolled again can only go to another."
        ),
        Overrides(Hook.TESTED_AGAINST, _no_second_roll),
        Radiates(Overrides(TEST[Stat.INI], _no_second_roll), Holds(_in_contact)),
    ),
)
