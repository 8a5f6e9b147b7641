"""What spells and miracles share: their range, their test, and who may oppose them."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import IN_AURA, NO_RANGE, Cast, Power, School, figure_of, power_of
from aarklash.editions.skirmish.conditions import within
from aarklash.editions.skirmish.ground.vision import line_of_sight
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.believers import aura_of_faith, hampered
from aarklash.editions.skirmish.rules.characteristics import roll_of, routed
from aarklash.editions.skirmish.rules.dice import ANY_MARGIN, Test
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer
from aarklash.kernel.messages import Term
from aarklash.kernel.readings import varies
from aarklash.kernel.requests import Rule

# The styles of a test of POW or FAITH. Mana recovery is one that many effects leave out.
INVOCATION, COUNTER, RECOVERY = "invocation", "counter", "mana-recovery"
# Hooks: the gems of Darkness that he holds apart, which only absorb; and the gems of an absorption, less those.
GEMS_APART, ABSORBS_WITH = "gems-apart", "absorbs-with"
# A moment: his spell has been countered, or his miracle has failed under censure. The style is its `School`.
THWARTED = "thwarted"
# A moment: his power has come to nothing before its range was measured. The detail is the `Cast`.
FAILED = "failed"
# For `Amends`, before the enemy opposes the `Cast` in the detail: the gems spent on mastery, and the dice of the test.
MASTERY_GEMS, INVOCATION_DICE = "mastery-gems", "invocation-dice"
# A hook: an `Opposing`, to which his effects add their own ways to oppose a spell.
OPPOSITIONS = "oppositions"
_ANYWHERE = 1e4


class Opposition(NamedTuple):
    """An effect's own way to oppose a spell. Its answer names the effect. The verb "absorb" needs no test."""

    answer: Answer
    pay: Callable[[], Rule[object]]
    # Given the result of the incantation, the test that cancels it; and the rule that makes that test.
    test: Callable[[int], Test]
    passes: Callable[[Test], Rule[bool]]


class Opposing(NamedTuple):
    """An enemy's spell, with every gem used for it, and the ways to oppose it that are found so far."""

    cast: Cast
    ways: tuple[Opposition, ...] = ()

    def offering(self, *more: Opposition) -> "Opposing":
        return Opposing(self.cast, (*self.ways, *more))


def reach_of(table: Table, caster: int, power: Power) -> float:
    return aura_of_faith(table, caster) if power.reach == IN_AURA else power.reach


def invocation_test(table: Table, cast: Cast, dice: int = 1, bonus: Sequence[Term] = ()) -> Test:
    """The incantation or the divination test, as it would be made now."""
    power, caster = power_of(table, cast.power), cast.caster
    penalties = [("source.in-contact", -1)] * hampered(table, caster, power.school)
    against = [] if power.difficulty is None else [(f"effect.{cast.power}", figure_of(power.difficulty, table, cast))]
    if any(table[target].level != table[cast.origin].level for target in cast.targets):
        if against and altitude_adds_difficulty(table):
            against.append(("source.altitude", 2))
        else:
            penalties.append(("source.altitude", -2))
    stat = Stat.POW if power.school is School.SPELL else Stat.FAITH
    about = About(cast.target, style=INVOCATION, detail=cast)
    test = roll_of(table, caster, stat, against, bonus=[*penalties, *bonus], dice=dice, about=about)
    return test if against else replace(test, margin=ANY_MARGIN)


@varies
def altitude_adds_difficulty(table: Table) -> bool:
    """Whether a target at another level makes the test harder, rather than lowering its result."""
    return False


@varies
def too_afraid(table: Table, mystic: int, school: School) -> bool:
    """Whether fear keeps him from using or opposing a power."""
    return routed(table, mystic)


@varies
def dares_oppose(table: Table, mystic: int, school: School) -> bool:
    return not too_afraid(table, mystic, school)


def opponents_of(table: Table, cast: Cast, *, anywhere: bool = False, penniless: Collection[int] = ()) -> list[int]:
    """The enemies who see a caster and stand within his power's range, or `anywhere`.

    Each must have something to spend, unless he is among the `penniless`.
    """
    power, caster = power_of(table, cast.power), cast.origin
    reach = _ANYWHERE if anywhere else reach_of(table, cast.caster, power)
    if table[caster].pose is None or (reach == NO_RANGE and power.school is not School.SPELL):
        return []
    near = table.foes(caster) if reach <= 0 else table.standing(1 - table[caster].seat)
    return [
        one
        for one in near
        if (table[one].gems or table[one].faith or table.listens(GEMS_APART, one) or one in penniless)
        and (power.opposers is None or power.opposers.holds(table, caster, About(one, detail=cast)))
        and dares_oppose(table, one, power.school)
        and table.modify(Hook.MAY_INVOKE, one, True, About(style=power.school))
        and within(table, one, caster, max(reach, 0))
        and abs(table[one].level - table[caster].level) <= 1
        and line_of_sight(table, one, caster, purpose="oppose")
    ]
