"""Abilities of those who fire, and the optional rate of fire (section 9.3.1)."""

from aarklash.editions.c2.firing import PICKS_HIS_MAN, SNAP_SHOT
from aarklash.editions.common.conditions import All, Did, Is, Not
from aarklash.editions.common.define import active, effect, mark, passive
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.pieces import Adds, Denies, Ends, Makes
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Script
from aarklash.editions.skirmish.rules.deeds import FIRED, RAN
from aarklash.editions.skirmish.rules.firing import can_fire, is_named, take_a_shot
from aarklash.editions.skirmish.rules.pieces import Offers, OneDoesNotFail, Styled
from aarklash.editions.skirmish.rules.routines import MARKSMEN, Routine
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_ARMED = Holds(lambda table, bearer, _: can_fire(table, bearer))
_HARASSING = (*MARKSMEN, Routine("walk-fire-walk", ("walk", "fire", "walk", "fire")))
_ON_THE_RUN = Routine("run-fire-run", ("run", "fire", "run"))
# Table 20, in both its languages: the rounds that a weapon takes to reload.
_RELOADING = {
    2: ("musket", "mousquet", "arquebus", "arquebuse", "harquebus"),
    1: ("crossbow", "arbalete", "rifle", "fusil", "blunderbuss", "tromblon"),
}


def _fire_before_engaging(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    for _ in range(table.modify(Hook.SHOTS, bearer, 1)):
        if not (yield from take_a_shot(table, bearer, moving=True)):
            return


def _fire_before_charging(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    """A charge is a run, however short."""
    table.note(bearer, RAN)
    return _fire_before_engaging(table, bearer, borne, about)


def _unloads(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    weapon = table[bearer].profile.weapon
    if rounds := next((rounds for rounds, names in _RELOADING.items() if is_named(weapon, names)), 0):
        table.gain(bearer, "reloading", x=table.state.round + rounds + 1)


def _is_loaded(table: Table, bearer: int, about: About) -> bool:
    return table.state.round >= table.count(bearer, "reloading")


EFFECTS = (
    active(
        N_("Harassment"),
        N_(
            "May fire in the movement phase instead: standing, at any point of a walk, or before he engages. It is "
            "never an accurate or a quick shot. With Instinctive firing he may also fire at any point of a run, or "
            "before he charges."
        ),
        *(Offers(way, when=_ARMED) for way in _HARASSING),
        Script(Hook.SETTING_OFF, _fire_before_engaging, when=Styled("engage")),
        Offers(_ON_THE_RUN, when=All((Is(SNAP_SHOT), _ARMED))),
        Script(Hook.SETTING_OFF, _fire_before_charging, when=All((Styled("charge"), Is(SNAP_SHOT)))),
        aliases=("Harcèlement",),
    ),
    passive(
        N_("Instinctive firing"),
        N_("May fire after a run or a feat, at short range only and 3 harder. In a melee he hits the one he aims at."),
        Makes(SNAP_SHOT),
        Makes(PICKS_HIS_MAN),
        aliases=("instinctive-shot", "tir-instinctif"),
    ),
    passive(
        N_("Sharp shooter"),
        N_("His Aim tests do not fail by themselves on a 1: natural, modified or rolled again."),
        OneDoesNotFail(on=(Stat.AIM,)),
        aliases=("marksman", "Tireur d'élite"),
    ),
    passive(
        N_("Master archer/crossbowman"),
        N_("Fires one more shot a round."),
        Adds(Hook.SHOTS, 1),
        id="master-archer",
        aliases=("master-crossbowman",),
    ),
    effect(
        "option",
        "shooting",
        N_("Rate of fire"),
        N_(
            "After a round in which it is fired, a crossbow, a rifle or a blunderbuss takes one round to reload, and "
            "a musket or an arquebus two."
        ),
        ready=(Script(Hook.FIRING, _unloads),),
    ),
    mark(
        N_("Reloading/X"),
        N_("Cannot fire again before round X."),
        Denies(Hook.MAY_FIRE, when=Not(Did(FIRED))),
        Ends(Hook.ROUND_BEGINS, when=Holds(_is_loaded)),
    ),
)
