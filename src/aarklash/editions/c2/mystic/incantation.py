"""Casting in the shooting phase, and counter-magic (sections 19 and 20; guide, "Incantation / Divination")."""

from functools import partial

from msgspec.structs import replace

from aarklash.editions.c2.mystic.mana import RECOVERS
from aarklash.editions.c2.mystic.sacrifices import DRAWS_GEMS, draw_to_oppose
from aarklash.editions.c2.mystic.timing import each_at_hand, powers_at_hand
from aarklash.editions.c2.presets import FIRST_EDITION
from aarklash.editions.c2.shooting import PACES, SHOOTING_DEEDS, Pace
from aarklash.editions.common.define import effect, mark
from aarklash.editions.common.hooks import TEST, About, Stat
from aarklash.editions.common.mystic.powers import Cast, School, has_pow, power_of
from aarklash.editions.common.mystic.reserves import ANY, DARKNESS, ELEMENTS, Gems, gems_of
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic import incantation, targeting
from aarklash.editions.skirmish.mystic.believers import rank_of
from aarklash.editions.skirmish.mystic.define import Fills
from aarklash.editions.skirmish.mystic.opposing import INVOCATION
from aarklash.editions.skirmish.pieces import Changes
from aarklash.editions.skirmish.rules.deeds import CAST, Deed
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.pieces import Styled, source_of
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.readings import Readings, shared
from aarklash.kernel.requests import Rule

readings = Readings()
PROLONGED, RAPID = Pace("prolonged-incantation", -2), Pace("rapid-incantation", 2)


def _aimed(effect: str, target: int) -> str:
    return f"aimed:{effect}:{target}"


@readings(targeting.had_it_already)
def had_it_already(table: Table, caster: int, effect: str, target: int) -> bool:
    return _aimed(effect, target) in table[caster].did


@readings(incantation.incant)
def incant(table: Table, cast: Cast) -> Rule[Cast | None]:
    for target in cast.targets:
        table.note(cast.caster, _aimed(cast.power, target))
    if not incantation.instinctive(table, cast.caster):
        yield from draw_to_oppose(table, cast, DRAWS_GEMS)
    return (yield from shared(incantation.incant)(table, cast))


@readings(incantation.gems_for_mastery)
def gems_for_mastery(table: Table, cast: Cast) -> Gems:
    price, held = power_of(table, cast.power).price, gems_of(table, cast.caster)
    return tuple(count * (ANY in price or name in price) for name, count in zip(ELEMENTS, held, strict=True))


@readings(incantation.ways_to_oppose)
def ways_to_oppose(table: Table, cast: Cast, used: Gems) -> list[Answer]:
    ways = shared(incantation.ways_to_oppose)(table, cast, used)
    if not table.plays_with(FIRST_EDITION):
        return ways
    harder = [
        Answer("counter-harder", way.subject, values=(gems,))
        for way in ways
        if way.verb == "counter" and way.subject is not None
        for gems in range(2, sum(table[way.subject].gems) + 1)
    ]
    # In the booklet's table, Darkness is not opposed to itself.
    return [way for way in ways if way.verb != "absorb" or way.values[DARKNESS] <= sum(used) - used[DARKNESS]] + harder


def _is_spent(table: Table, magician: int) -> bool:
    return table[magician].did.count(CAST) > rank_of(table, magician) and not table.plays_with(FIRST_EDITION)


def _spells(table: Table, magician: int) -> tuple[Deed, ...]:
    return () if _is_spent(table, magician) else powers_at_hand(table, magician, School.SPELL)


def _may_cast(table: Table, magician: int) -> bool:
    return not _is_spent(table, magician) and any(each_at_hand(table, magician, School.SPELL))


def _announced(table: Table, magician: int) -> tuple[Pace, ...]:
    return tuple(pace for pace in (PROLONGED, RAPID) if pace.mark in table[magician].did)


def _paces(table: Table, magician: int, borne: Borne, paces: tuple[Pace, ...]) -> tuple[Pace, ...]:
    return (*paces, *(_announced(table, magician) or ((PROLONGED, RAPID) if _may_cast(table, magician) else ())))


def pace_of(table: Table, magician: int) -> str:
    """The mark of the turn in which he casts."""
    return "".join(pace.mark for pace in _announced(table, magician))


def his_turn(table: Table, magician: int, about: About) -> bool:
    return about.style == pace_of(table, magician)


def _harder(amount: int, table: Table, bearer: int, borne: Borne, test: Test) -> Test:
    return replace(test, against=(*test.against, (source_of(borne), amount))) if test.against else test


EFFECTS = (
    effect(
        "rule",
        "mystics",
        N_("Magician"),
        N_(
            "Has POW. Starts with that many gems, and holds twice as many. Casts in the shooting phase, up to 2, 3, 4 "
            "or 5 spells by his rank, and rolls to recover gems at the end of the round."
        ),
        Fills(Hook.MUSTERED, incantation.begin_with_gems),
        Changes(SHOOTING_DEEDS, lambda table, one, borne, deeds: (*deeds, *_spells(table, one)), when=Holds(his_turn)),
        Changes(PACES, _paces),
        *RECOVERS,
        by_right=has_pow,
    ),
    mark(
        N_("Prolonged incantation"),
        N_("All his spells of the round are cast at 2 Initiative less, and are 1 easier."),
        Changes(TEST[Stat.POW], partial(_harder, -1), when=Styled(INVOCATION)),
    ),
    mark(
        N_("Rapid incantation"),
        N_("All his spells of the round are cast at 2 Initiative more, and are 1 harder."),
        Changes(TEST[Stat.POW], partial(_harder, 1), when=Styled(INVOCATION)),
    ),
)
