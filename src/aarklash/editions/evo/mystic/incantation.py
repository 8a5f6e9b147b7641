"""Casting, counter-magic and mana ("Expansion: Incantation")."""

from bisect import bisect_right

from msgspec.structs import replace

from aarklash.editions.common.define import effect
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import Cast, School, has_pow, power_of
from aarklash.editions.common.mystic.reserves import Gems, bill_for, gems_of, pay, room_for_gems
from aarklash.editions.skirmish.conditions import Holds, within
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic import incantation, targeting
from aarklash.editions.skirmish.mystic.believers import in_melee, rank_of
from aarklash.editions.skirmish.mystic.define import Fills
from aarklash.editions.skirmish.mystic.opposing import COUNTER, RECOVERY, invocation_test, opponents_of
from aarklash.editions.skirmish.pieces import Changes, Script
from aarklash.editions.skirmish.rules.characteristics import roll_of
from aarklash.editions.skirmish.rules.dice import ANY_MARGIN, Test
from aarklash.editions.skirmish.rules.trials import take
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.awareness import Senses
from aarklash.geometry.sight import Sight
from aarklash.kernel.decisions import Answer
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.readings import Readings
from aarklash.kernel.requests import Rule

readings = Readings()
# The least total for each gem that an Initiate recovers.
_RECOVERY = (1, 3, 5, 7, 9, 11, 15, 18, 22)


@readings(incantation.incant)
def incant(table: Table, cast: Cast) -> Rule[Cast | None]:
    """The enemy commits himself before mastery is improved, and the distance is measured before the roll."""
    caster = cast.caster
    cast = replace(cast, gems=(yield from pay(table, caster, bill_for(power_of(table, cast.power).price, table, cast))))
    plain = invocation_test(table, cast)
    answer = yield from incantation.counter_magic(table, cast, plain, cast.gems)
    if answer.verb == "absorb":
        return None
    most = max(rank_of(table, caster) + 1 - (plain.dice - 1), 0)
    more = yield from incantation.improve_mastery(table, cast, gems_of(table, caster), most)
    if not targeting.reaches(table, cast):
        return None
    result = yield from incantation.withstands(table, invocation_test(table, cast, 1 + sum(more)), answer.subject)
    return None if result is None else replace(cast, result=result)


@readings(incantation.ways_to_oppose)
def ways_to_oppose(table: Table, cast: Cast, used: Gems) -> list[Answer]:
    near = opponents_of(table, cast)
    ways = [way for one in opponents_of(table, cast, anywhere=True) for way in incantation.ways_of(table, one, used)]
    return [way for way in ways if way.verb == "absorb" or way.subject in near]


@readings(incantation.against_a_counter)
def against_a_counter(table: Table, test: Test) -> Test:
    return test


@readings(incantation.counter_test)
def counter_test(table: Table, rival: int, incantation: Test, result: int, dice: int = 1) -> Test:
    harder = max(incantation.difficulty, table.value(incantation.fighter, Stat.POW))
    return roll_of(table, rival, Stat.POW, [("source.counterspell", harder + 1)], about=About(style=COUNTER))


@readings(incantation.instinctive)
def instinctive(table: Table, fighter: int) -> bool:
    return False


@readings(targeting.had_it_already)
def had_it_already(table: Table, caster: int, effect: str, target: int) -> bool:
    return False


def recovered(total: int, rank: int) -> int:
    """The Mana Recovery Table."""
    return bisect_right(_RECOVERY, total) + rank - 1


def _recover(table: Table, magician: int, borne: Borne, about: About) -> Rule[None]:
    if room_for_gems(table, magician):
        test = replace(roll_of(table, magician, Stat.POW, about=About(style=RECOVERY)), margin=ANY_MARGIN)
        total = yield from take(table, test)
        yield from incantation.regain(table, magician, recovered(total or 0, rank_of(table, magician)))


def _beyond_the_melee(table: Table, magician: int, about: About) -> bool:
    if about.style not in (School.SPELL, "oppose") or about.other is None:
        return False
    if not in_melee(table, magician) or within(table, magician, about.other, 0):
        return False
    return not Senses().holds(table, magician, about)


EFFECTS = (
    effect(
        "rule",
        "mystics",
        N_("Magician"),
        N_(
            "Has POW. Starts with that many gems, holds twice as many, and rolls to recover some in each mystic "
            "phase. In combat he sees only those in contact with him."
        ),
        Fills(Hook.MUSTERED, incantation.begin_with_gems),
        Script(Hook.MANA, _recover),
        Changes(Hook.SIGHT, lambda table, bearer, borne, seen: Sight.NONE, when=Holds(_beyond_the_melee)),
        by_right=has_pow,
    ),
)
