"""The limits on an army ("Building the Army", Scout, and the expansion on Affiliations)."""

from collections import Counter
from collections.abc import Iterator
from math import ceil

from aarklash.cards.armies import Army
from aarklash.cards.profiles import slug
from aarklash.editions.common.building.army_hooks import STANDARD, format_of
from aarklash.editions.common.building.findings import APPENDIX_RULES, Finding, Share
from aarklash.editions.common.names import key_of
from aarklash.editions.skirmish.building import army_rules
from aarklash.editions.skirmish.building import membership as army_hooks
from aarklash.editions.skirmish.building.membership import army_cost, army_value
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.messages import Message
from aarklash.kernel.readings import Readings

readings = Readings()
FORMATS = (STANDARD, "open")
LACKS = APPENDIX_RULES | {
    *("characters", "machines", "allies", "not-allied", "allies-at-odds", "other-path"),
    *("crew", "servants", "machine-card", "machine-as-crew", "inalterable"),
    *("artefacts", "for-characters", "virtues", "forbidden-element", "intensity", "one-miracle"),
}
DEMO_POINTS = 200
_FEWEST, _MOST = 3, 10
_SCOUTS, _SCOUTS_FOR_EACH, _SCOUTS_PERCENT = 3, 150, 70

readings(army_rules.most_on_a_card)(army_rules.as_the_card_says)


@readings(army_hooks.limit_of)
def limit_of(table: Table) -> int | None:
    army = table.setup.armies[0]
    return min(army.points or DEMO_POINTS, DEMO_POINTS) if format_of(army) == STANDARD else army.points


def _scouts(table: Table) -> list[int]:
    return [one.id for one in table.state.fighters if Hook.SCOUTING in table.kit(one.id).hooks]


@readings(army_rules.shares)
def shares(table: Table) -> dict[str, Share]:
    limit = army_value(table)
    return {
        "points": Share(army_cost(table), limit, 0),
        "contingent": Share(len(table.state.fighters), _MOST * max(ceil(limit / DEMO_POINTS), 1), _FEWEST),
        "scouts": Share(len(_scouts(table)), _SCOUTS * ceil(limit / _SCOUTS_FOR_EACH), 0),
    }


@readings(army_rules.composition)
def composition(table: Table) -> Iterator[Finding]:
    army, fighters = table.setup.armies[0], table.state.fighters
    for rule, (used, limit, least) in shares(table).items():
        if used > limit:
            yield Finding(Message(f"army.{rule}", {"cost": used, "count": used, "limit": limit}))
        if used < least:
            yield Finding(Message("army.too-few", {"count": used, "limit": least}))
    if not any(one.profile.character for one in fighters):
        yield Finding(Message("army.general"))
    if (cost := sum(map(table.cost, _scouts(table)))) > (most := army_cost(table) * _SCOUTS_PERCENT // 100):
        yield Finding(Message("army.scouts-cost", {"cost": cost, "limit": most}))
    yield from _cards(army)
    yield from _affiliation(army)


def _cards(army: Army) -> Iterator[Finding]:
    seen = set()
    for number, card in enumerate(army.cards):
        for one in dict.fromkeys(card.profiles):
            if key_of(one.name) in seen and not one.character:
                yield Finding(Message("army.card-once", {"name": one.name}), number)
            seen.add(key_of(one.name))
            if one.people != army.people:
                yield Finding(Message("army.one-people", {"name": one.name, "people": one.people}), number)
        if card.staff and not card.fighter.character:
            yield Finding(Message("army.war-staff", {"name": card.fighter.name}), number)


def _affiliation(army: Army) -> Iterator[Finding]:
    if (bond := army.affiliation) is None:
        return
    if bond.people and slug(bond.people) != army.people:
        yield Finding(Message("army.affiliation", {"what": bond.name, "people": bond.people}))
    for number, card in enumerate(army.cards):
        for one in dict.fromkeys(card.profiles):
            if barred := bond.barring(one):
                yield Finding(Message("army.barred", {"name": one.name, "what": bond.name, "bar": barred}), number)
        bought = Counter(map(slug, card.capacities))
        for solo in bond.solos:
            if bought[slug(solo.name)] > 1:
                yield Finding(Message("army.solo-twice", {"name": card.fighter.name, "what": solo.name}), number)
