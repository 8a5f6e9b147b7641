"""Pieces of the mystics' abilities that several editions share."""

import re
from typing import ClassVar

from aarklash.editions.common.conditions import All, Condition, Friend, Not
from aarklash.editions.common.mystic.powers import Cast, School, power_of
from aarklash.editions.common.mystic.reserves import ELEMENTS, NEUTRAL
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Changes, Overrides, Script
from aarklash.editions.skirmish.rules.pieces import Styled
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.sight import Sight

HOSTILE_POWER = All((Not(Friend()), Not(Styled(School.WONDER))))


class LastResort(Script, frozen=True):
    """After whatever spares him without a roll."""

    order: ClassVar[int] = 1


def read_elements(words: str) -> tuple[int, str] | None:
    """The X of "Spirit of Fire" or of "Spirit of Fire and Air", as a label such as "fire-air"."""
    names = [name for name in re.findall(r"\w+", words.lower()) if name not in ("and", "the")]
    return (0, "-".join(names)) if names and all(name in ELEMENTS[:NEUTRAL] for name in names) else None


def made_of(table: Table, cast: Cast) -> set[str]:
    """The elements of a spell: those paid for it, or before that those on its card."""
    paid = {name for name, count in zip(ELEMENTS, cast.gems, strict=False) if count}
    return paid or set(power_of(table, cast.power).price)


def opposes_unseen(when: Condition | None = None) -> Overrides:
    opposing = Styled("oppose") if when is None else All((Styled("oppose"), when))
    return Overrides(Hook.SIGHT, lambda table, bearer, borne, seen: Sight.CLEAR, when=opposing)


def aura_grows(by: float) -> Changes:
    """By so many cm for each degree of his wound."""
    return Changes(Hook.AURA_OF_FAITH, lambda table, bearer, borne, aura: aura + by * table[bearer].wound)
