"""Which spells and miracles a mystic may learn (chapter 12). `unenforced` are his cards that have no effect."""

from collections.abc import Iterable, Iterator, Sequence

from aarklash.cards.extras import Extra, Kind
from aarklash.editions.common.building.alliances import FORBIDDEN_ELEMENTS
from aarklash.editions.common.building.army_hooks import Limit
from aarklash.editions.common.building.eligibility import (
    Aspects,
    card_problems,
    elements_needed,
    too_low,
)
from aarklash.editions.common.mystic.powers import School, power_of, powers_known
from aarklash.editions.common.names import key_of
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.messages import Message
from aarklash.kernel.readings import varies


def known(table: Table, fighter: int, school: School) -> list[str]:
    return [effect for effect in powers_known(table, fighter) if power_of(table, effect).school is school]


def _learnt(table: Table, fighter: int, kind: Kind, unenforced: Iterable[Extra]) -> list[Extra]:
    """All his spells or all his miracles, as cards."""
    effects = [table.ruleset.edition_effects[one] for one in known(table, fighter, School(kind.value))]
    cards = [
        Extra(
            kind=kind,
            name=one.name,
            peoples=one.card.peoples,
            paths=one.card.paths,
            elements=elements_needed(one.card),
            intensity=one.card.intensity,
            aspects=one.card.aspects if kind is Kind.MIRACLE else None,
        )
        for one in effects
    ]
    return cards + [one for one in unenforced if one.kind is kind]


def aspects_to_learn_with(table: Table, faithful: int) -> list[Aspects]:
    printed: list[Aspects] = [table[faithful].profile.aspects or (0, 0, 0)]
    return table.modify(Limit.ASPECTS, faithful, printed)


def beyond(table: Table, faithful: int, aspects: Aspects) -> list[str]:
    """His miracles that these Aspects are too low for."""
    return [one for one in known(table, faithful, School.MIRACLE) if too_low(aspects, power_of(table, one).aspects)]


@varies
def spell_problems(table: Table, fighter: int, unenforced: Sequence[Extra]) -> Iterator[Message]:
    card, spells = table[fighter].profile, _learnt(table, fighter, Kind.SPELL, unenforced)
    for element in FORBIDDEN_ELEMENTS.get(card.people, ()):
        if element in map(key_of, card.elements):
            yield Message("army.forbidden-element", {"name": card.name, "element": element})
    for spell in spells:
        yield from card_problems(table, fighter, spell)
    if card.pow is not None:
        most = card.pow * (1 if table.modify(Hook.BATTLE_MAGIC, fighter, False) else 2)
        most = table.modify(Limit.INTENSITY, fighter, most)
        if (count := sum(spell.intensity for spell in spells)) > most:
            yield Message("army.intensity", {"name": card.name, "count": count, "limit": most})


def miracle_problems(table: Table, fighter: int, unenforced: Sequence[Extra]) -> Iterator[Message]:
    card, miracles = table[fighter].profile, _learnt(table, fighter, Kind.MIRACLE, unenforced)
    for miracle in miracles:
        yield from card_problems(table, fighter, miracle)
    if card.aspects is not None:
        demanding = miracles + [one for one in unenforced if one.kind is not Kind.MIRACLE]
        ways = aspects_to_learn_with(table, fighter)
        for one in min(([one for one in demanding if too_low(way, one.aspects)] for way in ways), key=len):
            yield Message("army.aspects", {"name": card.name, "what": one.name})
    if len(miracles) > 1 and table.modify(Hook.BATTLE_FAITH, fighter, False):
        counted, facts = (
            len(table.modify(Limit.MIRACLES, fighter, miracles)),
            {"name": card.name, "count": len(miracles)},
        )
        if counted == len(miracles):
            yield Message("army.one-miracle", facts)
        elif counted > 1:
            yield Message("army.most-miracles", facts | {"limit": len(miracles) - counted + 1})
