"""The limits on an army (chapters 8 and 12)."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import combinations
from math import ceil

from aarklash.cards.armies import Army, Card
from aarklash.cards.profiles import RANK_CATEGORY, Profile
from aarklash.editions.c3.alliances import PATH_OF, allied
from aarklash.editions.c3.army_hooks import Limit, army_value, is_ally
from aarklash.editions.c3.army_hooks import army_cost as army_cost
from aarklash.editions.c3.learning import miracle_problems, spell_problems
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


def problems(table: Table) -> Iterator[Message]:
    """What is illegal about an army on parade. Fighters of one card have their problems told once."""
    found = [*_shares(table), *_cards(table.setup.armies[0]), *_allies(table)]
    for one in table.state.fighters:
        found += [*spell_problems(table, one.id), *miracle_problems(table, one.id), *_belongings(table, one.id)]
    return (message for number, message in enumerate(found) if message not in found[:number])


def _shares(table: Table) -> Iterator[Message]:
    cards, fighters, limit = table.setup.armies[0].cards, table.state.fighters, army_value(table)
    if (total := army_cost(table)) > limit:
        yield Message("army.points", {"cost": total, "limit": limit})
    if len(fighters) > (most := 5 * ceil(limit / 100)):
        yield Message("army.contingent", {"count": len(fighters), "limit": most})
    for message, percent, members in (
        ("army.characters", 50, [one for one in fighters if one.profile.character]),
        ("army.machines", 30, [one for one in fighters if cards[one.card].fighter.machine is not None]),
        ("army.allies", 30, [one for one in fighters if is_ally(table, one.id)]),
    ):
        if (cost := sum(table.cost(one.id) for one in members)) > (most := limit * percent // 100):
            yield Message(message, {"cost": cost, "limit": most})


def _cards(army: Army) -> Iterator[Message]:
    for name, count in Counter(one.name for one in army.profiles if one.character).items():
        if count > 1:
            yield Message("army.unique", {"name": name})
    for card in army.cards:
        if card.count > 3:
            yield Message("army.card", {"name": card.fighter.name, "count": card.count})
        if card.staff and not _is_war_staff(card):
            yield Message("army.war-staff", {"name": card.fighter.name})


def _allies(table: Table) -> Iterator[Message]:
    """Of a people that is not in the book, nothing is known."""
    host = table.setup.armies[0].people
    guests = [one.profile for one in table.state.fighters if not table.modify(Limit.WELCOME, one.id, False)]
    guests = [one for one in guests if one.people in PATH_OF and host in PATH_OF]
    for one in guests:
        if not allied(host, one.people):
            yield Message("army.not-allied", {"name": one.name, "people": one.people})
    for people, other in combinations(sorted({one.people for one in guests if allied(host, one.people)}), 2):
        if not allied(people, other):
            yield Message("army.allies-at-odds", {"people": people, "other": other})


def _belongings(table: Table, fighter: int) -> Iterator[Message]:
    card = table[fighter].profile
    most = table.modify(Limit.MOST_CARRIED, fighter, RANK_CATEGORY[card.rank])
    if (count := table.modify(Limit.CARRIED, fighter, 0)) > most:
        yield Message("army.artefacts", {"name": card.name, "count": count, "limit": most})
    yield from table.modify(Limit.OBJECTIONS, fighter, ())


def _is_war_staff(card: Card) -> bool:
    roles = [one.role for one in card.profiles]
    return roles[0] is None and len(set(roles)) == len(roles) and all(one.prints("leadership") for one in card.profiles)
