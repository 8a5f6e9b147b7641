"""Ysilthan, the Accursed Deacon."""

from copy import copy

from aarklash.cards.extras import Extra
from aarklash.editions.c3.named.mid_nor import MID_NOR
from aarklash.editions.c3.named.shared.dark_arts import FAITH_WORTH, spare_for_bots
from aarklash.editions.common.arena import total_of
from aarklash.editions.common.building.army_hooks import Limit
from aarklash.editions.common.conditions import All, Has, Not
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About
from aarklash.editions.common.mystic.powers import Aim, Cast, powers_known
from aarklash.editions.common.mystic.reserves import Bill, pay
from aarklash.editions.common.pieces import AtMost
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.believers import FAITH_CENTRE, new_faith
from aarklash.editions.skirmish.mystic.outcomes import Then
from aarklash.editions.skirmish.pieces import Changes, Script
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.prospects import Prospects
from aarklash.kernel.decisions import Answer, Decision, choose
from aarklash.kernel.effects import Borne, Grant, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_YSILTHAN = ("Ysilthan",)
_CM_A_POINT, _MOST_POINTS, _SECOND_DIE = 5, 3, 2
_LEADS = mark(
    N_("Voice of the Despot/X"),
    N_("Leadership/X for the round, without the second Tactical die."),
    AtMost(Hook.TACTICAL_DICE, 1),
    grants=(Grant("leadership", None),),
)
_COMMANDS = mark(N_("Will of the Despot/X"), N_("Leadership/X for the round."), grants=(Grant("leadership", None),))


def _but_his_own(table: Table, deacon: int, borne: Borne, miracles: list[Extra]) -> list[Extra]:
    effects = table.ruleset.edition_effects
    own = [effects[one].name for one in powers_known(table, deacon) if effects[one].bearers]
    return [one for one in miracles if one.name not in own and not one.bearers]


def _lead(table: Table, deacon: int, borne: Borne, about: About) -> Rule[None]:
    options = [Answer("decline", deacon)]
    for effect, more in ((_LEADS, 0), (_COMMANDS, _SECOND_DIE)):
        points = range(1, min(_MOST_POINTS, table[deacon].faith - more) + 1)
        verb = "lead-with-two-dice" if more else "lead-by-faith"
        options += [Answer(verb, deacon, values=(n + more, _CM_A_POINT * n), name=effect.id) for n in points]
    answer = yield from choose(table[deacon].seat, "accursed-deacon", options, subject=deacon)
    if answer.values:
        yield from pay(table, deacon, Bill(faith=answer.values[0]))
        table.confer(deacon, answer.name, Until.ROUND, answer.values[1])


def _lead_with_what_is_spare(odds: Prospects, decision: Decision) -> Answer:
    spare = spare_for_bots(odds.table, decision.prompt.params["subject"])
    return [one for one in decision.options if not one.values or one.values[0] <= spare][-1]


def _stand_in(table: Table, faithful: int, borne: Borne, centre: int) -> int:
    other = borne.by
    there = other is not None and table[other].pose is not None and table[other].level == table[faithful].level
    return other if there and other is not None else centre


def _castle(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    yield from ()
    table.confer(cast.caster, cast.power, Until.ROUND, by=fighter)


def _castling_worth(table: Table, cast: Cast) -> float:
    trial = Table(table.ruleset, table.setup, copy(table.state))
    trial.gain(cast.caster, cast.power, by=cast.target)
    return FAITH_WORTH * total_of(new_faith(trial, cast.caster)) - FAITH_WORTH * total_of(new_faith(table, cast.caster))


TACTICS = {"accursed-deacon": _lead_with_what_is_spare}

EFFECTS = (
    MID_NOR.innate(
        N_("The Accursed Deacon"),
        N_(
            "The miracles reserved for him are besides his one. Before the Tactical roll he may pay up to 3 T.F. for "
            "5 cm of Leadership each, for the round. It gives a second Tactical die only for 2 T.F. more."
        ),
        Changes(Limit.MIRACLES, _but_his_own),
        Script(Hook.STRATEGY, _lead, when=Not(Has("rout"))),
        bearers=_YSILTHAN,
        aliases=("Le Diacre Maudit",),
    ),
    _LEADS,
    _COMMANDS,
    MID_NOR.miracle(
        N_("Castling"),
        N_("His next T.F. is worked out as if he stood in the target's place, if that one is at his altitude then."),
        Changes(FAITH_CENTRE, _stand_in),
        fervour=2,
        difficulty=7,
        reach=20,
        aim=Aim.ANYONE,
        needs=All((Not(Has("castling")), Holds(lambda table, bearer, about: about.other != bearer))),
        outcomes=(Then(_castle),),
        worth=_castling_worth,
        bearers=_YSILTHAN,
        cost=14,
        aliases=("Grand roque",),
    ),
)
