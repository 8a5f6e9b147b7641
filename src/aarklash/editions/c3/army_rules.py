"""The limits on an army that need no catalogue of spells or artefacts (chapters 8 and 12)."""

from collections import Counter
from collections.abc import Callable, Iterator
from math import ceil

from aarklash.cards.armies import Army, Card
from aarklash.cards.profiles import Profile
from aarklash.editions.c3.scenarios import book_scenarios
from aarklash.editions.skirmish.battlefield import Battlefield
from aarklash.editions.skirmish.muster import muster
from aarklash.editions.skirmish.state import Setup, State
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.edition import Ruleset
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import Message


def parade(
    ruleset: Ruleset, army: Army, outfit: Callable[[Profile, Card | None], tuple[tuple[Borne, ...], int]]
) -> Table:
    """An army alone in seat 0, undeployed, so that its effects can have their say on its limits and its cost."""
    battlefield = Battlefield(name=army.name)
    setup = Setup((army, army), battlefield, book_scenarios(battlefield)[0])
    return Table(ruleset, setup, State(fighters=tuple(one for one in muster(setup, outfit) if one.seat == 0)))


def army_cost(table: Table) -> int:
    return sum(table.cost(one.id) for one in table.state.fighters)


def problems(table: Table) -> Iterator[Message]:
    army, total = table.setup.armies[0], army_cost(table)
    limit, profiles = army.points or total, army.profiles
    if total > limit:
        yield Message("army.points", {"cost": total, "limit": limit})
    if len(profiles) > (most := 5 * ceil(limit / 100)):
        yield Message("army.contingent", {"count": len(profiles), "limit": most})
    if (cost := sum(one.cost for one in profiles if one.character)) * 2 > limit:
        yield Message("army.characters", {"cost": cost, "limit": limit // 2})
    if (cost := sum(one.cost for one in profiles if one.people != army.people)) * 10 > limit * 3:
        yield Message("army.allies", {"cost": cost, "limit": limit * 3 // 10})
    for name, count in Counter(one.name for one in profiles if one.character).items():
        if count > 1:
            yield Message("army.unique", {"name": name})
    for card in army.cards:
        if card.count > 3:
            yield Message("army.card", {"name": card.fighter.name, "count": card.count})
        if card.staff and not _is_war_staff(card):
            yield Message("army.war-staff", {"name": card.fighter.name})


def _is_war_staff(card: Card) -> bool:
    roles = [one.role for one in card.profiles]
    return roles[0] is None and len(set(roles)) == len(roles) and all(one.prints("leadership") for one in card.profiles)
