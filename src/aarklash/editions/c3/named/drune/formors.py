"""The formor fiends, and Ardokath's miracle."""

from copy import copy

from aarklash.editions.c3.appendix import Section
from aarklash.editions.c3.named.shared.dark_arts import FAITH_WORTH, ICONOCLASM
from aarklash.editions.c3.spells.targets import lacks_dis
from aarklash.editions.common.arena import total_of
from aarklash.editions.common.building.army_hooks import Requires
from aarklash.editions.common.conditions import Not
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import Aim, Cast
from aarklash.editions.common.pieces import Makes
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.believers import is_faithful, new_faith
from aarklash.editions.skirmish.mystic.outcomes import Then, Worked
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.effects import Effect, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

# Formors also serve Dun-Scaîth, so no people is named.
_DRUNES = Section("Kelts of the Drune Clan")
_LEAST_FEAR = 10
_CONVERTED = mark(N_("Profaned"), N_("Is an Iconoclast for the round."), grants=("iconoclast",))
_RECLAIMED = mark(N_("Made orthodox"), N_("Is no Iconoclast for the round."), strips=("iconoclast",))


def _daunts_a_fiend(table: Table, formor: int, about: About) -> bool:
    one = about.other
    if one is None or not any(table.has(one, kind) for kind in ("living-dead", "hyperian", "being-of-darkness")):
        return False
    return bool(table.printed(one, Stat.COU if table.has(one, "hyperian") else Stat.FEAR) >= _LEAST_FEAR)


def _settles_his_creed(effect: Effect) -> bool:
    granted = [one if isinstance(one, str) else one.effect for one in effect.grants]
    reserved = any(isinstance(one, Requires) and "iconoclast" in one.message for one in effect.pieces)
    return reserved or ICONOCLASM in effect.tags or "iconoclast" in (*granted, *effect.strips)


def _may_be_profaned(table: Table, caller: int, about: About) -> bool:
    if about.other is None or not is_faithful(table, about.other):
        return False
    return not any(_settles_his_creed(table.ruleset.edition_effects[one.effect]) for one in table[about.other].effects)


def _dis_or_res(table: Table, cast: Cast) -> int:
    return table.value(cast.target, Stat.RES if lacks_dis(table, cast.target) else Stat.DIS)


def _reversal(table: Table, faithful: int) -> str:
    return (_RECLAIMED if table.has(faithful, "iconoclast") else _CONVERTED).id


def _profane(table: Table, cast: Cast, faithful: int) -> Rule[None]:
    yield from ()
    table.confer(faithful, _reversal(table, faithful), Until.ROUND, by=cast.caster)


def _profanation_worth(table: Table, cast: Cast) -> float:
    trial, target = Table(table.ruleset, table.setup, copy(table.state)), cast.target
    trial.gain(target, _reversal(table, target))
    gain = FAITH_WORTH * (total_of(new_faith(trial, target)) - total_of(new_faith(table, target)))
    return gain if table[target].seat == table[cast.caster].seat else -gain


EFFECTS = (
    _DRUNES.innate(
        N_("Demonic Auras"),
        N_("He fears only a Hyperian, a Being of Darkness or one of the Living-dead whose printed FEAR is 10 or more."),
        Makes(Hook.FEARLESS, when=Not(Holds(_daunts_a_fiend))),
        bearers=("Formor",),
        lacks=N_("the auras themselves, nor how they are acquired"),
        aliases=("Aura démoniaque", "Auras démoniaques"),
    ),
    _DRUNES.miracle(
        N_("Aura of Profanation"),
        N_(
            "For the round, an orthodox faithful is an Iconoclast, or an Iconoclast is orthodox. It spares one who has "
            "a card that changes his creed, or that depends on it."
        ),
        paths=("cernunnos", "vile-tis"),
        fervour=1,
        difficulty=Worked(_dis_or_res),
        texts={"difficulty": N_("The target's DIS, or with no DIS his RES")},
        reach=30,
        aim=Aim.ANYONE,
        needs=Holds(_may_be_profaned),
        outcomes=(Then(_profane),),
        worth=_profanation_worth,
        cost=18,
        aliases=("Aura de profanation",),
    ),
    _CONVERTED,
    _RECLAIMED,
)
