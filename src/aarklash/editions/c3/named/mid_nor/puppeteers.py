"""The masters of puppets and their acolytes."""

from msgspec.structs import replace

from aarklash.editions.c3.named.mid_nor import MID_NOR
from aarklash.editions.c3.named.shared.dark_arts import GivenByOther, pick
from aarklash.editions.common.conditions import All, Did, Has, Not
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import TEST, About, Stat
from aarklash.editions.common.mystic.powers import School, powers_known
from aarklash.editions.common.offers import agrees
from aarklash.editions.common.pieces import Ends
from aarklash.editions.skirmish.conditions import within
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.opposing import INVOCATION_DICE
from aarklash.editions.skirmish.pieces import Amends, Changes, Script
from aarklash.editions.skirmish.rules.fleeing import DESERTS
from aarklash.editions.skirmish.rules.pieces import Styled
from aarklash.editions.skirmish.rules.trials import roll_die
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.prospects import Prospects
from aarklash.editions.skirmish.tactics.trying import chance_of_a_fight
from aarklash.kernel.decisions import Answer, Decision, choose
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_USED, _DOMINATION, _REACH = "used-the-acolyte", "under-domination", 10
_LOST = mark(N_("Acolyte destroyed"), N_("His acolyte serves no more."), tags=("spent",))
_READY = All((Not(Did(_USED)), Not(Has(_DOMINATION))))


def _wants(table: Table, master: int, acolyte: Borne) -> Rule[bool]:
    offer = Answer("use", master, name=acolyte.effect)
    if called := (yield from agrees(table[master].seat, "call-acolyte", offer, name=acolyte.effect)):
        yield from _strain(table, master, acolyte)
    return called


def _strain(table: Table, master: int, acolyte: Borne) -> Rule[None]:
    table.note(master, _USED)
    if (yield from roll_die(table, master, acolyte.effect)) == 1:
        table.lose(master, acolyte.effect)
        table.confer(master, _LOST.id)


def _one_more_die(table: Table, master: int, borne: Borne, about: About, dice: int) -> Rule[int]:
    return dice + (yield from _wants(table, master, borne))


def _devastate(table: Table, master: int, borne: Borne, about: About) -> Rule[None]:
    if (yield from _wants(table, master, borne)):
        table.gain(master, _DEVASTATING.id, Until.COMBAT)


def _dominate(table: Table, master: int, borne: Borne, about: About) -> Rule[None]:
    near = [one for one in table.standing(table[master].seat) if within(table, master, one, _REACH)]
    kin = [one for one in near if table[one].profile.people == "mid-nor" and table[one].profile.character]
    lacking = [one for one in kin if not table.has(one, "ambidextrous")]
    if (friend := (yield from pick(table, master, "dominate", lacking))) is not None:
        table.confer(friend, _DOMINATION, Until.ROUND, by=master)
        yield from _strain(table, master, borne)


def _dominate_for_a_fight(odds: Prospects, decision: Decision) -> Answer:
    return max(
        decision.options, key=lambda one: 0.5 if one.target is None else chance_of_a_fight(odds.table, one.target)
    )


def _take_an_acolyte(table: Table, master: int, borne: Borne, about: About) -> Rule[None]:
    acolytes = _ACOLYTES if powers_known(table, master) else _ACOLYTES[::-1]
    options = [*(Answer("learn", master, name=one.id) for one in acolytes), Answer("decline", master)]
    if name := (yield from choose(table[master].seat, "take-acolyte", options, subject=master)).name:
        table.confer(master, name)


_DEVASTATING = mark(
    N_("Devastating attack"),
    N_("This Attack test takes the better of two dice."),
    Changes(TEST[Stat.ATT], lambda table, bearer, borne, test: replace(test, dice=test.dice + 1)),
    Ends(Hook.ATTACK_OVER),
)
_ACOLYTES = (
    mark(
        N_("Cabalistic acolyte"),
        N_("Once a round, one more die to cast a spell. A roll of 1 then destroys the acolyte."),
        Amends(INVOCATION_DICE, _one_more_die, when=All((Styled(School.SPELL), _READY))),
    ),
    mark(
        N_("Acolyte of domination"),
        N_(
            "Before the Tactical roll, a Character of Mid-Nor within 10 cm may be made Ambidextrous. A roll of 1 then "
            "destroys the acolyte."
        ),
        Script(Hook.STRATEGY, _dominate),
    ),
    mark(
        N_("Acolyte of devastation"),
        N_("Once a round, the better of two dice on an Attack test. A roll of 1 then destroys the acolyte."),
        Script(Hook.ATTACKING, _devastate, when=_READY),
    ),
)
STANDING_ORDERS = {"talents": ("call-acolyte",)}
TACTICS = {"dominate": _dominate_for_a_fight}

EFFECTS = (
    MID_NOR.innate(
        N_("The Despot's Puppeteers"),
        N_(
            "Before deployment he picks an acolyte, which serves once a round: one more die for a spell, two dice for "
            "an attack, or Ambidextrous for a Character of Mid-Nor within 10 cm. After a use, a roll of 1 ends it."
        ),
        Script(Hook.APPROACH, _take_an_acolyte),
        bearers=("Master of puppets", "Puppet master", "Maître des Poupées", "Ezalyth"),
        aliases=("Les Marionnettistes du Despote",),
    ),
    *_ACOLYTES,
    _DEVASTATING,
    _LOST,
    mark(
        N_("Under domination"),
        N_("Is Ambidextrous for the round, until that earns him an attack or the master of puppets is eliminated."),
        Ends(Hook.ATTACKING, when=Styled("ambidextrous")),
        *(Ends(moment, when=GivenByOther(_DOMINATION)) for moment in (Hook.FALLS, DESERTS)),
        grants=("ambidextrous",),
    ),
)
