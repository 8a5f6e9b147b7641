"""The booklet's limits on a magician's spells (sections 12.1.42, 16.3, 18.2 and 19.1)."""

from collections.abc import Iterator, Sequence

from aarklash.cards.extras import Extra, Kind
from aarklash.editions.c2.presets import FIRST_EDITION
from aarklash.editions.common.mystic.powers import Cast, School, power_of
from aarklash.editions.common.mystic.reserves import bill_for
from aarklash.editions.skirmish.building import learning
from aarklash.editions.skirmish.mystic.believers import fights, rank_of
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.messages import Message
from aarklash.kernel.readings import Readings, shared

readings = Readings()


@readings(learning.spell_problems)
def spell_problems(table: Table, fighter: int, unenforced: Sequence[Extra]) -> Iterator[Message]:
    problems, card = shared(learning.spell_problems)(table, fighter, unenforced), table[fighter].profile
    if not table.plays_with(FIRST_EDITION) or card.pow is None:
        yield from problems
        return
    yield from (one for one in problems if one.id != "army.intensity")
    known = learning.known(table, fighter, School.SPELL)
    count = len(known) + sum([one.kind is Kind.SPELL for one in unenforced])
    if count > (limit := rank_of(table, fighter) + 1 - fights(table, fighter, School.SPELL)):
        yield Message("army.spell-count", {"name": card.name, "count": count, "limit": limit})
    for spell in known:
        power = power_of(table, spell)
        cheapest = bill_for(power.price, table, Cast(fighter, spell, (fighter,), power.choices[0])).total
        if max(cheapest, power.intensity) > card.pow:
            yield Message("army.spell-beyond-him", {"name": card.name, "what": table.ruleset.effects[spell].name})
