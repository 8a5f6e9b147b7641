"""Abilities of courage and of fear."""

from msgspec.structs import replace

from aarklash.editions.c2.rout import THRIVES, fright_of, recover
from aarklash.editions.common.building.alliances import DARKNESS, DESTINY, LIGHT
from aarklash.editions.common.conditions import Has, Not, OtherHas
from aarklash.editions.common.define import mark, passive
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.pieces import Denies, Makes, Sets, X
from aarklash.editions.skirmish.building.membership import bound_to
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.ground.gaits import DROWNS
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Changes, Script
from aarklash.editions.skirmish.rules.deeds import Does
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.pieces import OneDoesNotFail, Rerolls
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents import nerve
from aarklash.editions.skirmish.talents.immunity import IMMUNE_TO_TOXIC
from aarklash.kernel.effects import Borne, Grant
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_OUTERMOST_CIRCLE = 3
_FEARLESS, _NO_POISON = Makes(Hook.FEARLESS), Makes(IMMUNE_TO_TOXIC)
_HAS_VOICE = Not(Has(nerve.HOARSE.id))


def _never_get_used(table: Table, bearer: int, borne: Borne, test: Test) -> Test:
    return replace(test, sure="") if test.sure == "source.immune" else test


def _repels(table: Table, bearer: int, about: About) -> bool:
    other = about.other
    return other is not None and (table[other].profile.fear is not None or table.has(other, "living-dead"))


def _kin(table: Table, bearer: int) -> list[int]:
    return [one for one in nerve.camp_of(table, bearer) if table[one].profile.people == table[bearer].profile.people]


def _shaken(table: Table, bearer: int) -> list[int]:
    return [one for one in _kin(table, bearer) if fright_of(table, one) and not table.modify(THRIVES, one, False)]


def _cry(table: Table, bearer: int, borne: Borne) -> Rule[None]:
    yield from nerve.hearten(table, bearer, _kin(table, bearer))
    for fighter in _shaken(table, bearer):
        recover(table, fighter)


def _offer_cry(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if (yield from nerve.wants_to_cry(table, bearer, borne, len(_shaken(table, bearer)))):
        yield from _cry(table, bearer, borne)


EFFECTS = (
    passive(
        N_("Being of Darkness/X"),
        N_("An Immortal of circle X, immune to all fear and to Toxic. He frightens even those who have FEAR."),
        _FEARLESS,
        _NO_POISON,
        Makes(Hook.FEARED_BY_ALL),
        *bound_to(DARKNESS),
        default_x=_OUTERMOST_CIRCLE,
    ),
    passive(
        N_("Being of Destiny/X"),
        N_("An Immortal of circle X, immune to Toxic, who has Consciousness."),
        _NO_POISON,
        *bound_to(DESTINY),
        grants=("consciousness",),
        default_x=_OUTERMOST_CIRCLE,
    ),
    passive(
        N_("Being of Light/X"),
        N_("An Immortal of circle X, immune to Toxic, who is Righteous."),
        _NO_POISON,
        *bound_to(LIGHT),
        grants=("righteous",),
        default_x=_OUTERMOST_CIRCLE,
    ),
    passive(
        N_("Bravery"),
        N_("On Courage tests a 1 does not fail, and a 5 may be rolled again."),
        OneDoesNotFail(on=(Stat.COU,)),
        Rerolls(5, on=(Stat.COU,)),
        aliases=("Bravoure",),
    ),
    passive(
        N_("Construct"),
        N_("Immune to all fear and to Toxic. He has DIS 0, and cannot drown."),
        _FEARLESS,
        _NO_POISON,
        Denies(DROWNS),
        *nerve.MINDLESS,
    ),
    passive(
        N_("Desperate"),
        N_("Failing a Courage test gives him +1 in place of each -1. He never flees, and his assault goes on."),
        Makes(THRIVES),
    ),
    passive(
        N_("Dreadful"),
        N_("His enemies must test their Courage each time, whatever FEAR they have overcome before."),
        Changes(Hook.TESTED_AGAINST, _never_get_used),
    ),
    passive(
        N_("Fanaticism"),
        N_(
            "May roll a 5 again on Discipline tests. When he would flee, a Discipline test as hard as the Courage test "
            "keeps him in place, though frightened."
        ),
        Rerolls(5, on=(Stat.DIS,)),
        Script(Hook.STANDS_GROUND, nerve.stand_ground),
        aliases=("Fanatic", "Fanatisme"),
        tags=("fanaticism",),
    ),
    passive(
        N_("Hyperian"),
        N_(
            "Immune to all fear, and may be an Ally of the Cynwälls. To those who have FEAR, even the Living-dead, his "
            "own COU is a FEAR that they must test against."
        ),
        _FEARLESS,
        Changes(Hook.FEAR_CAUSED, nerve.dazzle, when=Holds(_repels)),
        Makes(Hook.FEARED_BY_ALL, when=Holds(_repels)),
        grants=(Grant("alliance", label="cynwall"),),
    ),
    passive(
        N_("Living-dead"),
        N_(
            "Fears none but a Hyperian, and frightens even those who have FEAR. He is immune to Toxic, has DIS 0, and "
            "cannot drown."
        ),
        Makes(Hook.FEARLESS, when=Not(OtherHas("hyperian"))),
        Makes(Hook.FEARED_BY_ALL),
        _NO_POISON,
        Denies(DROWNS),
        *nerve.MINDLESS,
        aliases=("Undead", "Mort-vivant"),
    ),
    passive(
        N_("Rallying cry"),
        N_(
            "Once a game, as a round begins or in his activation, rallies the fighters of his people and makes them "
            "immune to fear for the round."
        ),
        Script(Hook.ROUND_BEGINS, _offer_cry, when=_HAS_VOICE),
        Does(_cry, when=_HAS_VOICE),
        aliases=("Cri de ralliement",),
    ),
    nerve.HOARSE,
    mark(N_("Heartened"), N_("Immune to fear this round, from a Rallying cry."), _FEARLESS),
    passive(
        N_("Righteous"),
        N_("Immune to all fear, and never comes under the enemy's control."),
        _FEARLESS,
        aliases=("Juste",),
    ),
    passive(
        N_("War cry/X"),
        N_("While charging, has FEAR X, or 5 if the card gives none. Against the Living-dead he still tests his COU."),
        Sets(Hook.FEAR_CHARGING, X()),
        default_x=5,
        tags=("war-cry",),
        aliases=("Cri de guerre",),
    ),
)
