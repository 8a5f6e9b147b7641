"""Abilities of courage and of fear."""

from aarklash.editions.common.conditions import All, Did, Has, Not, Other, OtherHas
from aarklash.editions.common.define import active, passive
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.offers import agrees
from aarklash.editions.common.pieces import Adds, Denies, Makes, Sets, X
from aarklash.editions.evo.fear import ABOUT_TO_FLEE
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Changes, Script
from aarklash.editions.skirmish.rules.assaults import assault_of
from aarklash.editions.skirmish.rules.fear import become_immune, fear_of
from aarklash.editions.skirmish.rules.pieces import OneDoesNotFail, Rerolls, Styled
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents import nerve
from aarklash.editions.skirmish.talents.immunity import NO_FEAR, NO_POISON
from aarklash.kernel.decisions import Answer
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_SILENT = Did("charged-in-silence")
_AGAINST_DARKNESS = Other(nerve.OfDarkness())


def _has_fear(table: Table, bearer: int, about: About) -> bool:
    """By his card, or for the assault that he is making."""
    assaults = table.state.turn.assaults if table.state.turn else ()
    return fear_of(table, bearer) is not None or any(one.fighter == bearer and one.fear for one in assaults)


def _cry_or_not(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if not (yield from agrees(table[bearer].seat, "war-cry", Answer("use", bearer, name=borne.effect), routine=True)):
        table.note(bearer, _SILENT.deed)


def _outshout(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    assault = assault_of(table, bearer)
    fear = fear_of(table, assault.target)
    if assault.charge and fear is not None and fear <= borne.x:
        become_immune(table, bearer, int(borne.x))
    yield from ()


EFFECTS = (
    passive(
        N_("Bravery"),
        N_("On Courage tests a 1 does not open downward, and a 5 may open upward."),
        OneDoesNotFail(on=(Stat.COU,)),
        Rerolls(5, on=(Stat.COU,)),
    ),
    passive(
        N_("Construct"),
        N_(
            "His hit points are structure points, which nothing heals and Ephemeral does not wear away. Has Immunity "
            "to fear and to Toxic, has DIS 0, and heeds no leader."
        ),
        *nerve.MINDLESS,
        Denies(Hook.HEEDS),
        Denies(Hook.HEALS),
        grants=(NO_FEAR, NO_POISON),
    ),
    passive(
        N_("Dreadful"),
        N_(
            "While he has FEAR, a Courage test against him or his group takes the lower of two dice. One who would "
            "roll several and keep the best rolls just one."
        ),
        Changes(Hook.TESTED_AGAINST, nerve.appal, when=Holds(_has_fear)),
    ),
    passive(
        N_("Fanaticism"),
        N_(
            "Whenever he has to flee, a Discipline test as hard as the one that he failed keeps him in place, though "
            "in rout. His wounds take 1 less off his STR, unless he is Possessed."
        ),
        Script(ABOUT_TO_FLEE, nerve.stand_ground),
        Adds(Hook.WOUND_PENALTY, -1, when=All((Styled(Stat.STR), Not(Has("possessed"))))),
    ),
    passive(
        N_("Hyperian"),
        N_(
            "To the peoples and creatures of Darkness, even the Living-dead, his COU is a FEAR that they must always "
            "test against. Their own FEAR is mere COU to him."
        ),
        Changes(Hook.FEAR_CAUSED, nerve.dazzle, when=_AGAINST_DARKNESS),
        Makes(Hook.FEARED_BY_ALL, when=_AGAINST_DARKNESS),
        Makes(Hook.FEARLESS, when=_AGAINST_DARKNESS),
    ),
    passive(
        N_("Living-dead"),
        N_("Fears none but a Hyperian, frightens even those of higher FEAR, has Immunity to Toxic, and has DIS 0."),
        Makes(Hook.FEARED_BY_ALL),
        Denies(Hook.FEARLESS, when=OtherHas("hyperian")),
        *nerve.MINDLESS,
        grants=(NO_FEAR, NO_POISON),
        aliases=("undead",),
    ),
    active(
        N_("Rallying cry"),
        N_("Once a game, as a round begins, rallies his whole camp and gives it +1 on Courage tests for the round."),
        Script(Hook.ROUND_BEGINS, nerve.cry, when=Not(Has(nerve.HOARSE.id))),
    ),
    nerve.HOARSE,
    nerve.HEARTENED,
    passive(
        N_("Righteous"), N_("Has Immunity to fear, and never comes under the opponent's control."), grants=(NO_FEAR,)
    ),
    passive(N_("Rigour"), N_("On Discipline tests a 1 does not open downward."), OneDoesNotFail(on=(Stat.DIS,))),
    passive(N_("Strategist"), N_("On Discipline tests a 5 may open upward."), Rerolls(5, on=(Stat.DIS,))),
    active(
        N_("War cry/X"),
        N_("May charge with FEAR X, and then becomes immune to FEAR up to X if his target's is no higher."),
        Script(Hook.SETTING_OFF, _cry_or_not, when=Styled("charge")),
        Sets(Hook.FEAR_CHARGING, X(), when=Not(_SILENT)),
        Script(Hook.CLOSING_IN, _outshout, when=Not(_SILENT)),
    ),
)
