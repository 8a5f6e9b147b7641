"""Liturgy (chapter 10)."""

from functools import partial

from aarklash.cards.profiles import RANK_CATEGORY, Rank
from aarklash.editions.c3.belongings.limits import AS_AN_ARTEFACT, COUNTS, FOR_CHARACTERS, FOR_THE_FAITHFUL, ONE_COPY
from aarklash.editions.common.building.alliances import DARKNESS
from aarklash.editions.common.building.army_hooks import Requires
from aarklash.editions.common.conditions import Kin
from aarklash.editions.common.define import effect
from aarklash.editions.common.hooks import About
from aarklash.editions.common.pieces import Adds
from aarklash.editions.skirmish.building.membership import OfPath, army_value
from aarklash.editions.skirmish.conditions import Holds, within
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.believers import is_faithful, of_his_flock
from aarklash.editions.skirmish.rules.deeds import Does
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_liturgy = partial(effect, "liturgy", "liturgy", chapter=10)
_BLADE, _REACH = "blade-of-immolation", 10
_MARTYR_BY_CATEGORY = {1: 3, 2: 4, 3: 8, 4: 12}
_TROOPS = (Rank.IRREGULAR, Rank.REGULAR, Rank.VETERAN)


def _plain_believer(table: Table, bearer: int, about: About) -> bool:
    return table.modify(Hook.BELIEVES, bearer, True) and not (is_faithful(table, bearer) or table.has(bearer, "loyal"))


def _few_consecrations(table: Table, bearer: int, about: About) -> bool:
    """Those that come first in the army are within its quota."""
    return sum(table.count(one, about.style) for one in range(bearer + 1)) <= army_value(table) // 100


def _victims(table: Table, faithful: int) -> list[int]:
    if not is_faithful(table, faithful) or _BLADE in table[faithful].did:
        return []
    return [
        one
        for one in table.standing(table[faithful].seat)
        if one != faithful
        and table[one].summoner is None
        and not table.has(one, "martyr")
        and within(table, faithful, one, _REACH)
        and of_his_flock(table, faithful, one)
    ]


def _worth(rank: Rank) -> int:
    return 2 if rank in _TROOPS else _MARTYR_BY_CATEGORY[RANK_CATEGORY[rank]]


def _immolate(table: Table, faithful: int, borne: Borne) -> Rule[None]:
    victims = sorted(_victims(table, faithful), key=table.cost)
    options = [Answer("immolate", faithful, one, (_worth(table[one].profile.rank),)) for one in victims]
    options.append(Answer("cancel", faithful))
    answer = yield from choose(table[faithful].seat, "immolate", options, subject=faithful)
    if answer.target is not None:
        table.note(faithful, _BLADE)
        table.gain(answer.target, "martyr", Until.ROUND, answer.values[0])
        table.emit("event.immolates", subject=faithful, target=answer.target, x=answer.values[0])


EFFECTS = (
    _liturgy(
        N_("Consecration"),
        N_("He counts as one more believer for the faithful of his people. An army has one for every full 100 A.P."),
        Adds(Hook.COUNTS_AS, 1, when=Kin()),
        ONE_COPY,
        Requires(Holds(_plain_believer), "army.consecrated"),
        Requires(Holds(_few_consecrations), "army.consecrations"),
        cost=3,
    ),
    _liturgy(
        N_("Liturgical Instrument"),
        N_("A faithful Character has 1 more T.F. at the start of the game and in each mystic phase."),
        Adds(Hook.FAITH_GAINED, 1),
        COUNTS,
        FOR_CHARACTERS,
        FOR_THE_FAITHFUL,
        ONE_COPY,
        cost=8,
    ),
    _liturgy(
        N_("Blade of Immolation"),
        N_(
            "Once a round in his activation, a faithful of Darkness gives Martyr for the round to a believer within "
            "10 cm, with an X of 2 to 12 by that fighter's rank."
        ),
        Does(_immolate, when=Holds(lambda table, bearer, about: bool(_victims(table, bearer)))),
        *AS_AN_ARTEFACT,
        FOR_THE_FAITHFUL,
        ONE_COPY,
        Requires(OfPath(DARKNESS), "army.cult"),
        cost=6,
    ),
)
