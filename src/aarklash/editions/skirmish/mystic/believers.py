"""Auras of faith, believers, and the temporary faith that they give (chapter 10)."""

from math import ceil

from aarklash.cards.profiles import RANK_CATEGORY
from aarklash.editions.common.arena import total_of
from aarklash.editions.common.conditions import Condition
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import School
from aarklash.editions.common.mystic.reserves import gain_faith
from aarklash.editions.skirmish.conditions import within
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.structure import is_obstacle
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import Term
from aarklash.kernel.readings import varies
from aarklash.kernel.requests import Rule

# By rank category: what a pure faithful gives himself, and how many believers give him a point.
_OWN_FAITH = {1: 2, 2: 3, 3: 4, 4: 7}
_BELIEVERS_A_POINT = {1: 3, 2: 2, 3: 1, 4: 1}
_ELEMENTAL_BEINGS = "elemental"
# Hooks on his new T.F.: the rank category that it goes by, and the fighter round whom his believers are counted.
FAITH_RANK, FAITH_CENTRE = "faith-rank", "faith-centre"


def is_faithful(table: Table, fighter: int) -> bool:
    return table[fighter].profile.aspects is not None


def aura_of_faith(table: Table, fighter: int) -> float:
    return table.modify(Hook.AURA_OF_FAITH, fighter, table[fighter].profile.aura or 0.0)


def in_aura_of_faith(table: Table, faithful: int, fighter: int) -> bool:
    return within(table, faithful, fighter, aura_of_faith(table, faithful))


def _believes(table: Table, fighter: int) -> bool:
    return table.modify(Hook.BELIEVES, fighter, table[fighter].profile.people != _ELEMENTAL_BEINGS)


@varies
def of_his_flock(table: Table, faithful: int, fighter: int) -> bool:
    """Whether a fighter is a believer in the faithful's camp."""
    priest, other = table[faithful], table[fighter]
    if priest.seat != other.seat:
        return False
    if table.modify(Hook.CONVERTS, faithful, False, About(fighter)):
        return True
    return priest.profile.people == other.profile.people and _believes(table, fighter)


class InAuraOfFaith(Condition, frozen=True):
    def holds(self, table: Table, bearer: int, about: About) -> bool:
        return about.other is not None and in_aura_of_faith(table, bearer, about.other)


class Believer(Condition, frozen=True):
    """The other is a believer in the bearer's camp."""

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        return about.other is not None and of_his_flock(table, bearer, about.other)


def fights(table: Table, mystic: int, school: School) -> bool:
    """Whether he is a fighting mystic of this kind, and not a pure one."""
    return table.modify(Hook.BATTLE_MAGIC if school is School.SPELL else Hook.BATTLE_FAITH, mystic, False)


def in_melee(table: Table, fighter: int) -> bool:
    return not all(is_obstacle(table, foe) for foe in table.foes(fighter))


def rank_of(table: Table, mystic: int) -> int:
    return RANK_CATEGORY[table[mystic].profile.rank]


@varies
def hampered(table: Table, mystic: int, school: School) -> bool:
    """Whether a mystic suffers from an enemy in contact."""
    if not in_melee(table, mystic) or fights(table, mystic, school):
        return False
    return not table.modify(Hook.UNHAMPERED, mystic, False, About(style=school))


def around(table: Table, faithful: int, seat: int) -> list[int]:
    """A seat's other fighters in his aura of faith."""
    near = [one for one in table.standing(seat) if one != faithful and in_aura_of_faith(table, faithful, one)]
    return [one for one in near if not is_obstacle(table, one)]


def faith_rank(table: Table, faithful: int) -> int:
    return table.modify(FAITH_RANK, faithful, rank_of(table, faithful))


def from_believers(table: Table, faithful: int, believers: int) -> Term:
    return ("source.believers", ceil(believers / _BELIEVERS_A_POINT[faith_rank(table, faithful)]))


def _congregation(table: Table, faithful: int) -> tuple[int, int]:
    """The number of his believers, and the points that the loyal give him directly."""
    seat, turns = table[faithful].seat, table.modify(Hook.TURNS_FAITH, faithful, False)
    believers = loyalty = 0
    centre, aura = table.modify(FAITH_CENTRE, faithful, faithful), aura_of_faith(table, faithful)
    for one in table.standing(1 - seat if turns else seat):
        if one == faithful or not within(table, centre, one, aura):
            continue
        if not turns and (points := table.modify(Hook.LOYALTY, one, 0)):
            loyalty += points
        elif _believes(table, one) if turns else of_his_flock(table, faithful, one):
            count = table.modify(Hook.COUNTS_AS, one, 1, About(faithful))
            believers += table.modify(Hook.COUNTS_FOR, faithful, count, About(one))
    return believers, loyalty


@varies
def new_faith(table: Table, faithful: int) -> list[Term]:
    """The parts of his T.F., if it were worked out now."""
    category = faith_rank(table, faithful)
    believers, loyalty = _congregation(table, faithful)
    terms = [
        ("source.rank", _OWN_FAITH[category] - table.modify(Hook.BATTLE_FAITH, faithful, False)),
        ("source.in-contact", -hampered(table, faithful, School.MIRACLE)),
        from_believers(table, faithful, believers),
        ("source.loyal", loyalty),
        ("source.faith-kept", min(table[faithful].faith, table.modify(Hook.FAITH_KEPT, faithful, 0))),
        *table.explain(Hook.FAITH_GAINED, faithful, 0),
        ("effect.rout", -2 * routed(table, faithful)),
    ]
    return terms[:1] + [term for term in terms[1:] if term[1]]


def begin_with_faith(table: Table, faithful: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    gain_faith(table, faithful, table.modify(Hook.FAITH_GAINED, faithful, table.value(faithful, Stat.FAITH)))


def renew_faith(table: Table, faithful: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    terms = new_faith(table, faithful)
    table.update(faithful, faith=max(total_of(terms), 0))
    table.emit("event.faith", subject=faithful, total=table[faithful].faith, terms=terms)
